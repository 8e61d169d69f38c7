// Draws the listed rocks of one level of detail.

#[vertex]
#version 450

#include "heddle/transform.glsl"
#include "scene.glslinc"

struct Corner {
  vec3 position;
  vec3 normal;
};
layout(binding = 0) readonly buffer Spheres { vec4 spheres[]; };
layout(binding = 1) readonly buffer Visible { uint visible[]; };
layout(binding = 2) readonly buffer Mesh { Corner mesh[]; };
layout(binding = 3) readonly buffer View { Camera camera; };

layout(push_constant) uniform Look {
  uint level;
  float time;
  float tint;
};

layout(location = 0) out vec4 shade;

void main() {
  // A level's draw starts at its part of the list, and at its part of the mesh.
  uint rock = visible[gl_InstanceIndex];
  Corner corner = mesh[gl_VertexIndex];
  vec4 sphere = spheres[rock], own = unpackUnorm4x8(heddle_hash(rock));

  vec4 turn = heddle_quat_axis_angle(own.xyz - 0.5, 40.0 * own.w + own.x * time);
  vec3 stretch = vec3(1, 0.6 + 0.4 * own.yz);
  vec3 at = sphere.xyz + sphere.w * heddle_quat_rotate(turn, stretch * corner.position);
  vec3 normal = heddle_quat_rotate(turn, normalize(corner.normal / stretch));
  gl_Position = camera.viewProjection * vec4(at, 1);

  vec3 albedo = mix(vec3(0.14, 0.075, 0.04), vec3(0.42, 0.34, 0.27), own.w * own.w);
  vec3 light = SUNLIGHT * max(dot(normal, SUN), 0.0) * clearOfPlanet(at, SUN, 1.5) +
               vec3(0.2, 0.11, 0.05) * max(0.3 - dot(normal, normalize(at)), 0.0) +
               vec3(0.03, 0.05, 0.1) * (1.2 + normal.y);
  shade = vec4(mix(albedo, LEVEL_COLOURS[level], tint) * light, 1);

  // The planet is not in the depth buffer.
  vec3 toEye = camera.eye - at;
  shade *= step(0.5, clearOfPlanet(at, normalize(toEye), 0.1));
}

#[fragment]
#version 450

layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 colour;

void main() { colour = shade; }
