#version 450

// Fills the field with the depth below the island's surface, and with what each place is made of.

#include "scene.glslinc"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;

layout(binding = 0, r16f) writeonly uniform image3D density;
layout(binding = 1, r8ui) writeonly uniform uimage3D materials;

// A place on the ground, and a size.
const vec4 TREES[7] = vec4[](vec4(-0.52, 0.03, 0.2, 0.27), vec4(-0.3, 0.03, -0.3, 0.2),
                             vec4(0.52, 0.03, 0.3, 0.15), vec4(-0.15, 0.03, 0.46, 0.11),
                             vec4(0.62, 0.03, -0.05, 0.19), vec4(0.83, -0.25, 0.42, 0.1),
                             vec4(-0.68, 0.02, -0.1, 0.14));
// The middle of a top, and a radius.
const vec4 ISLANDS[4] = vec4[](vec4(0, 0.03, 0, 0.76), vec4(0.82, -0.25, 0.42, 0.1),
                               vec4(-0.8, -0.3, 0.42, 0.09), vec4(0.85, 0.45, -0.7, 0.1));

float depth = -1.0;
uint material = ROCK;

void add(float inside, uint kind) {
  material = inside > depth ? kind : material;
  depth = max(depth, inside);
}

float blend(float a, float b, float width) {
  return max(a, b) + pow(max(width - abs(a - b), 0.0), 2.0) / (4.0 * width);
}

float toSegment(vec3 p, vec3 from, vec3 to) {
  vec3 along = to - from;
  return distance(p, from + along * clamp(dot(p - from, along) / dot(along, along), 0.0, 1.0));
}

void addLand(vec3 p, float broad, float fine) {
  float crags = heddle_fractal_noise(HEDDLE_NOISE_GRADIENT, p * vec3(8, 2, 8), 3u, 2, 2.3, 0.5);
  float ledges = 0.008 * sin(70.0 * p.y + 9.0 * broad);
  for (int i = 0; i < ISLANDS.length(); i++) {
    vec3 q = p - ISLANDS[i].xyz;
    float radius = ISLANDS[i].w, height = 0.13 + 0.56 * radius, rough = 0.05 + 0.13 * radius;
    float reach = length(q.xz), taper = 1.0 - reach / radius + (q.y + 0.1 * radius) / height;
    float cone = min(taper / length(1.0 / vec2(radius, height)), radius - reach);
    float side = cone + rough * (crags + 0.5 * broad) + ledges + 0.012 * fine;
    float top = 0.1 * radius * broad - q.y + 0.003 * fine;
    add(-blend(-side, -top, 0.02), top < 0.016 ? GRASS : ROCK);
  }
  vec3 q = p - vec3(0.12, 0.04, -0.12);
  q.xz = mat2(0.94, -0.34, 0.34, 0.94) * q.xz;
  float arch = 0.085 - 0.08 * q.y - length(vec2(length(q.xy * vec2(1, 0.72)) - 0.28, 0.75 * q.z));
  arch = min(arch + 0.07 * crags + 0.04 * broad + 0.7 * ledges + 0.006 * fine, q.y + 0.1);
  material = arch > depth - 0.004 ? ROCK : material;
  depth = blend(depth, arch, 0.04);
}

void addTrees(vec3 p, float fine) {
  float clumps = heddle_gradient_noise(17.0 * p, 9u);
  for (int i = 0; i < TREES.length(); i++) {
    vec3 q = p - TREES[i].xyz;
    float size = TREES[i].w;
    vec3 crown = size * vec3(0.15 * sin(5.0 * float(i)), 0.85, 0);
    add(0.008 + 0.04 * size - 0.03 * q.y - toSegment(q, vec3(0, -0.04, 0), crown), BARK);
    float leaves = 0.37 * size - length((q - crown) * vec3(0.68, 1.1, 0.68));
    add(leaves + size * (0.19 * clumps + 0.1 * fine), BLOSSOM);
  }
}

void addCrystals(vec3 p) {
  for (int i = 0; i < 7; i++) {
    float n = float(i);
    vec3 axis = normalize(vec3(0.75 * sin(2.4 * n), 2.2 / (1.0 + 0.3 * n), 0.75 * cos(2.4 * n)));
    vec3 q = p - vec3(0.13, 0.02, 0.02), across = normalize(cross(axis, vec3(0.1, 0, 1)));
    float width = abs(dot(q, across)) + abs(dot(q, cross(axis, across)));
    float along = dot(q, axis), tip = 0.24 - 0.017 * n;
    add(min(0.7 * (min(0.032, 0.5 * (tip - along)) - width), along), CRYSTAL);
  }
}

void main() {
  ivec3 texel = ivec3(gl_GlobalInvocationID), cells = imageSize(density);
  if (any(greaterThanEqual(texel, cells))) {
    return;
  }
  vec3 p = worldAt(vec3(texel), vec3(cells));
  float fine = heddle_gradient_noise(36.0 * p, 2u);
  addLand(p, heddle_gradient_noise(2.6 * p, 1u), fine);
  addTrees(p, fine);
  addCrystals(p);
  // An empty border closes the mesh.
  bool isBorder = any(equal(texel, ivec3(0))) || any(equal(texel, cells - 1));
  imageStore(density, texel, vec4(isBorder ? min(depth, -0.02) : depth));
  imageStore(materials, texel, uvec4(material));
}
