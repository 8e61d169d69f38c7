#version 450
#extension GL_EXT_control_flow_attributes : require
#include "particle.glslinc"

// Ages and moves ROWS particles a thread. Steady forces and linear drag are integrated exactly, so
// a path does not depend on the frame rate, and no drag is too strong for the step.
layout(local_size_x = THREADS) in;

layout(binding = 0) restrict buffer Positions { vec4 positions[]; };
layout(binding = 1) restrict buffer Velocities { vec4 velocities[]; };

layout(push_constant) uniform Forces {
  vec3 gravity;
  float dt;
  vec3 wind;
  float drag;
  float turbulence;
  float eddySize;
  float eddyPhase;
  float ground;
  float bounce;
  uint capacity;
};

// No component varies along its own axis, so the air neither gathers nor thins.
vec3 eddies(vec3 place) {
  vec3 p = place / eddySize;
  vec3 coarse = sin(p.yzx + eddyPhase) + cos(p.zxy - eddyPhase);
  vec3 fine = sin(2.3 * p.zxy + 1.7 * p.yzx - eddyPhase) + cos(3.1 * p.yzx - 2.9 * p.zxy);
  return 0.5 * coarse + 0.35 * fine;
}

// Returns how far a step carries a unit of speed, and a unit of acceleration.
vec2 reach() {
  float x = drag * dt;
  // The closed form cancels badly for little drag.
  float series = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
  float second = x < 0.3 ? series : (x - 1.0 + exp(-x)) / (x * x);
  float first = x < 0.3 ? 1.0 - x * series : (1.0 - exp(-x)) / x;
  return vec2(first * dt, second * dt * dt);
}

void main() {
  uint start = GROUP_ID * (THREADS * ROWS) + gl_LocalInvocationID.x;
  if (start >= capacity) {
    return;
  }
  // No load waits for another, nor for a test of life.
  vec4 loadedPositions[ROWS], loadedVelocities[ROWS];
  [[unroll]] for (uint row = 0u; row < ROWS; row++) {
    uint slot = min(start + row * THREADS, capacity - 1u);
    loadedPositions[row] = positions[slot];
    loadedVelocities[row] = velocities[slot];
  }
  vec2 carried = reach();
  [[unroll]] for (uint row = 0u; row < ROWS; row++) {
    vec4 p = loadedPositions[row];
    vec4 v = loadedVelocities[row];
    // Using the velocity here keeps a compiler from moving its load into the branch.
    bool isUsed = isLive(p) || v.w != 0.0;
    vec3 air = wind;
    [[dont_flatten]] if (turbulence > 0.0) {
      air += turbulence * eddies(p.xyz);
    }
    vec3 acceleration = gravity + drag * (air - v.xyz);
    p.xyz += v.xyz * dt + acceleration * carried.y;
    v.xyz += acceleration * carried.x;
    if (p.y < ground) {
      p.y = ground + bounce * (ground - p.y);
      v.y = bounce * abs(v.y);
    }
    p.w -= dt * v.w;
    uint slot = start + row * THREADS;
    if (isUsed && slot < capacity) {
      positions[slot] = isLive(p) ? p : vec4(0.0);
      velocities[slot] = isLive(p) ? v : vec4(0.0);
    }
  }
}
