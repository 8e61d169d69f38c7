// Draws each boid as a strip that turns its side to the camera, shaded as if it were round.

#[vertex]
#version 450
#include "sea.glslinc"

layout(binding = 0) readonly buffer Positions { vec4 positions[]; };
layout(binding = 1) readonly buffer Velocities { vec4 velocities[]; };

layout(push_constant) uniform Scene {
  vec3 lamp;
  float time;
  vec2 size;
  float radius;
};

layout(location = 0) out vec3 shade;

// From the nose to the tail: the place along the body, and half of the height there.
const vec2 OUTLINE[5] = vec2[](
    vec2(0.5, 0.015), vec2(0.3, 0.085), vec2(0.0, 0.095), vec2(-0.36, 0.02), vec2(-0.52, 0.1));

vec3 lit(vec3 place, vec3 normal, vec3 ray) {
  // The school shades its own lower side.
  float open = smoothstep(-5.0, 6.0, place.y - 0.35 * place.x);
  vec3 colour = vec3(0.001, 0.006, 0.014) + 0.45 * open * water(reflect(ray, normal));
  colour += vec3(0.3, 1.0, 1.2) * open * open * pow(max(normal.y, 0.0), 3.0);
  vec3 toLamp = lamp - place;
  float squared = dot(toLamp, toLamp);
  float facing = 0.5 + 0.5 * dot(normal, toLamp) * inversesqrt(squared + 1e-6);
  colour += LAMP_LIGHT * 34.0 * facing * facing * exp(-0.12 * squared) / (1.0 + squared);
  return mix(water(ray), colour, exp(-0.06 * max(distance(place, EYE) - 14.0, 0.0)));
}

void main() {
  vec4 p = positions[gl_InstanceIndex];
  vec4 v = velocities[gl_InstanceIndex];
  vec3 ahead = normalize(v.xyz);
  vec3 ray = normalize(p.xyz - EYE);
  vec3 across = normalize(cross(ahead, ray) + 1e-5);
  vec3 flank = cross(ahead, across);

  vec2 outline = OUTLINE[gl_VertexIndex / 2];
  float side = float(gl_VertexIndex % 2) * 2.0 - 1.0;
  float beat = sin(14.0 * time + v.w + 5.0 * outline.x) * (0.5 - outline.x);
  vec3 offset = outline.x * ahead + (side * outline.y + 0.03 * beat) * across;
  vec3 place = p.xyz + 0.5 * radius * p.w * offset;

  vec3 normal = normalize(1.2 * side * across + flank + (outline.x + 0.5 * beat) * ahead);
  shade = lit(place, normal, ray);
  gl_Position = heddle_perspective(FOV, size.x / size.y, 1.0, 100.0) * (view() * vec4(place, 1.0));
}

#[fragment]
#version 450

layout(location = 0) in vec3 shade;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(shade, 1.0);
}
