#version 450
// Each group folds every n-th tile into one word. The host defines one of SUM, MIN and MAX.

#include "common.glslinc"

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 0) readonly buffer SourceQuads { uvec4 sourceQuads[]; };
layout(binding = 1) writeonly buffer Target { uint target[]; };

#ifdef LAST_FINISHES
// The group that finishes last folds the words of all, which saves a dispatch. No group waits.
layout(binding = 2) coherent buffer Parts { uint parts[]; };
layout(binding = 3) coherent buffer Finished { uint finished; };
shared bool isLast;
#endif

#if defined(SUM)
#define combine(a, b) ((a) + (b))
#define combineWave subgroupAdd
#elif defined(MIN)
#define combine min
#define combineWave subgroupMin
#else
#define combine max
#define combineWave subgroupMax
#endif

shared T waveResults[MOST_WAVES];

T4 usable(uvec4 bits) {
#if defined(FLOAT) && !defined(SUM)
  bits = mix(bits, uvec4(IDENTITY), greaterThan(bits & 0x7fffffffu, uvec4(0x7f800000u)));
#endif
  return fromBits4(bits);
}

// Folds what the threads of the group hold, for its first thread.
T foldGroup(T own) {
  T result = combineWave(own);
  if (lane == 0u) {
    waveResults[wave] = result;
  }
  barrier();
  if (wave == 0u) {
    result = fromBits(uint(IDENTITY));
    for (uint other = lane; other < gl_NumSubgroups; other += gl_SubgroupSize) {
      result = combine(result, waveResults[other]);
    }
    result = combineWave(result);
  }
  return result;
}

T foldTiles() {
  uint count = elementCount();
  uint quads = count / 4u;
  uint stride = gl_NumWorkGroups.x * THREADS * QUADS;
  T4 sums = fromBits4(uvec4(IDENTITY));
  for (uint first = gl_WorkGroupID.x * THREADS * QUADS; first < quads; first += stride) {
    uvec4 loaded[QUADS];
    [[unroll]] for (uint i = 0u; i < QUADS; i++) {
      uint at = first + i * THREADS + gl_LocalInvocationID.x;
      loaded[i] = at < quads ? sourceQuads[at] : uvec4(IDENTITY);
    }
    [[unroll]] for (uint i = 0u; i < QUADS; i++) {
      sums = combine(sums, usable(loaded[i]));
    }
  }
  if (gl_GlobalInvocationID.x < count % 4u) {
    sums.x = combine(sums.x, usable(uvec4(source[quads * 4u + gl_GlobalInvocationID.x])).x);
  }
  return combine(combine(sums.x, sums.y), combine(sums.z, sums.w));
}

void main() {
  bool isFirst = wave == 0u && lane == 0u;
  T result = foldGroup(foldTiles());
#ifdef LAST_FINISHES
  if (isFirst) {
    parts[gl_WorkGroupID.x] = toBits(result);
    memoryBarrierBuffer();
    isLast = atomicAdd(finished, 1u) == gl_NumWorkGroups.x - 1u;
    memoryBarrierBuffer();
  }
  barrier();
  if (!isLast) {
    return;
  }
  result = fromBits(uint(IDENTITY));
  for (uint first = 0u; first < gl_NumWorkGroups.x; first += THREADS * 8u) {
    uint loaded[8];
    [[unroll]] for (uint i = 0u; i < 8u; i++) {
      uint at = first + i * THREADS + gl_LocalInvocationID.x;
      loaded[i] = at < gl_NumWorkGroups.x ? parts[at] : uint(IDENTITY);
    }
    [[unroll]] for (uint i = 0u; i < 8u; i++) {
      result = combine(result, fromBits(loaded[i]));
    }
  }
  result = foldGroup(result);
  if (isFirst) {
    finished = 0u;
    target[0] = toBits(result);
  }
#else
  if (isFirst) {
    target[gl_WorkGroupID.x] = toBits(result);
  }
#endif
}
