#version 450
// Copies the triangles in sorted order, and writes the pyramid's first level.

#include "mesh.glslinc"
#include "box.glslinc"

layout(binding = 3) readonly buffer Order { uint order[]; };
layout(binding = 4) writeonly buffer Leaves { HeddleLeaf leaves[]; };
layout(binding = 5) writeonly buffer Boxes { Box boxes[]; };

void main() {
  if (THREAD_ID >= triangleCount) {
    return;
  }
  uint triangle = order[THREAD_ID];
  mat3 corners;
  Box box = EMPTY;
  if (readTriangle(triangle, corners)) {
    box = Box(lowest(corners), highest(corners));
  } else {
    // No ray reaches it, but the tree holds no NaN.
    corners = mat3(0.0);
  }
  boxes[THREAD_ID] = box;
  leaves[THREAD_ID] = HeddleLeaf(vec4(corners[0], triangle >> 16),
                              vec4(corners[1], triangle & 0xffffu), vec4(corners[2], 0.0));
}
