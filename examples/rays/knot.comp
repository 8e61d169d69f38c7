#version 450
// Makes one triangle a thread: two for the floor, and the rest for a rope that is tied in a knot.

#include "scene.glslinc"

layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Mesh { Triangle mesh[]; };

layout(push_constant) uniform Constants {
  uint count;
};

const float TWISTS = 7.0;
const float ROPE = 0.185;
const float STRAND = 0.105;

// The rope winds around a lying ring five times, while it goes along it twice.
vec3 strandCentre(uint strand, float along) {
  float angle = TURN * along;
  vec3 outward = vec3(cos(2.0 * angle), 0.0, sin(2.0 * angle));
  vec3 normal = cos(5.0 * angle) * outward + vec3(0.0, sin(5.0 * angle), 0.0);
  vec3 onward = cross(outward, vec3(0, 1, 0));
  vec3 tangent = normalize(2.0 * (1.6 + 0.56 * cos(5.0 * angle)) * onward
                           + 5.0 * 0.56 * cross(onward, normal));
  float twist = TWISTS * angle + TURN * float(strand) / float(STRANDS);
  return 1.6 * outward + 0.56 * normal + vec3(0.0, 0.56 + ROPE + STRAND, 0.0)
         + ROPE * (cos(twist) * normal + sin(twist) * cross(tangent, normal));
}

Vertex onStrand(uint strand, vec2 place) {
  vec3 centre = strandCentre(strand, place.x);
  vec3 ahead = strandCentre(strand, place.x + 1e-3);
  vec3 behind = strandCentre(strand, place.x - 1e-3);
  vec3 tangent = normalize(ahead - behind);
  vec3 side = normalize(cross(tangent, vec3(centre.x, 0.0, centre.z)));
  vec3 normal = cos(TURN * place.y) * side + sin(TURN * place.y) * cross(tangent, side);
  return Vertex(centre + STRAND * normal, strand, normal);
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= count) {
    return;
  }
  uint quads = (count / 2u - 1u) / STRANDS;
  uint sides = max(uint(sqrt(float(quads) / 30.0)), 3u);
  uvec2 cells = uvec2(quads / sides, sides);
  uint quad = index / 2u;
  uint strand = quad / (cells.x * cells.y);
  for (uint corner = 0u; corner < 3u; corner++) {
    uvec2 offset = uvec2(corner == 1u, corner == 2u) ^ (index & 1u);
    uvec2 cell = (uvec2(quad / sides, quad) + offset) % cells;
    // Triangles that are left over shrink to a point.
    float reach = quad == STRANDS * cells.x * cells.y ? 120.0 : 0.0;
    mesh[index].corners[corner] =
        strand < STRANDS ? onStrand(strand, vec2(cell) / vec2(cells))
                         : Vertex(reach * (vec3(offset.x, 0.5, offset.y) - 0.5), FLOOR,
                                  vec3(0, 1, 0));
  }
}
