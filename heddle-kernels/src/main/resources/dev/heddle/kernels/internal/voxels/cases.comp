#version 450

// Derives the triangles of the 256 cases of marching cubes.
//
// On each face, the surface cuts off each run of solid corners. That depends on the face alone, so
// the two cells that share it agree. The cuts join into loops, and each loop becomes a fan.

#include "cube.glslinc"

layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Cases { uvec2 cases[]; };

// Returns a corner of a face, counting anticlockwise as seen from outside the cell.
uint faceCorner(uint face, uint place) {
  uint axis = face >> 1, side = face & 1u;
  uint around = (side == 1u ? place : 0u - place) & 3u;
  uint turned = (side | (around ^ around >> 1) << 1) << axis;
  return (turned | turned >> 3) & 7u;
}

// Returns the edge from a corner of a face to the next.
uint faceEdge(uint face, uint place) {
  uint from = faceCorner(face, place), to = faceCorner(face, place + 1u);
  uint axis = uint(findLSB(from ^ to));
  return 4u * axis + ((from | from << 3) >> (axis + 1u) & 3u);
}

bool isSolid(uint face, uint place) {
  return (gl_GlobalInvocationID.x >> faceCorner(face, place) & 1u) != 0u;
}

void main() {
  uint next[12], faceEdges[6], crossed = 0u;
  for (uint face = 0u; face < 6u; face++) {
    faceEdges[face] = 0u;
    for (uint place = 0u; place < 4u; place++) {
      uint edge = faceEdge(face, place);
      faceEdges[face] |= 1u << edge;
      if (!isSolid(face, place) && isSolid(face, place + 1u)) {
        uint last = place + 1u;
        while (isSolid(face, last + 1u)) {
          last++;
        }
        next[edge] = faceEdge(face, last);
        crossed |= 1u << edge;
      }
    }
  }

  uvec2 entry = uvec2(0);
  uint field = 0u;
  while (crossed != 0u) {
    uint loop = 0u;
    for (uint edge = uint(findLSB(crossed)); (loop >> edge & 1u) == 0u; edge = next[edge]) {
      loop |= 1u << edge;
    }
    crossed &= ~loop;
    // A fan from a face that the loop crosses twice would have a diagonal within that face, which
    // the cell beyond it could have too.
    uint apexes = loop;
    for (uint face = 0u; face < 6u; face++) {
      apexes &= (loop & faceEdges[face]) == faceEdges[face] ? ~faceEdges[face] : ~0u;
    }
    uint apex = uint(findLSB(apexes));
    for (uint edge = next[apex]; next[edge] != apex; edge = next[edge]) {
      uvec3 triangle = uvec3(apex, edge, next[edge]);
      for (uint i = 0u; i < 3u; i++, field++) {
        entry[field >> 3] |= triangle[i] << 4u * (field & 7u);
      }
    }
  }
  cases[gl_GlobalInvocationID.x] = uvec2(entry.x, entry.y | field / 3u << 28);
}
