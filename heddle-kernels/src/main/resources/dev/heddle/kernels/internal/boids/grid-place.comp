#version 450
#include "heddle/grid.glsl"
#include "../thread.glslinc"

// Pairs each point's cell with its index, for the sort.
layout(local_size_x = THREADS) in;

layout(binding = 0) readonly buffer Positions { vec4 positions[]; };
layout(binding = 1) readonly buffer Shape { HeddleGrid grid; };
layout(binding = 2) writeonly buffer Keys { uint keys[]; };
layout(binding = 3) writeonly buffer Order { uint order[]; };

layout(push_constant) uniform Sizes {
  uint capacity;
};

void main() {
  uint point = THREAD_ID;
  if (point < capacity) {
    keys[point] = heddle_grid_index(grid, heddle_grid_cell(grid, positions[point].xyz));
    order[point] = point;
  }
}
