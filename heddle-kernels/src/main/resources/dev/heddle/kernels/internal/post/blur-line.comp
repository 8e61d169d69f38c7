#version 450
#extension GL_EXT_control_flow_attributes : require

// One axis of a blur of any radius.
//
// A group makes SPAN texels of LINES lines. What they reach passes through shared memory SPAN
// texels at a time, so the radius does not decide how much of it is needed. Each thread makes four
// texels in a row, which share each value that it reads.

#include "bell.glslinc"
#include "source.glslinc"

layout(local_size_x = LINES, local_size_y = SPAN / 4) in;

layout(push_constant) uniform Blur {
  float sigma;
  int radius;
};

shared vec4 chunk[SPAN][LINES];

// Entry SPAN + i - j is what texel i of the chunk weighs in the group's texel j.
shared float weights[2 * SPAN];

// Turns x and y into the places along the axis and across it, and back.
ivec2 turn(ivec2 p) {
#if VERTICAL
  return p.yx;
#else
  return p;
#endif
}

void main() {
  ivec2 size = imageSize(target);
  vec2 texelSize = 1.0 / vec2(size);
  ivec2 corner = turn(ivec2(gl_WorkGroupID.xy)) * ivec2(SPAN, LINES);
  int line = int(gl_LocalInvocationID.x);
  int own = 4 * int(gl_LocalInvocationID.y);

  mat4 sums = mat4(0.0);
  vec4 totals = vec4(0.0);
  for (int start = -radius; start < SPAN + radius; start += SPAN) {
    [[unroll]] for (int k = 0; k < 4; k++) {
      int i = k * (SPAN / 4) + int(gl_LocalInvocationID.y);
      chunk[i][line] = sourceAt(turn(corner + ivec2(start + i, line)), texelSize);
    }
    for (int i = int(gl_LocalInvocationIndex); i < 2 * SPAN; i += LINES * SPAN / 4) {
      int offset = start + i - SPAN;
      weights[i] = abs(offset) <= radius ? bell(offset, sigma) : 0.0;
    }
    barrier();

    int first = clamp(own - radius - start, 0, SPAN - 1);
    int last = min(own + 3 + radius - start, SPAN - 1);
    int entry = SPAN + first - own;
    vec4 weight = vec4(weights[entry - 1], weights[entry - 2], weights[entry - 3], 0.0);
    for (int i = first; i <= last; i++) {
      weight = vec4(weights[SPAN + i - own], weight.xyz);
      sums += outerProduct(chunk[i][line], weight);
      totals += weight;
    }
    barrier();
  }

  [[unroll]] for (int k = 0; k < 4; k++) {
    ivec2 texel = turn(corner + ivec2(own + k, line));
    if (all(lessThan(texel, size))) {
      imageStore(target, texel, sums[k] / totals[k]);
    }
  }
}
