#version 450
#include "heddle/grid.glsl"
#include "heddle/random.glsl"
#include "../direction.glslinc"
#include "../thread.glslinc"

// Steers and moves one boid a thread, in the order of their cells.
layout(local_size_x = THREADS) in;

layout(binding = 0) restrict readonly buffer Shape { HeddleGrid grid; };
layout(binding = 1) restrict readonly buffer Starts { uint starts[]; };
layout(binding = 2) restrict readonly buffer Order { uint order[]; };
layout(binding = 3) restrict readonly buffer Places { vec4 places[]; };
layout(binding = 4) restrict readonly buffer Motions { vec4 motions[]; };
layout(binding = 5) restrict writeonly buffer NextPositions { vec4 nextPositions[]; };
layout(binding = 6) restrict writeonly buffer NextVelocities { vec4 nextVelocities[]; };
#if HAS_NEIGHBOURS
layout(binding = 7) restrict writeonly buffer Neighbours { uint neighbours[]; };
#endif

layout(push_constant) uniform Rules {
  vec3 low;
  float radius;
  vec3 high;
  float dt;
  vec3 goal;
  float attraction;
  vec3 threat;
  float threatRadius;
  vec2 speed;
  float fear;
  float spacing;
  float separation;
  float alignment;
  float cohesion;
  float containment;
  uint rowLimit;
  uint count;
  bool isReordered;
};

// A squared length below this has no direction.
const float TINY = 1e-30;

// Sums over the neighbours. Each weighs less with distance, down to 0 at the radius, so that none
// comes into view with a jolt.
struct Crowd {
  float weight;
  vec3 offset;
  vec3 velocity;
  vec3 push;
  float coincident;
  float members;
};

Crowd survey(uint self, vec3 place) {
  Crowd crowd = Crowd(0.0, vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0);
  HeddleGrid shape = grid;
  float falloff = 1.0 / (radius * radius);
  float nearness = 1.0 / (spacing * radius);
  uvec3 first = heddle_grid_cell(shape, place - radius);
  uvec3 last = heddle_grid_cell(shape, place + radius);
  for (uint z = first.z; z <= last.z; z++) {
    for (uint y = first.y; y <= last.y; y++) {
      uint row = heddle_grid_index(shape, uvec3(0u, y, z));
      uint start = starts[row + first.x];
      uint end = starts[row + last.x + 1u];
      // In a crush, evenly spaced boids stand for the rest, or the work would grow as its square.
      uint stride = 1u;
      if (end - start > rowLimit) {
        stride = (end - start + rowLimit - 1u) / rowLimit;
        start += self % stride;
      }
      for (uint other = start; other < end; other += stride) {
        vec3 offset = places[other].xyz - place;
        float squared = dot(offset, offset);
        float weight = 1.0 - squared * falloff;
        // Adding zeros for those out of sight is faster than a branch.
        float share = weight > 0.0 && other != self ? float(stride) : 0.0;
        weight *= share;
        crowd.weight += weight;
        crowd.offset += weight * offset;
        crowd.velocity += weight * motions[other].xyz;
        crowd.push -= share * max(inversesqrt(max(squared, TINY)) - nearness, 0.0) * offset;
        crowd.coincident += squared < TINY ? share : 0.0;
        crowd.members += share;
      }
    }
  }
  return crowd;
}

// Returns a boid's own direction for when nothing else gives one. In a flat box it is flat too.
vec3 whim(uint boid) {
  HeddleRandom rng = heddle_random(0u, boid);
  return unitOr(heddle_random_on_sphere(rng) * vec3(notEqual(low, high)), vec3(1.0, 0.0, 0.0));
}

void main() {
  uint self = THREAD_ID;
  if (self >= count) {
    return;
  }
  vec4 p = places[self];
  Crowd crowd = survey(self, p.xyz);
  vec4 v = motions[self];
  uint boid = order[self];
  vec3 own = whim(boid);

  float mean = 1.0 / max(crowd.weight, 1.0);
  vec3 acceleration = separation * (crowd.push + crowd.coincident * own);
  acceleration += alignment * mean * (crowd.velocity - crowd.weight * v.xyz);
  acceleration += cohesion * mean * crowd.offset / radius;
  acceleration += containment * (clamp(p.xyz, min(low, high), max(low, high)) - p.xyz);
  acceleration += attraction * unitOr(goal - p.xyz, vec3(0.0));
  float alarm = max(1.0 - distance(p.xyz, threat) / threatRadius, 0.0);
  acceleration += fear * alarm * unitOr(p.xyz - threat, own);

  vec3 wanted = v.xyz + dt * acceleration;
  float pace = clamp(length(wanted), min(speed.x, speed.y), max(speed.x, speed.y));
  v.xyz = unitOr(wanted, own) * pace;
  p.xyz += dt * v.xyz;
  uint target = isReordered ? self : boid;
  nextPositions[target] = p;
  nextVelocities[target] = v;
#if HAS_NEIGHBOURS
  neighbours[target] = uint(crowd.members);
#endif
}
