#version 450
#extension GL_EXT_control_flow_attributes : require

// Both axes of a small blur, with one read and one write of the picture.
//
// Each thread walks down a column, and blurs it from a window of texels in its registers. A batch
// of ROWS rows then goes through shared memory to be blurred sideways. The outer RADIUS columns on
// either side of a group only serve their neighbours.

#include "bell.glslinc"
#include "source.glslinc"

layout(local_size_x = THREADS) in;

layout(push_constant) uniform Blur {
  float sigma;
};

const int OUTPUTS = THREADS - 2 * RADIUS;

#if HALVES
#define Stored uvec2
uvec2 pack(vec4 c) { return uvec2(packHalf2x16(c.xy), packHalf2x16(c.zw)); }
vec4 unpack(uvec2 c) { return vec4(unpackHalf2x16(c.x), unpackHalf2x16(c.y)); }
#else
#define Stored vec4
vec4 pack(vec4 c) { return c; }
vec4 unpack(vec4 c) { return c; }
#endif

// Textures are stored in blocks, so neighbouring threads write STACK rows and not one long one.
shared Stored rows[ROWS / STACK][THREADS * STACK];

float weights[RADIUS + 1];

void weigh() {
  float total = weights[0] = 1.0;
  [[unroll]] for (int i = 1; i <= RADIUS; i++) {
    weights[i] = bell(i, sigma);
    total += 2.0 * weights[i];
  }
  [[unroll]] for (int i = 0; i <= RADIUS; i++) {
    weights[i] /= total;
  }
}

void blurRows(ivec2 corner, ivec2 size) {
  [[unroll]] for (int part = 0; part < STACK; part++) {
    uint slot = uint(part * THREADS) + gl_LocalInvocationID.x;
    ivec2 place = ivec2(slot / STACK, slot % STACK);
    if (place.x < OUTPUTS && corner.x + place.x < size.x) {
      [[unroll]] for (int stack = 0; stack < ROWS / STACK; stack++) {
        vec4 sum = vec4(0.0);
        [[unroll]] for (int i = 0; i <= 2 * RADIUS; i++) {
          sum += weights[abs(i - RADIUS)] * unpack(rows[stack][slot + i * STACK]);
        }
        ivec2 texel = corner + place + ivec2(0, stack * STACK);
        if (texel.y < size.y) {
          imageStore(target, texel, sum);
        }
      }
    }
  }
}

void main() {
  ivec2 size = imageSize(target);
  vec2 texelSize = 1.0 / vec2(size);
  int thread = int(gl_LocalInvocationID.x);
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * ivec2(OUTPUTS, ROWS * BATCHES);
  ivec2 top = corner + ivec2(thread, 0) - RADIUS;

  vec4 window[ROWS + 2 * RADIUS];
  [[unroll]] for (int i = 0; i < ROWS + 2 * RADIUS; i++) {
    window[i] = sourceAt(top + ivec2(0, i), texelSize);
  }
  weigh();

  for (int batch = 0; batch < BATCHES; batch++) {
    [[unroll]] for (int row = 0; row < ROWS; row++) {
      vec4 sum = vec4(0.0);
      [[unroll]] for (int i = 0; i <= 2 * RADIUS; i++) {
        sum += weights[abs(i - RADIUS)] * window[row + i];
      }
      rows[row / STACK][thread * STACK + row % STACK] = pack(sum);
    }

    // The next batch's texels are on their way while this one is finished.
    if (batch + 1 < BATCHES) {
      top.y += ROWS;
      [[unroll]] for (int i = 0; i < 2 * RADIUS; i++) {
        window[i] = window[i + ROWS];
      }
      [[unroll]] for (int i = 2 * RADIUS; i < ROWS + 2 * RADIUS; i++) {
        window[i] = sourceAt(top + ivec2(0, i), texelSize);
      }
    }
    barrier();
    blurRows(corner + ivec2(0, batch * ROWS), size);
    barrier();
  }
}
