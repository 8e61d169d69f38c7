// Draws each particle of a list as a strip of four vertices that faces the camera.

#[vertex]
#version 450
#include "particle.glslinc"
#include "look.glslinc"

layout(binding = 0) readonly buffer Positions { vec4 positions[]; };
layout(binding = 1) readonly buffer Velocities { vec4 velocities[]; };
layout(binding = 2) readonly buffer List { uint list[]; };

layout(push_constant) uniform Camera {
  vec3 eye;
  float fov;
  vec3 lookAt;
  float near;
  vec3 up;
  float far;
  vec2 texels;
  float stretch;
  uint capacity;
  bool isAdditive;
};

layout(location = 0) out vec2 corner;
layout(location = 1) flat out vec4 tint;
layout(location = 2) flat out float additive;

// A thinner billboard would flicker between the centres of texels.
const float LEAST_RADIUS = 1.25;

void main() {
  corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0;
  tint = vec4(0.0);
  additive = float(isAdditive);
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  uint slot = uint(gl_InstanceIndex) < capacity ? list[gl_InstanceIndex] : capacity;
  if (slot >= capacity) {
    return;
  }
  vec4 p = positions[slot];
  vec4 v = velocities[slot];
  mat3 camera = basis(eye - lookAt, up);
  vec3 seen = (p.xyz - eye) * camera;
  float ahead = -seen.z;
  if (!isLive(p) || ahead < min(near, far) || near == far) {
    return;
  }

  // From here, lengths are in texels, with y up.
  float zoom = 0.5 * texels.y / (tan(0.5 * radians(fov)) * ahead);
  vec3 motion = v.xyz * camera;
  vec2 streak = 0.5 * stretch * zoom * (motion.xy + seen.xy * (motion.z / ahead));
  float streakLength = length(streak);
  vec2 along = streakLength > 1e-4 ? streak / streakLength : vec2(0.0, 1.0);
  float radius = 0.5 * sizeOf(slot, p, v) * zoom;
  vec2 sides = max(radius, LEAST_RADIUS) + vec2(0.0, streakLength);
  // Whatever is widened or stretched gives the same light in all.
  tint = colourOf(p);
  tint.a = min(tint.a, 1.0) * radius * radius / (sides.x * sides.y);

  vec2 texel = seen.xy * zoom + mat2(along.y, -along.x, along) * (corner * sides);
  float depth = far * (ahead - near) / ((far - near) * ahead);
  gl_Position = vec4(vec2(2.0, -2.0) * texel / texels, depth, 1.0);
}

#[fragment]
#version 450

#if HAS_SPRITE
layout(binding = 3) uniform sampler2D sprite;
#endif

layout(location = 0) in vec2 corner;
layout(location = 1) flat in vec4 tint;
layout(location = 2) flat in float additive;
layout(location = 0) out vec4 colour;

void main() {
#if HAS_SPRITE
  colour = tint * texture(sprite, 0.5 + vec2(0.5, -0.5) * corner);
#else
  float inside = max(1.0 - dot(corner, corner), 0.0);
  colour = vec4(tint.rgb, tint.a * inside * inside);
#endif
  // Added light covers nothing.
  if (additive > 0.0) {
    colour = vec4(colour.rgb * colour.a, 0.0);
  }
}
