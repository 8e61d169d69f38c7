#version 450
// Writes the radix tree over the sorted codes. Each node finds its own range, split and boxes, so
// no thread waits for another.

#include "heddle/rays.glsl"
#include "../thread.glslinc"
#include "box.glslinc"

layout(local_size_x = THREADS) in;

layout(binding = 0) readonly buffer Codes { uint codes[]; };
layout(binding = 1) readonly buffer Boxes { Box boxes[]; };
layout(binding = 2) writeonly buffer Nodes { HeddleNode nodes[]; };

layout(push_constant) uniform Constants {
  int count;
};

// Returns the leading bits that two keys share, or -1 past the ends. Positions part equal codes.
int agreement(int own, uint code, int other) {
  if (other < 0 || other >= count) {
    return -1;
  }
  uint difference = code ^ codes[other];
  return difference != 0u ? 31 - findMSB(difference) : 63 - findMSB(own ^ other);
}

// Returns how many keys in a row, on one side, agree with one in more than some bits.
int run(int own, uint code, int side, int bits) {
  int beyond = 1;
  while (agreement(own, code, own + side * beyond) > bits) {
    beyond *= 2;
  }
  int found = beyond / 2;
  for (int stride = found / 2; stride > 0; stride /= 2) {
    found += agreement(own, code, own + side * (found + stride)) > bits ? stride : 0;
  }
  return found;
}

Box cover(int first, int end) {
  Box box = EMPTY;
  int start = 0;
  for (int size = count; first < end; size >>= 1) {
    if ((first & 1) != 0) {
      box = join(box, boxes[start + first]);
    }
    if ((end & 1) != 0) {
      box = join(box, boxes[start + end - 1]);
    }
    first = (first + 1) >> 1;
    end >>= 1;
    start += size;
  }
  return box;
}

int link(int first, int end, int node) {
  return end == first ? 0 : end - first == 1 ? ~first : node;
}

void main() {
  int own = int(THREAD_ID);
  if (own >= max(count - 1, 1)) {
    return;
  }
  int first = 0;
  int split = count;
  int end = count;
  if (count > 1) {
    // A node's range ends at its own number, and reaches towards the neighbour that agrees more.
    uint code = codes[own];
    int before = agreement(own, code, own - 1);
    int after = agreement(own, code, own + 1);
    int side = after > before ? 1 : -1;
    int other = own + side * run(own, code, side, min(before, after));
    first = min(own, other);
    end = max(own, other) + 1;
    split = own + side * run(own, code, side, agreement(own, code, other)) + max(side, 0);
  }
  Box a = cover(first, split);
  Box b = cover(split, end);
  nodes[own] = HeddleNode(vec4(a.low.x, a.high.x, b.low.x, b.high.x),
                          vec4(a.low.y, a.high.y, b.low.y, b.high.y),
                          vec4(a.low.z, a.high.z, b.low.z, b.high.z),
                          ivec4(link(first, split, split - 1), link(split, end, split), count, 0));
}
