#version 450

// Each drop falls again and again at a new place. It bobs a few times, and so makes several rings.

#include "heddle/random.glsl"

layout(local_size_x = 64) in;

layout(binding = 0, std430) writeonly buffer Drops {
  vec4 drops[]; // x and y from 0 to 1, the radius in texels, and the depth
};

layout(push_constant) uniform Rain {
  uint count;
  uint frame;
  uint seed;
};

const uint FRAMES_APART = 36u;

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= count) {
    return;
  }
  uint clock = frame + i * FRAMES_APART / count;
  HeddleRandom rng = heddle_random(heddle_hash(uvec2(clock / FRAMES_APART, seed)), i);
  float x = heddle_random_float(rng);
  float y = heddle_random_float(rng);
  float age = float(clock % FRAMES_APART);
  float depth = heddle_random_float(rng, 0.4, 1.0) * sin(1.5 * age) * exp(-0.16 * age);
  drops[i] = vec4(x, y, 6.0, depth);
}
