#version 450
#include "particle.glslinc"

// Gives each live particle a key that rises towards the camera.
layout(local_size_x = THREADS) in;

layout(binding = 0) readonly buffer Positions { vec4 positions[]; };
layout(binding = 1) readonly buffer List { uint list[]; };
layout(binding = 2) readonly buffer Count { uint count[]; };
layout(binding = 3) writeonly buffer Keys { float keys[]; };

layout(push_constant) uniform Camera {
  vec3 eye;
  uint capacity;
  vec3 lookAt;
};

void main() {
  uint index = THREAD_ID;
  if (index < min(count[0], capacity)) {
    vec3 place = positions[min(list[index], capacity - 1u)].xyz;
    keys[index] = dot(place - eye, unitOr(eye - lookAt, vec3(0.0, 0.0, 1.0)));
  }
}
