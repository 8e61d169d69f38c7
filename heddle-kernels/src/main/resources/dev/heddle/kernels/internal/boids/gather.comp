#version 450
#include "../thread.glslinc"

// Copies vectors into the order of their cells.
layout(local_size_x = THREADS) in;

layout(binding = 0) readonly buffer Source { vec4 source[]; };
layout(binding = 1) readonly buffer Order { uint order[]; };
layout(binding = 2) writeonly buffer Target { vec4 target[]; };

layout(push_constant) uniform Sizes {
  uint capacity;
};

void main() {
  uint index = THREAD_ID;
  if (index < capacity) {
    target[index] = source[order[index]];
  }
}
