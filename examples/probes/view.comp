#version 450
// Finds the surface in each pixel, and what the probes are too coarse for: the sun's shadows, on
// surfaces and in the air, and the shade in corners.

#define HEDDLE_RAYS_BINDING 0
#include "heddle/random.glsl"
#include "heddle/rays.glsl"
#include "scene.glslinc"

layout(local_size_x = 8, local_size_y = 8) in;

struct Point {
  vec4 position;
  vec4 normal;
};

layout(binding = 2) readonly buffer Mesh { Triangle mesh[]; };
layout(binding = 3) readonly buffer Surfaces { Surface surfaces[]; };
layout(binding = 4) writeonly buffer Points { Point points[]; };
layout(binding = 5) writeonly buffer Pixels { Pixel pixels[]; };

layout(push_constant) uniform Constants {
  vec3 sun;
  uint frame;
  vec3 sunlight;
  vec3 sky;
  vec3 ground;
  uvec2 size;
};

const vec3 EYE = vec3(0.35, 1.55, 2.9);
const float HAZE = 0.002;

// Four numbers from 0 to 1. Over the frames, those of one pixel spread evenly.
vec4 spread(uvec2 pixel) {
  HeddleRandom rng = heddle_random(0u, pixel.y << 16 | pixel.x);
  vec4 start = vec4(heddle_random_float(rng), heddle_random_float(rng), heddle_random_float(rng),
                    heddle_random_float(rng));
  return fract(start + float(frame % 4096u) * vec4(0.7548777, 0.5698403, 0.618034, 0.4142136));
}

// The sky that lights the probes, with a hazy horizon over a sea.
vec3 outdoors(vec3 direction) {
  vec3 far = direction.y > 0.0 ? 0.9 * sky : 0.45 * ground * sky;
  return far + 0.25 * sunlight * (direction.y > 0.0 ? exp(-6.0 * direction.y)
                                                    : 0.4 * exp(14.0 * direction.y));
}

void main() {
  uvec2 pixel = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(pixel, size))) {
    return;
  }
  uint at = pixel.y * size.x + pixel.x;
  vec4 dice = spread(pixel);
  // The film is shifted up, so that columns stay upright.
  vec2 film = (vec2(pixel) + dice.xy - vec2(0.5, 0.6) * vec2(size)) / float(size.y);
  vec3 direction = normalize(vec3(film.x, -film.y, -1.15));
  HeddleHit hit = heddle_closest_hit(HeddleRay(EYE, 0.0, direction, 30.0));
  if (hit.index == HEDDLE_MISS) {
    points[at] = Point(vec4(0.0), vec4(0.0));
    pixels[at] = Pixel(outdoors(direction), vec3(0.0));
    return;
  }
  Vertex[3] corners = mesh[hit.index].corners;
  vec3 normal = normalize(mat3(corners[0].normal, corners[1].normal, corners[2].normal)
                          * vec3(1.0 - hit.weights.x - hit.weights.y, hit.weights));
  vec3 point = EYE + hit.t * direction + 0.004 * normal;

  float height = 2.0 * dice.z - 1.0;
  vec2 around = sin(2.0 * PI * (dice.w + vec2(0.0, 0.25)));
  vec3 anywhere = vec3(sqrt(1.0 - height * height) * around, height);
  vec3 toSun = normalize(sun + 0.012 * anywhere);
  HeddleRay queries[] = {HeddleRay(point, 0.0, toSun, dot(normal, toSun) > 0.0 ? 30.0 : 0.0),
                         HeddleRay(EYE + dice.z * hit.t * direction, 0.0, toSun, 30.0),
                         HeddleRay(point, 0.0, normalize(1.001 * normal + anywhere), 0.5)};
  vec3 isClear;
  for (int i = 0; i < 3; i++) {
    isClear[i] = heddle_any_hit(queries[i]) ? 0.0 : 1.0;
  }
  vec3 albedo = surfaces[hit.index].albedo.rgb;
  vec3 lit = albedo * max(dot(normal, toSun), 0.0) * isClear.x + HAZE * hit.t * isClear.y;
  points[at] = Point(vec4(point, 0.0), vec4(normal, 0.0));
  pixels[at] = Pixel(sunlight * lit, albedo * mix(0.4, 1.0, isClear.z));
}
