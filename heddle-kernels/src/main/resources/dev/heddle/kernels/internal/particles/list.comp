#version 450
#include "particle.glslinc"
#include "count.glslinc"

// Gives each slot its place in the list, from the inclusive sums of the masks' bits.
layout(local_size_x = THREADS) in;

layout(binding = 0) readonly buffer Masks { uint masks[]; };
layout(binding = 1) readonly buffer Sums { uint sums[]; };
layout(binding = 2) writeonly buffer List { uint list[]; };

layout(push_constant) uniform Sizes {
  uint capacity;
  uint words;
};

void main() {
  uint slot = THREAD_ID;
  uint live = sums[words - 1u];
  if (slot == 0u) {
    setCount(live);
  }
  if (slot < capacity) {
    uint fromHere = masks[slot / 32u] >> (slot % 32u);
    uint liveBefore = sums[slot / 32u] - bitCount(fromHere);
    list[(fromHere & 1u) != 0u ? liveBefore : live + slot - liveBefore] = slot;
  }
}
