#version 450
// Writes a ray for each pixel, from a point on a lens.

#include "heddle/rays.glsl"
#include "scene.glslinc"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) writeonly buffer Rays { HeddleRay rays[]; };

layout(push_constant) uniform Constants {
  uvec2 size;
  uint frame;
};

const vec3 EYE = vec3(4.9, 5.4, 4.0);
const vec3 TARGET = vec3(0.1, 0.68, 0.1);
const float FOCUS = 7.1;
const float LENS = 0.045;

void main() {
  uvec2 pixel = gl_GlobalInvocationID.xy;
  if (all(lessThan(pixel, size))) {
    mat3 camera = axesAround(normalize(TARGET - EYE));
    vec2 film = (vec2(pixel) + spread(pixel, frame, 0u) - 0.5 * vec2(size)) / float(size.y);
    vec3 lens = vec3(LENS * inDisc(spread(pixel, frame, 1u)), 0.0);
    vec3 direction = normalize(FOCUS * vec3(film * vec2(0.5, -0.5), 1.0) - lens);
    rays[pixel.y * size.x + pixel.x] = HeddleRay(EYE + camera * lens, 0.0, camera * direction, 1e3);
  }
}
