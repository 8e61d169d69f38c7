// The functions that debug mode links into a kernel and calls around its accesses. A `const`
// parameter is passed by value. The layouts of both buffers are those of Layout.java.
#version 450
#extension GL_KHR_memory_scope_semantics : require

layout(binding = 0, std430) buffer Report { uint report[]; };
layout(binding = 1, std430) buffer Shadow { uint shadow[]; };

#define LOAD(word) atomicLoad(word, gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed)

const uint SLOT_WORDS = 16;
const uint FULL = 1u << 31;

const uint SEQUENCE = 0;
const uint ZERO = 1;
const uint THREAD_BITS = 2;
const uint SHARED_START = 3;
const uint SHARED_GROUPS = 4;
const uint BARRIER_START = 5;
const uint BARRIER_GROUPS = 6;
const uint SPACES = 8;

// ---- Findings

bool isLastThread;

void begin(const uint threads) {
  isLastThread = gl_WorkGroupID == gl_NumWorkGroups - 1 && gl_LocalInvocationIndex == threads - 1;
}

// Counts a finding, and keeps the first as an example.
void found(const uint slot, const uvec3 index, const uvec3 detail, const uint extra) {
  const uint at = slot * SLOT_WORDS;
  if (LOAD(report[at]) < FULL && atomicAdd(report[at], 1) == 0) {
    report[at + 1] = atomicAdd(shadow[SEQUENCE], 1);
    report[at + 2] = gl_WorkGroupID.x;
    report[at + 3] = gl_WorkGroupID.y;
    report[at + 4] = gl_WorkGroupID.z;
    report[at + 5] = gl_LocalInvocationIndex;
    report[at + 6] = gl_NumWorkGroups.x;
    report[at + 7] = gl_NumWorkGroups.y;
    report[at + 8] = gl_NumWorkGroups.z;
    report[at + 9] = index.x;
    report[at + 10] = index.y;
    report[at + 11] = index.z;
    report[at + 12] = detail.x;
    report[at + 13] = detail.y;
    report[at + 14] = detail.z;
    report[at + 15] = extra;
  }
}

void expect(const uint slot, const bool holds, const uvec3 index, const uvec3 detail, const uint extra) {
  if (!holds) {
    found(slot, index, detail, extra);
  }
}

bool isInside(const uvec3 index, const uvec3 size) {
  return all(lessThan(index, size));
}

// Notes whether the last thread stores at its own id, short of the end, and nowhere else.
void cover(const uint slot, const uvec3 index, const uvec3 size) {
  if (isLastThread) {
    if (index == gl_GlobalInvocationID && any(lessThan(index + 1, size))) {
      found(slot, index, size, 0);
    } else {
      atomicOr(report[slot * SLOT_WORDS], FULL);
    }
  }
}

// Lavapipe gives a thread 65,535 turns for all its loops, and from then on leaves each after one.
void expectLoopsToRun(const uint slot) {
  uint turns = 0;
  do {
    turns++;
  } while (turns < 2 + shadow[ZERO]);
  expect(slot, turns == 2, uvec3(0), uvec3(0), 0);
}

// With the sign as the lowest bit, NaNs and infinities are the greatest floats.
uint worst(const uint soFar, const uint bits) {
  return max(soFar, bits << 1 | bits >> 31);
}

void expectFinite(const uint slot, const uint worstBits, const uvec3 index) {
  expect(slot, worstBits < 0xff000000u, index, uvec3(0), worstBits >> 1 | worstBits << 31);
}

// Gives a float that is finite, infinite or a NaN as this double is.
uint likeDouble(const uvec2 bits) {
  const uint mantissa = min(bits.x | bits.y << 12, 1);
  return (bits.y << 1) < 0xffe00000u ? 0 : (bits.y & 0xff800000u) | mantissa;
}

// ---- Printing. The log begins with its length and the number of messages that did not fit.

uint printed;

