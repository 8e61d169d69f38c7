#version 450
#extension GL_EXT_control_flow_attributes : require
#include "particle.glslinc"

// Ages and moves one particle a thread. Steady forces and linear drag are integrated exactly, so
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
  uint slot = THREAD_ID;
  if (slot >= capacity) {
    return;
  }
  vec4 p = positions[slot];
  vec4 v = velocities[slot];
  // Using the velocity here keeps a compiler from making its load wait for the test of life.
  bool isUsed = isLive(p) || v.w != 0.0;
  vec3 air = wind;
  [[dont_flatten]] if (turbulence > 0.0) {
    air += turbulence * eddies(p.xyz);
  }
  vec2 carried = reach();
  vec3 acceleration = gravity + drag * (air - v.xyz);
  p.xyz += v.xyz * dt + acceleration * carried.y;
  v.xyz += acceleration * carried.x;
  if (p.y < ground) {
    p.y = ground + bounce * (ground - p.y);
    v.y = bounce * abs(v.y);
  }
  p.w -= dt * v.w;
  if (isUsed) {
    positions[slot] = isLive(p) ? p : vec4(0.0);
    velocities[slot] = isLive(p) ? v : vec4(0.0);
  }
}
