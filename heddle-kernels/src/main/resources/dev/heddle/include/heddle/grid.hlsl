// The cells of the library pass spatial-grid. Those of a row along x have consecutive indices.
#ifndef HEDDLE_GRID_INCLUDED
#define HEDDLE_GRID_INCLUDED

// What the pass writes to `shape`. The fourth components are unused.
struct HeddleGrid {
  float4 low;
  float4 scale; // cells in a unit of length
  float4 cells; // along each axis
};

// A point outside the box belongs to the nearest cell.
uint3 heddle_grid_cell(HeddleGrid grid, float3 p) {
  float3 last = grid.cells.xyz - 1.0;
  // The second bound holds for NaN too.
  return min(uint3(clamp((p - grid.low.xyz) * grid.scale.xyz, 0.0, last)), uint3(last));
}

// The points of this cell are those from starts[index] up to starts[index + 1].
uint heddle_grid_index(HeddleGrid grid, uint3 cell) {
  return (cell.z * uint(grid.cells.y) + cell.y) * uint(grid.cells.x) + cell.x;
}

#endif