void beginMessage(const uint log, const uint room, const uint slot, const uint arguments) {
  const uint words = 5 + arguments;
  const uint start = LOAD(report[log]) < room ? atomicAdd(report[log], words) : room;
  printed = 0;
  if (start + words > room) {
    atomicAdd(report[log + 1], 1);
  } else {
    const uint at = log + 2 + start;
    report[at] = slot + 1;
    report[at + 1] = gl_WorkGroupID.x;
    report[at + 2] = gl_WorkGroupID.y;
    report[at + 3] = gl_WorkGroupID.z;
    report[at + 4] = gl_LocalInvocationIndex;
    printed = at + 5;
  }
}

void printWord(const uint word) {
  if (printed != 0) {
    report[printed++] = word;
  }
}

// ---- Races
//
// Each cell of a tracked resource has four pairs of words: for its writes, its reads, its atomics,
// and the values written. An access is a key of its epoch (the barriers that its thread has passed),
// its thread and its site. A pair holds the greatest key, and the greatest with the thread's bits
// flipped, so it names two different threads of the latest epoch if there were two. An access
// notes itself and then looks at the others, so of two that conflict, one at least sees the other.

const uint WRITES = 0;
const uint READS = 1;
const uint ATOMICS = 2;
const uint VALUES = 3;
const uint CELL_WORDS = 8;
const uint MOST_EPOCH_BITS = 16;

uint localBits;
uint subgroupBits;
uint group;
uint globalBits;
uint sharedStart;
uint zero;
uint epoch;

// The cells that this thread may have written, as a Bloom filter.
uint written;

// What the cells of one access have shown.
uint rivalSite;
uint rivalThread;
bool isUnwritten;

