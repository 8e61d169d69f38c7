#version 450
#include "heddle/grid.glsl"
#include "../thread.glslinc"

// Finds where each cell starts among the sorted keys. A search for each cell costs the same however
// the points crowd, and leaves no table to clear.
layout(local_size_x = THREADS) in;

layout(binding = 0) readonly buffer Keys { uint keys[]; };
layout(binding = 1) readonly buffer Shape { HeddleGrid grid; };
layout(binding = 2) writeonly buffer Starts { uint starts[]; };
#if HAS_LENGTH
layout(binding = 3) readonly buffer Length { uint lengthWords[]; };
#endif

layout(push_constant) uniform Sizes {
  uint capacity;
};

void main() {
  uint cell = THREAD_ID;
  if (cell > uint(grid.cells.x * grid.cells.y * grid.cells.z)) {
    return;
  }
  uint first = 0u;
  uint end = capacity;
#if HAS_LENGTH
  end = min(lengthWords[0], end);
#endif
  while (first < end) {
    uint middle = (first + end) / 2u;
    bool isBefore = keys[middle] < cell;
    first = isBefore ? middle + 1u : first;
    end = isBefore ? end : middle;
  }
  starts[cell] = first;
}
