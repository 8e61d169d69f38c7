#version 450

// Flies the camera around the planet, just above the ring.

#include "heddle/transform.glsl"
#include "scene.glslinc"

layout(local_size_x = 1) in;

layout(binding = 0) writeonly buffer View { Camera camera; };

layout(push_constant) uniform Flight {
  vec2 size;
  float time;
};

void main() {
  vec4 turn = heddle_quat_axis_angle(vec3(0, 1, 0), 0.012 * time);
  vec3 eye = heddle_quat_rotate(turn, vec3(141, 2.6, 0));
  vec3 target = heddle_quat_rotate(turn, vec3(0, 3, -62));
  mat4 view = heddle_look_at(eye, target, heddle_quat_rotate(turn, vec3(0, 1, 0.24)));
  mat4 viewProjection = heddle_perspective(0.85, size.x / size.y, 0.3, 400.0) * view;
  camera = Camera(viewProjection, eye, inverse(viewProjection), mix(eye, target, 0.24).xz);
}
