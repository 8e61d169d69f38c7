#version 450
// Adds the probes' light to each pixel, and develops a mean in which later frames count for more.

#include "heddle/color.glsl"
#include "scene.glslinc"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer Pixels { Pixel pixels[]; };
layout(binding = 1) readonly buffer Ambient { vec4 ambient[]; };
layout(binding = 2, rgba32f) uniform image2D light;
layout(binding = 3, rgba8) writeonly uniform image2D picture;

layout(push_constant) uniform Constants {
  uint frame;
};

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(light);
  if (all(lessThan(pixel, size))) {
    int at = pixel.y * size.x + pixel.x;
    vec3 found = pixels[at].direct + pixels[at].tint * ambient[at].rgb;
    // Exposing before the mean keeps the edges of sunlit patches smooth.
    vec3 exposed = 1.0 - exp(-1.25 * found);
    vec3 mean = mix(imageLoad(light, pixel).rgb, exposed, 1.5 / (float(frame) + 1.5));
    imageStore(light, pixel, vec4(mean, 1.0));
    imageStore(picture, pixel, vec4(heddle_linear_to_srgb(pow(mean, vec3(1.3))), 1.0));
  }
}
