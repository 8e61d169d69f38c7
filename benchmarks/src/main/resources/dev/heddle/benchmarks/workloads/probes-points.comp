#version 450
// Makes points within a grid of 32 x 16 x 32: the pixels of a view over hills, or scattered ones.

#include "heddle/random.glsl"

layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Points { vec4 points[]; };

layout(push_constant) uniform Constants {
  uint width;
  uint height;
  uint isScattered;
};

void main() {
  uint at = gl_GlobalInvocationID.x;
  HeddleRandom rng = heddle_random(1u, at);
  vec2 film = vec2(at % width, at / width) / vec2(width, height);
  float depth = 1.0 / mix(1.0, 8.0, film.y);
  vec3 position = vec3(0.5 + (film.x - 0.5) * depth, 0.5, depth);
  position.y += 0.4 * sin(11.0 * position.x) * sin(9.0 * position.z);
  if (isScattered != 0u) {
    position = vec3(heddle_random_float(rng), heddle_random_float(rng), heddle_random_float(rng));
  }
  points[2u * at] = vec4(position * vec3(31, 15, 31), 0.0);
  points[2u * at + 1u] = vec4(heddle_random_on_sphere(rng), 0.0);
}
