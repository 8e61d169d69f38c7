#version 450

// Finds the crossed edges that start at each run's samples, and counts its vertices and triangles.

#include "grid.glslinc"
#include "cells.glslinc"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 2) in;

// A word for each axis.
layout(binding = 3) writeonly buffer Edges { uvec4 edges[]; };
// The vertices of all runs, and then their triangles.
layout(binding = 4) writeonly buffer Counts { uint counts[]; };

void main() {
  uvec3 place = gl_GlobalInvocationID;
  if (!isInGrid(place)) {
    return;
  }
  Cells cells = cellsAt(place);
  uvec3 crossed = cells.lower.x ^ uvec3(cells.upper.x, cells.lower.yz);
  crossed.x &= bitsBefore(samples.x - 1u, place);
  bool hasCells = all(greaterThan(samples, uvec3(1)));
  ivec3 each = hasCells ? bitCount(crossed) : ivec3(0);
  uint vertices = uint(each.x + each.y + each.z), triangles = 0u;
  for (uint left = cells.cut; left != 0u; left &= left - 1u) {
    triangles += caseTriangles(caseOf(cells, findLSB(left)));
  }
  uint run = runAt(place);
  if (vertices > 0u) {
    edges[run] = uvec4(crossed, 0);
  }
  counts[run] = vertices;
  counts[runCount() + run] = triangles;
  if (run == 0u) {
    counts[2u * runCount()] = 0u;
  }
}
