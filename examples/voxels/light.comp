#version 450

// Colours each vertex by its material, with shadows and occlusion that are traced in the field.

#include "scene.glslinc"

layout(local_size_x = 64) in;

layout(binding = 0) uniform sampler3D density;
layout(binding = 1) readonly buffer Vertices { Vertex vertices[]; };
layout(binding = 2) readonly buffer Draw { uint draw[]; };
layout(binding = 3) writeonly buffer Lights { vec3 lights[]; };

layout(push_constant) uniform Field {
  vec3 cells;
  float level;
};

float clearance(vec3 p) {
  vec3 beyond = max(abs(p) - 0.5 * EXTENT, 0.0);
  return level - textureLod(density, p / EXTENT + 0.5, 0.0).r + length(beyond);
}

float sunlight(vec3 p) {
  float share = 1.0, along = 0.015;
  for (int i = 0; i < 26; i++) {
    float room = clearance(p + along * SUN);
    share = min(share, 14.0 * room / along);
    along += clamp(room, 0.012, 0.07);
  }
  return smoothstep(0.0, 1.0, share);
}

float openness(vec3 p, vec3 normal) {
  float sum = 0.0;
  for (float reach = 0.015; reach < 0.2; reach *= 2.0) {
    sum += clamp(clearance(p + reach * normal) / reach, 0.0, 1.0);
  }
  return sum * sum / 16.0;
}

vec3 albedo(uint material, vec3 p, vec3 normal) {
  float patches = 0.5 + heddle_gradient_noise(9.0 * p, 5u);
  float strata = 0.5 + 0.5 * heddle_value_noise(vec2(34.0 * p.y + 1.2 * patches, p.x), 6u);
  vec3 rock = mix(vec3(0.22, 0.08, 0.045), vec3(0.62, 0.38, 0.22), strata);
  vec3 grass = mix(vec3(0.04, 0.15, 0.035), vec3(0.25, 0.31, 0.04), patches);
  switch (material) {
    case GRASS: return grass;
    case BARK: return vec3(0.09, 0.05, 0.035);
    case BLOSSOM: return mix(vec3(0.8, 0.13, 0.22), vec3(0.95, 0.5, 0.52), patches);
    case CRYSTAL: return vec3(0.05, 0.4, 0.7);
    default: return mix(rock, grass, smoothstep(0.75, 0.9, normal.y));
  }
}

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= draw[4]) {
    return;
  }
  Vertex vertex = vertices[i];
  vec3 p = worldAt(vertex.position, cells), normal = vertex.normal;
  float sun = max(dot(normal, SUN), 0.0) * sunlight(p + 0.008 * normal);
  vec3 sky = mix(vec3(0.42, 0.27, 0.36), vec3(0.25, 0.38, 0.75), 0.5 + 0.5 * normal.y);
  vec3 toCrystal = vec3(0.13, 0.14, 0.02) - p;
  float squared = dot(toCrystal, toCrystal) + 1e-6;
  float glow = max(dot(normal, toCrystal), 0.0) * inversesqrt(squared) / (1.0 + 60.0 * squared);
  vec3 light = vec3(3.6, 2.7, 1.8) * sun + sky * openness(p, normal) + vec3(0.3, 2.5, 4) * glow;
  light += vertex.material == CRYSTAL ? 70.0 * pow(max(p.y - 0.05, 0.0), 2.0) : 0.0;
  lights[i] = albedo(vertex.material, p, normal) * light;
}
