// The bodies of a spiral galaxy. The kernel moves them, and the two other stages draw each as a
// soft disc.
//
// The arms are a density wave: every orbit is an ellipse that is turned a little further than the
// one within it, and bodies crowd where neighbouring ellipses come close.

#[compute]
#version 450
#include "body.glslinc"

layout(local_size_x = 64) in;

layout(push_constant) uniform Step {
  float time;
  uint kind; // 0 for the glow of stars too faint to see, 1 for dust, 2 for single stars
};

const float TAU = 6.2831853;
const float TWIST = 7.0;

uint state;

float random() {
  state = state * 747796405u + 2891336453u;
  uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
  return (float(((word >> 22) ^ word) >> 8) + 0.5) / 16777216.0;
}

vec3 scatter() {
  return vec3(random(), random(), random()) + vec3(random(), random(), random()) - 1.0;
}

// Returns the place that lies `ahead` of a random one on an orbit, at this time. `arm` is 1 where
// it is `lag` past the crest of an arm, and falls to 0 between the arms. Angles are in radians.
vec3 orbit(float radius, float ahead, float lag, out float arm) {
  float phase = TAU * random() + ahead - 0.06 * time / (0.15 + radius);
  float flattening = 0.14 * smoothstep(0.0, 0.15, radius) * (1.0 - smoothstep(0.7, 2.0, radius));
  vec2 ellipse = radius * vec2(cos(phase), (1.0 - flattening) * sin(phase));
  float turn = TWIST * log(0.35 + radius) + 1.0;
  arm = 0.5 + 0.5 * cos(2.0 * (phase + TAU / 8.0 - lag));
  return vec3(mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * ellipse, 0.0);
}

vec3 starlight(float radius) {
  return mix(vec3(1.0, 0.62, 0.32), vec3(0.28, 0.48, 1.0), smoothstep(0.1, 0.55, radius));
}

Body glow() {
  if (random() < 0.12) {
    vec3 place = scatter() * vec3(0.3, 0.3, 0.2) * pow(random(), 1.3);
    return Body(place, 0.025 + 0.5 * length(place), vec4(vec3(1.0, 0.66, 0.38) * 0.009, 1.0));
  }
  float radius = -0.27 * log(random() * random());
  float arm;
  vec3 place = orbit(radius, 0.0, 0.0, arm) + scatter() * 0.02;
  float light = 0.011 * (0.1 + arm * arm * arm) * (1.0 - smoothstep(0.7, 1.35, radius));
  return Body(place, 0.03 + 0.04 * radius, vec4(starlight(radius) * light, 1.0));
}

// Neighbours in the buffer share a seed for their orbit, and so travel as a wisp.
Body dust(uint index) {
  float along = scatter().x;
  uint own = state;
  state = (index / 40u + 1u) * 2654435761u;
  float radius = 0.08 + 0.95 * random() + 0.06 * along * random();
  float arm;
  vec3 place = orbit(radius, 0.07 * along / radius, 0.6, arm);
  state = own;
  place += scatter() * vec3(0.012, 0.012, 0.006);
  float cover = 0.22 * (0.1 + pow(arm, 6.0)) * smoothstep(0.05, 0.25, radius);
  return Body(place, 0.004 + 0.01 * random(), vec4(0.012, 0.004, 0.002, cover));
}

Body star(uint index) {
  float size = 0.0022;
  float light = 0.05 / pow(random(), 0.55);
  float arm;
  if (index % 64u == 0u) {
    // Stars of the sky.
    vec3 tint = mix(vec3(1.0, 0.7, 0.5), vec3(0.6, 0.75, 1.0), random());
    vec3 place = vec3(3.0 * random() - 1.5, 5.0 * random() - 2.5, 0.0);
    return Body(place * 1.4, size * 1.5, vec4(tint * light * light * 14.0, 1.0));
  } else if (index % 4u != 0u) {
    float radius = -0.25 * log(random() * random());
    vec3 place = orbit(radius, 0.0, 0.0, arm) + scatter() * 0.03;
    return Body(place, size, vec4(starlight(radius) * light * 0.6, 1.0));
  }
  // Young clusters shine only while they cross an arm, some in glowing hydrogen.
  uint own = state;
  state = (index / 96u + 1u) * 2246822519u;
  float radius = 0.22 + 0.9 * random();
  vec3 place = orbit(radius, 0.0, -0.1, arm);
  bool isNebula = random() < 0.3;
  state = own;
  place += scatter() * (isNebula ? 0.016 : 0.05) * random();
  vec3 tint = isNebula ? vec3(1.0, 0.16, 0.3) : vec3(0.5, 0.75, 1.4);
  light *= pow(arm, 5.0) * (1.0 - smoothstep(0.7, 1.2, radius)) * (isNebula ? 0.9 : 3.5);
  return Body(place, size * (isNebula ? 2.6 : 1.0), vec4(tint * light, 1.0));
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index < bodies.length()) {
    state = (index + (kind << 24)) * 3266489917u;
    state ^= state >> 15;
    bodies[index] = kind == 0u ? glow() : kind == 1u ? dust(index) : star(index);
  }
}

#[vertex]
#version 450
#include "body.glslinc"

layout(push_constant) uniform Camera {
  float tilt;   // from face on, in radians
  float aspect; // the picture's width over its height
  vec2 drag;    // turns the camera
};

layout(location = 0) out vec2 corner;
layout(location = 1) flat out vec4 tint;

const float DISTANCE = 3.2;
const float ZOOM = 4.0;
const mat2 ROLL = mat2(0.96, -0.28, 0.28, 0.96);

mat2 turn(float angle) {
  return mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
}

// Each instance is a strip of four vertices that faces the camera.
void main() {
  Body body = bodies[gl_InstanceIndex];
  vec3 seen = body.position;
  seen.xy = turn(-3.0 * drag.x) * seen.xy;
  seen.yz = turn(tilt - 2.0 * drag.y) * seen.yz;
  corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0;
  tint = body.colour;
  vec2 place = ROLL * seen.xy + corner * body.radius;
  gl_Position = vec4(ZOOM * place / vec2(aspect, 1.0), 0.0, DISTANCE + seen.z);
}

#[fragment]
#version 450

layout(location = 0) in vec2 corner;
layout(location = 1) flat in vec4 tint;
layout(location = 0) out vec4 colour;

// Light fades towards the rim. So does alpha, by which dust covers what lies behind it.
void main() {
  float inside = max(1.0 - dot(corner, corner), 0.0);
  colour = tint * inside * inside;
}