// Shared memory is tracked in the first and the last groups, as many as there is room for.
void beginTracking(const uint bitsOfLocal, const uint bitsOfSubgroup, const uint sharedCells) {
  localBits = bitsOfLocal;
  subgroupBits = bitsOfSubgroup;
  group = (gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  globalBits = shadow[THREAD_BITS];
  zero = shadow[ZERO];
  const uint room = shadow[SHARED_GROUPS];
  const uint fromEnd = gl_NumWorkGroups.x * gl_NumWorkGroups.y * gl_NumWorkGroups.z - group;
  const uint place = group < room / 2 ? group : fromEnd <= room - room / 2 ? room - fromEnd : room;
  sharedStart = place < room ? shadow[SHARED_START] + place * sharedCells * CELL_WORDS : 0;
  epoch = 0;
  written = 0;
  rivalSite = 0;
  rivalThread = 0;
  isUnwritten = false;
}

struct Keys {
  uint thread;
  uint siteBits;
  uint epochShift;
  uint threadMask;
};

uint threadOf(const Keys keys, const uint key) {
  return (key & keys.threadMask) >> keys.siteBits;
}

bool isOfOtherGroup(const Keys keys, const uint key) {
  return key != 0 && (threadOf(keys, key) ^ keys.thread) >> localBits != 0;
}

bool isUnordered(const Keys keys, const uint key) {
  const bool isElsewhere = (threadOf(keys, key) ^ keys.thread) >> subgroupBits != 0;
  return isOfOtherGroup(keys, key) || (key != 0 && isElsewhere && key >> keys.epochShift == epoch);
}

uvec2 unflipped(const Keys keys, const uvec2 pair) {
  return uvec2(pair.x, pair.y == 0 ? 0 : pair.y ^ keys.threadMask);
}

// Returns a key of the pair that no barrier parts from this thread, or 0.
uint rivalIn(const Keys keys, const uvec2 stored) {
  const uvec2 pair = unflipped(keys, stored);
  return isUnordered(keys, pair.x) ? pair.x : isUnordered(keys, pair.y) ? pair.y : 0;
}

bool hasOneThread(const Keys keys, const uvec2 stored) {
  const uvec2 pair = unflipped(keys, stored);
  return pair.x >> keys.siteBits == pair.y >> keys.siteBits;
}

uvec2 look(const uint cell, const uint pair) {
  return uvec2(LOAD(shadow[cell + 2 * pair]), LOAD(shadow[cell + 2 * pair + 1]));
}

uvec2 raise(const uint cell, const uint pair, const uint key, const uint flip) {
  return uvec2(atomicMax(shadow[cell + 2 * pair], key), atomicMax(shadow[cell + 2 * pair + 1], key ^ flip));
}

// Many threads read one cell, and most change nothing.
uvec2 raiseIfLower(const uint cell, const uint pair, const uint key, const uint flip) {
  const uvec2 old = look(cell, pair);
  return old.x < key || old.y < (key ^ flip) ? raise(cell, pair, key, flip) : old;
}

// Makes the next access wait for a result, which a fence would do at many times the cost.
uint after(const uint cell, const uvec2 result) {
  return cell + ((result.x | result.y) & zero);
}

bool has(const uint uses, const uint use) {
  return (uses >> use & 1) != 0;
}

uint filterBit(const uint cell) {
  return 1u << (cell * 0x9e3779b1u >> 27);
}

// Writes of one value do not race, nor does a read by a thread that wrote that value itself.
uint write(const Keys keys, const uint cell, const uint key, const uint uses, const uint value) {
  const uvec2 earlierReads = has(uses, READS) ? look(cell, READS) : uvec2(0);
  const uvec2 earlier = raise(after(cell, earlierReads), WRITES, key, keys.threadMask);
  const uint hashBits = max(keys.epochShift, 32 - MOST_EPOCH_BITS);
  const uint mask = (1u << hashBits) - 1;
  const uint mine = epoch << hashBits | clamp(value * 0x9e3779b1u >> (32 - hashBits), 1, mask - 1);
  const uvec2 values = raise(after(cell, earlier), VALUES, mine, mask);
  const uint now = after(cell, values);
  const uvec2 writes = look(now, WRITES);
  written |= filterBit(cell);

  const uint writer = max(rivalIn(keys, earlier), rivalIn(keys, writes));
  const bool differs = (values.x != 0 && ((values.x ^ mine) & mask) != 0) || (values.y != 0 && (~(values.y ^ mine) & mask) != 0);
  const bool isOfThisEpoch = min(values.x, values.y) >> hashBits == epoch;
  uint rival = differs && (isOfThisEpoch || isOfOtherGroup(keys, writer)) ? writer : 0;
  if (has(uses, READS)) {
    const uvec2 reads = look(now, READS);
    rival = max(rival, rivalIn(keys, earlier) == 0 ? rivalIn(keys, earlierReads) : 0);
    rival = max(rival, hasOneThread(keys, look(after(cell, reads), WRITES)) ? rivalIn(keys, reads) : 0);
  }
  return max(rival, has(uses, ATOMICS) ? rivalIn(keys, look(now, ATOMICS)) : 0);
}

// A read, or an atomic. Neither races with its own kind.
uint read(const Keys keys, const uint cell, const uint key, const uint use, const uint uses) {
  const uvec2 earlier = raiseIfLower(cell, use, key, keys.threadMask);
  const uint now = after(cell, earlier);
  const uint otherUse = READS + ATOMICS - use;
  const uvec2 writes = has(uses, WRITES) ? look(now, WRITES) : uvec2(0);
  const uvec2 others = has(uses, otherUse) ? look(now, otherUse) : uvec2(0);
  isUnwritten = isUnwritten || (writes.x | (use == READS ? others.x : earlier.x)) == 0;
  const bool isAmongWriters = use == READS && (written & filterBit(cell)) != 0 && !hasOneThread(keys, writes);
  return max(isAmongWriters ? 0 : rivalIn(keys, writes), rivalIn(keys, others));
}

// `access` is the site, the bits that sites take, the use, and a bit for each use of the resource.
void touch(const uint cell, const uint thread, const uint threadBits, const uvec4 access, const uint value) {
  const uint shift = threadBits + access.y;
  if (cell != 0 && epoch >> min(32 - shift, MOST_EPOCH_BITS) == 0) {
    const Keys keys = Keys(thread, access.y, shift, ((1u << threadBits) - 1) << access.y);
    const uint key = epoch << shift | thread << access.y | access.x;
    const uint rival = access.z == WRITES
        ? write(keys, cell, key, access.w, value)
        : read(keys, cell, key, access.z, access.w);
    if (rival != 0) {
      rivalSite = rival & ((1u << access.y) - 1);
      rivalThread = threadOf(keys, rival);
    }
  }
}

void touchShared(const uint first, const uint index, const bool isValid, const uvec4 access, const uint value) {
  const uint cell = isValid && sharedStart != 0 ? sharedStart + (first + index) * CELL_WORDS : 0;
  touch(cell, gl_LocalInvocationIndex, localBits, access, value);
}

void touchGlobal(const uint space, const uint index, const bool isValid, const uvec4 access, const uint value) {
  const uint start = shadow[SPACES + 2 * space];
  const uint cell = isValid && index < shadow[SPACES + 2 * space + 1] ? start + index * CELL_WORDS : 0;
  touch(cell, group << localBits | gl_LocalInvocationIndex, globalBits, access, value);
}

// For a whole array, which is too long to go through cell by cell. Its values count as equal.
void touchAll(
    const bool isShared, const uint space, const uint first, const uint count, const bool isValid, const uvec4 access) {
  for (uint index = first; index < first + count; index++) {
    if (isShared) {
      touchShared(space, index, isValid, access, 0);
    } else {
      touchGlobal(space, index, isValid, access, 0);
    }
  }
}

uint mixed(const uint hash, const uint word) {
  return (hash ^ hash >> 15) * 0x85ebca6bu + word;
}

// Ends an access. The slot after that of its races is for reads of what nothing wrote.
void settle(const uint slot, const bool needsWritten, const uvec3 index) {
  if (rivalSite != 0 || (needsWritten && isUnwritten)) {
    found(rivalSite != 0 ? slot : slot + 1, index, uvec3(rivalSite, rivalThread, 0), 0);
  }
  rivalSite = 0;
  isUnwritten = false;
}

// ---- Barriers. Each group counts its arrivals at each.

uint arrivals(const uint barrier, const uint barriers) {
  return group < shadow[BARRIER_GROUPS] ? shadow[BARRIER_START] + group * barriers + barrier : 0;
}

uint arrive(const uint barrier, const uint barriers) {
  const uint at = arrivals(barrier, barriers);
  const uint earlier = at == 0 ? 0 : atomicAdd(shadow[at], 1);
  memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
  return earlier;
}

// The thread that came first sees whether all came.
void depart(const uint slot, const uint barrier, const uint barriers, const uint threads, const uint earlier) {
  const uint at = arrivals(barrier, barriers);
  if (at != 0 && earlier % threads == 0) {
    const uint came = LOAD(shadow[at]) - earlier;
    expect(slot, came >= threads, uvec3(0), uvec3(0), came);
  }
  epoch++;
}

// Never runs. The compiler keeps only the functions that are called.
void main() {
  begin(0);
  beginTracking(0, 0, 0);
  cover(0, uvec3(0), uvec3(0));
  expectFinite(0, worst(0, likeDouble(uvec2(0))), uvec3(0));
  expectLoopsToRun(0);
  beginMessage(0, 0, 0, 0);
  printWord(mixed(0, 0));
  touchAll(true, 0, 0, 0, true, uvec4(0));
  settle(0, isInside(uvec3(0), uvec3(0)), uvec3(0));
  depart(0, 0, 0, 0, arrive(0, 0));
}
