#version 450
#include "heddle/random.glsl"

// Starts the fish in a twisted funnel, swimming around it.
layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Positions { vec4 positions[]; };
layout(binding = 1) writeonly buffer Velocities { vec4 velocities[]; };

layout(push_constant) uniform School {
  uint count;
};

void main() {
  uint fish = gl_GlobalInvocationID.x;
  if (fish >= count) {
    return;
  }
  HeddleRandom rng = heddle_random(7u, fish);
  vec2 around = heddle_random_on_circle(rng);
  float height = heddle_random_float(rng, -1.0, 1.0);
  float reach = 6.2 + 1.3 * height + 0.55 * heddle_random_normal(rng);
  vec3 place = vec3(reach * around.x, 3.6 * height + 1.1 * around.y, reach * around.y);
  vec3 heading = vec3(around.y, -0.18 * around.x, -around.x) + 0.3 * heddle_random_in_sphere(rng);
  // The flock leaves the fourth numbers alone. Here they are a fish's size and its tail's phase.
  positions[fish] = vec4(place, heddle_random_float(rng, 0.75, 1.2));
  velocities[fish] = vec4(3.0 * heading, heddle_random_float(rng, 0.0, 6.28));
}
