#version 450
#include "heddle/random.glsl"
#include "particle.glslinc"
#include "emitter.glslinc"

// Starts one particle a thread, in the slots that reserve.comp has taken.
layout(local_size_x = THREADS) in;

layout(binding = 0) writeonly buffer Positions { vec4 positions[]; };
layout(binding = 1) writeonly buffer Velocities { vec4 velocities[]; };
layout(binding = 2) readonly buffer List { uint list[]; };

layout(push_constant) uniform Source {
  vec3 origin;
  uint shape;
  vec3 direction;
  float spread;
  vec3 extent;
  float dt;
  vec2 speed;
  vec2 lifetime;
  float outward;
  float swirl;
  uint seed;
  uint capacity;
};

const uint BOX = 1u, BALL = 2u, SPHERE = 3u, DISC = 4u, RING = 5u;

// Returns a point of the shape at unit size. Flat ones lie across y.
vec3 pointOfShape(inout HeddleRandom rng) {
  float u = heddle_random_float(rng);
  if (shape == BOX) {
    float v = heddle_random_float(rng);
    return 2.0 * vec3(u, v, heddle_random_float(rng)) - 1.0;
  } else if (shape == BALL || shape == SPHERE) {
    return heddle_random_on_sphere(rng) * (shape == BALL ? pow(1.0 - u, 1.0 / 3.0) : 1.0);
  } else if (shape == DISC || shape == RING) {
    vec2 across = heddle_random_on_circle(rng) * (shape == DISC ? sqrt(u) : 1.0);
    return vec3(across.x, 0.0, across.y);
  }
  return vec3(0.0);
}

// Returns a direction that is evenly spread over a cone around y.
vec3 directionInCone(inout HeddleRandom rng) {
  float halfChord = sin(0.5 * radians(spread));
  float drop = min(2.0 * halfChord * halfChord * heddle_random_float(rng), 2.0);
  vec2 across = sqrt(drop * (2.0 - drop)) * heddle_random_on_circle(rng);
  return vec3(across.x, 1.0 - drop, across.y);
}

void main() {
  uint index = THREAD_ID;
  if (index >= emitter.taken) {
    return;
  }
  HeddleRandom rng = heddle_random(seed, (emitter.serial + index) & 0x7fffffffu);
  mat3 along = basis(unitOr(direction, vec3(0.0, 1.0, 0.0)), vec3(0.0, 0.0, -1.0));
  mat3 frame = mat3(along[0], along[2], -along[1]);
  vec3 offset = extent * pointOfShape(rng);
  vec3 velocity = directionInCone(rng);
  velocity *= heddle_random_float(rng, speed.x, speed.y);
  velocity += outward * unitOr(offset, vec3(0.0));
  velocity += swirl * unitOr(vec3(offset.z, 0.0, -offset.x), vec3(0.0));
  float seconds = max(heddle_random_float(rng, lifetime.x, lifetime.y), 1e-6);

  // A steady stream is born all through the frame, or it would come in sheets.
  float age = index < emitter.bursting ? 0.0 : min(dt, 0.5 * seconds) * heddle_random_float(rng);
  uint slot = list[emitter.first + index];
  if (slot < capacity) {
    positions[slot] = vec4(origin + frame * (offset + age * velocity), 1.0 - age / seconds);
    velocities[slot] = vec4(frame * velocity, 1.0 / seconds);
  }
}
