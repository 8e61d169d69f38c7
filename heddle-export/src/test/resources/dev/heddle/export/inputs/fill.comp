#version 450
#include "heddle/random.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Keys { uint keys[]; };
layout(binding = 1) writeonly buffer Values { uint values[]; };
layout(binding = 2) writeonly buffer Flags { uint flags[]; };
layout(binding = 3) writeonly buffer Few { uint few[]; };
layout(binding = 4) writeonly buffer A { float a[]; };
layout(binding = 5) writeonly buffer B { float b[]; };

layout(push_constant) uniform Clock { uint frame; };

// It has no range checks.
void main() {
  uint i = gl_GlobalInvocationID.x;
  uint bits = heddle_hash(i + 100000u * frame);
  keys[i] = few[i] = bits;
  values[i] = i;
  flags[i] = bits >> 9 & 1u;
  a[i] = float(bits % 7u) - 3.0;
  b[i] = float(bits % 5u) - 2.0;
}
