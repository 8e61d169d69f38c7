#version 450

// Makes one rock at four levels of detail, from octahedra whose faces are cut into n * n triangles.

#include "heddle/noise.glsl"

layout(local_size_x = 24) in;

struct Corner {
  vec3 position;
  vec3 normal;
};
layout(binding = 0) writeonly buffer Mesh { Corner mesh[]; };

const uint CUTS[4] = uint[](16u, 6u, 2u, 1u);

// A ball with chips knocked off it. It stays within the unit sphere.
vec3 surface(vec3 direction) {
  HeddleRandom rng = heddle_random(5u, 0u);
  float radius = 0.95;
  for (int chip = 0; chip < 26; chip++) {
    float facing = max(dot(direction, heddle_random_on_sphere(rng)), 0.01);
    radius = min(radius, heddle_random_float(rng, 0.62, 0.85) / facing);
  }
  float rough = heddle_fractal_noise(HEDDLE_NOISE_GRADIENT, 3.0 * direction, 1u, 3, 2.2, 0.6);
  return direction * min(radius + 0.11 * rough, 1.0);
}

void main() {
  uint corner = gl_GlobalInvocationID.x, level = 0u;
  for (; level < 3u && corner >= 24u * CUTS[level] * CUTS[level]; level++) {
    corner -= 24u * CUTS[level] * CUTS[level];
  }
  uint n = CUTS[level], face = corner / 3u / (n * n), cell = corner / 3u % (n * n);
  vec3 octant = 1.0 - 2.0 * vec3(uvec3(face) >> uvec3(0, 1, 2) & 1u);
  bool isMirrored = octant.x * octant.y * octant.z < 0.0;

  // Of a square of cells, the half beyond the diagonal turns over to fill the gaps in the other.
  vec2 start = vec2(cell % n, cell / n);
  vec3 points[3];
  for (uint i = 0u; i < 3u; i++) {
    vec2 at = start + vec2(i == 1u, i == 2u);
    at = start.x + start.y < float(n) ? at : float(n) - at;
    at = isMirrored ? at.yx : at;
    points[i] = surface(normalize(octant * vec3(at, float(n) - at.x - at.y)));
  }
  vec3 normal = normalize(cross(points[1] - points[0], points[2] - points[0]));
  mesh[gl_GlobalInvocationID.x] = Corner(points[2u - corner % 3u], normal);
}
