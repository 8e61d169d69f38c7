#version 450
// Traces each ray, and then from just behind its hit back through it.

#define HEDDLE_RAYS_BINDING 0
#include "heddle/rays.glsl"

layout(local_size_x = 64) in;

layout(binding = 2) readonly buffer Rays { HeddleRay rays[]; };
layout(binding = 3) writeonly buffer Hits { HeddleHit hits[]; };
layout(binding = 4) writeonly buffer Extras { vec4 extras[]; };

void main() {
  HeddleRay ray = rays[gl_GlobalInvocationID.x];
  vec3 normal;
  HeddleHit hit = heddle_closest_hit(ray, normal);
  vec3 behind = heddle_ray_offset(ray.origin + hit.t * ray.direction, -normal, ray.origin);
  hits[gl_GlobalInvocationID.x] = hit;
  HeddleRay back = HeddleRay(behind, 0.0, normal, 0.01);
  extras[gl_GlobalInvocationID.x] = vec4(normal, heddle_any_hit(back));
}
