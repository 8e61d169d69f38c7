#version 450

// Strews rocks over the ring: many small ones, and few large.

#include "scene.glslinc"

layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Spheres { vec4 spheres[]; };

layout(push_constant) uniform Ring { uint count; };

void main() {
  uint rock = gl_GlobalInvocationID.x;
  if (rock >= count) {
    return;
  }
  HeddleRandom rng = heddle_random(11u, rock);
  float orbit = 0.5 * (INNER + OUTER);
  for (int i = 0; i < 16; i++) {
    float other = sqrt(heddle_random_float(rng, INNER * INNER, OUTER * OUTER));
    orbit = heddle_random_float(rng) < ringAt(other) ? other : orbit;
  }
  vec2 place = orbit * heddle_random_on_circle(rng);
  // More rocks are smaller, so that the camera still sees through them.
  float least = 0.042 * pow(3e5 / max(float(count), 3e5), 0.3);
  float radius = min(least * pow(1.0 - heddle_random_float(rng), -0.43), 1.3);
  spheres[rock] = vec4(place.x, 0.62 * heddle_random_normal(rng), place.y, radius);
}
