#version 450
#include "heddle/grid.glsl"

// Chooses the finest cells, down to those asked for, that the table has room for. Cells are SLICES
// times finer along x, which trims the ends of a row at no cost in rows.
layout(local_size_x = 1) in;

layout(binding = 0) writeonly buffer Shape { HeddleGrid grid; };

layout(push_constant) uniform Box {
  vec3 low;
  float cellSize;
  vec3 high;
  uint room;
};

void main() {
  vec3 extent = abs(high - low);
  vec3 scale = vec3(SLICES, 1.0, 1.0) / cellSize;
  vec3 cells = max(ceil(extent * scale), 1.0);
  while (cells.x * cells.y * cells.z > float(room)) {
    scale *= 0.9;
    cells = max(ceil(extent * scale), 1.0);
  }
  grid = HeddleGrid(vec4(min(low, high), 0.0), vec4(scale, 0.0), vec4(cells, 0.0));
}
