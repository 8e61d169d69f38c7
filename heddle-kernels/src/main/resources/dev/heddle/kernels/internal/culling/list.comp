#version 450

// Turns the bits of one level and tile into indices, and writes each level's draw.

#define CONSTANTS uint room;
#include "tiles.glslinc"
#define HEDDLE_GROUP_MAX_THREADS TILE_WORDS
#include "heddle/group.glsl"

layout(local_size_x = TILE_WORDS) in;

layout(binding = 0) readonly buffer Marks { uint marks[]; };
// The prefix sums of the counts, and last their total.
layout(binding = 1) readonly buffer Sums { uint sums[]; };
layout(binding = 2) writeonly buffer Visible { uint visible[]; };
layout(binding = 3) writeonly buffer Draws { uint draws[]; };
layout(binding = 4) buffer Needed { uint needed[]; };
layout(binding = 5) uniform Meshes {
  uint vertices[LEVELS];
  uint firstVertices[LEVELS];
};
#if HAS_STARTS
layout(binding = 6) writeonly buffer Starts { uint starts[]; };
#endif

shared uint wordBits[TILE_WORDS], wordStarts[TILE_WORDS];

void writeDraw(uint level) {
  uint end = sums[(level + 1u) * tiles], start = min(sums[level * tiles], room);
  atomicMax(needed[0], end);
  uint at = level * DRAW_WORDS;
  draws[at] = vertices[level];
  draws[at + 1u] = min(end, room) - start;
  draws[at + 2u] = firstVertices[level];
#if DRAW_WORDS == 5
  draws[at + 3u] = 0u;
#endif
#if HAS_STARTS
  starts[level] = start;
  start = 0u;
#endif
  draws[at + DRAW_WORDS - 1u] = start;
}

// Returns the place in the tile of the marked instance that has `rank` others before it.
uint nthMarked(uint rank) {
  uint word = 0u, bit = 0u;
  [[unroll]] for (uint span = TILE_WORDS / 2u; span > 0u; span /= 2u) {
    word += wordStarts[word + span] <= rank ? span : 0u;
  }
  uint bits = wordBits[word], within = rank - wordStarts[word];
  [[unroll]] for (uint span = 16u; span > 0u; span /= 2u) {
    bit += uint(bitCount(bits & ((1u << (bit + span)) - 1u))) <= within ? span : 0u;
  }
  return 32u * word + bit;
}

void main() {
  uint tile = GROUP_ID, level = gl_WorkGroupID.z, thread = gl_LocalInvocationID.x;
  if (tile >= tiles) {
    return;
  }
  uint part = level * tiles + tile, bits = marks[part * TILE_WORDS + thread];
  uint start = sums[part], end = min(sums[part + 1u], room);
  if (tile == 0u && thread == 0u) {
    writeDraw(level);
  }
  if (start >= end) {
    return;
  }
  uint first = tile * 32u * TILE_WORDS;
  uint before = heddle_group_exclusive_sum(uint(bitCount(bits)), thread, TILE_WORDS);
  if (end - start <= DENSE * TILE_WORDS) {
    for (uint to = start + before; bits != 0u && to < end; to++, bits &= bits - 1u) {
      visible[to] = first + 32u * thread + uint(findLSB(bits));
    }
    return;
  }
  // With many bits in a word, those writes would lie far apart. So each thread seeks its instance.
  wordBits[thread] = bits;
  wordStarts[thread] = before;
  barrier();
  for (uint to = start + thread; to < end; to += TILE_WORDS) {
    visible[to] = first + nthMarked(to - start);
  }
}
