// Each block has a fault, which MENDED takes away. A comment names the block and the kind on the line
// of each finding, and on both lines of a race. Two groups run over 100 elements and 10x10 texels.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 64) in;

#ifdef MENDED
#define PICK(fault, mend) mend
#else
#define PICK(fault, mend) fault
#endif

struct Body { vec3 position; float mass; vec4 velocity; };

layout(binding = 0, std430) buffer Values { float values[]; };
layout(binding = 1, std430) buffer Numbers { uint total; uint numbers[]; };
layout(binding = 2, std430) buffer Bodies { Body bodies[]; } world;
layout(binding = 3, rgba32f) uniform image2D picture;
layout(binding = 4) uniform sampler2D levels;
layout(binding = 5, r32ui) uniform uimage3D volume;
layout(binding = 6) uniform Table { vec4 weights[4]; };

shared float tile[64];
shared uint grid[8][8];
shared uint sum;

#include "faults.glslinc"

void main() {
  uint id = gl_GlobalInvocationID.x, local = gl_LocalInvocationIndex;
  ivec2 p = ivec2(id % 10, id / 10);
  bool inside = id < 100;
#if defined(UNGUARDED_WRITE)
  if (PICK(true, inside)) values[id] = 1.0; // UNGUARDED_WRITE out-of-range
#elif defined(NEGATIVE_INDEX)
  if (inside) numbers[id] = uint(values[PICK(int(id) - 1, max(int(id) - 1, 0))]); // NEGATIVE_INDEX out-of-range
#elif defined(MEMBER_PAST_END)
  if (inside) values[id] = world.bodies[id + PICK(1, 0)].mass; // MEMBER_PAST_END out-of-range
#elif defined(ATOMIC_PAST_END)
  atomicAdd(numbers[id % PICK(101, 100)], 1); // ATOMIC_PAST_END out-of-range
#elif defined(TEXEL_WRITE)
  if (PICK(true, inside)) imageStore(picture, p, vec4(1)); // TEXEL_WRITE out-of-range
#elif defined(TEXEL_READ)
  if (inside) values[id] = imageLoad(picture, p - PICK(ivec2(1, 0), 0)).x; // TEXEL_READ out-of-range
#elif defined(FETCH_OF_MIP)
  if (inside) values[id] = texelFetch(levels, PICK(p, p / 2), 1).x; // FETCH_OF_MIP out-of-range
#elif defined(MISSING_MIP)
  if (inside) values[id] = texelFetch(levels, ivec2(0), PICK(2, 1)).x; // MISSING_MIP out-of-range
#elif defined(FETCH_WITH_OFFSET)
  if (id < 5) values[id] = texelFetchOffset(levels, p, 0, ivec2(PICK(6, 5), 0)).x; // FETCH_WITH_OFFSET out-of-range
#elif defined(VOXEL_ATOMIC)
  imageAtomicAdd(volume, ivec3(0, 1, id % PICK(5, 4)), 1); // VOXEL_ATOMIC out-of-range
#elif defined(SHARED_INDEX)
  grid[local / 8][local % 8] = id;
  barrier();
  if (inside) numbers[id] = grid[local % 8][local / 8 + PICK(1, 0)]; // SHARED_INDEX out-of-range
#elif defined(LOCAL_INDEX)
  float near[3] = float[](1, 2, 3);
  if (inside) values[id] = near[id % PICK(4, 3)]; // LOCAL_INDEX out-of-range
#elif defined(UNIFORM_INDEX)
  if (inside) values[id] = weights[id % PICK(5, 4)].x; // UNIFORM_INDEX out-of-range
#elif defined(RANGE_IN_INCLUDE)
  if (inside) numbers[id] = uint(next(id));
#elif defined(MISSING_BARRIER)
  tile[local] = float(id); // MISSING_BARRIER shared-race
  PICK(, barrier());
  if (inside) values[id] = tile[63 - local]; // MISSING_BARRIER shared-race
#elif defined(MEMORY_BARRIER_ALONE)
  tile[local] = float(id); // MEMORY_BARRIER_ALONE shared-race
  PICK(memoryBarrierShared(), barrier());
  if (inside) values[id] = tile[local ^ 1]; // MEMORY_BARRIER_ALONE shared-race
#elif defined(OVERWRITE_WHILE_READ)
  tile[local] = 0.0;
  barrier();
  float mine = tile[local] + tile[min(local + 1, 63)]; // OVERWRITE_WHILE_READ shared-race
  PICK(, barrier());
  tile[local] = mine; // OVERWRITE_WHILE_READ shared-race
#elif defined(CLEAR_AND_COUNT)
  if (local == 0) sum = 0; // CLEAR_AND_COUNT shared-race
  PICK(, barrier());
  atomicAdd(sum, 1); // CLEAR_AND_COUNT shared-race
#elif defined(COUNT_AND_READ)
  if (local == 0) sum = 0;
  barrier();
  atomicAdd(sum, 1); // COUNT_AND_READ shared-race
  PICK(, barrier());
  if (local == 63) numbers[id / 64] = sum; // COUNT_AND_READ shared-race
#elif defined(FLAG_OF_MANY)
  if (local == 0) sum = 0;
  barrier();
  if (local < 8) sum = 1; // FLAG_OF_MANY shared-race
  PICK(, barrier());
  if (inside) numbers[id] = sum; // FLAG_OF_MANY shared-race
#elif defined(SUBGROUP_BARRIER_TOO_SMALL)
  tile[local] = float(id); // SUBGROUP_BARRIER_TOO_SMALL shared-race
  subgroupBarrier();
  if (inside) values[id] = tile[local ^ PICK(32, 1)]; // SUBGROUP_BARRIER_TOO_SMALL shared-race
#elif defined(RACE_IN_INCLUDE)
  float whole = groupSum(local, float(id));
  if (inside) values[id] = whole;
#elif defined(SUM_WITHOUT_ATOMIC)
  PICK(total += 1, atomicAdd(total, 1)); // SUM_WITHOUT_ATOMIC race
#elif defined(TWO_GROUPS_WRITE)
  numbers[local] = PICK(id, local); // TWO_GROUPS_WRITE race
#elif defined(BARRIER_ACROSS_GROUPS)
  if (inside) values[id] = 0.0; // BARRIER_ACROSS_GROUPS race
  barrier();
  if (inside) numbers[id] = uint(values[PICK(99 - id, id ^ 1)]); // BARRIER_ACROSS_GROUPS race
#elif defined(BLUR_IN_PLACE)
  if (inside) {
    vec4 colour = imageLoad(picture, p) + imageLoad(picture, PICK(max(p - 1, 0), p)); // BLUR_IN_PLACE race
    imageStore(picture, p, colour); // BLUR_IN_PLACE race
  }
#elif defined(NEIGHBOURS_FIELD)
  if (inside) {
    vec2 seen = world.bodies[99 - id].velocity.PICK(xw, xy); // NEIGHBOURS_FIELD race
    world.bodies[id].velocity.w = seen.x + seen.y; // NEIGHBOURS_FIELD race
  }
#elif defined(HALF_FILLED)
  if (local < PICK(32, 64)) tile[local] = 1.0;
  barrier();
  if (inside) values[id] = tile[local]; // HALF_FILLED unwritten-shared
#elif defined(NEVER_CLEARED)
  PICK(, sum = 0);
  barrier();
  atomicAdd(sum, 1); // NEVER_CLEARED unwritten-shared
#elif defined(RETURN_BEFORE_BARRIER)
  if (PICK(!inside, false)) return;
  barrier(); // RETURN_BEFORE_BARRIER divergent-barrier
#elif defined(BARRIER_IN_UNEVEN_LOOP)
  for (uint i = PICK(local, 0); i < 96; i += 64) {
    barrier(); // BARRIER_IN_UNEVEN_LOOP divergent-barrier
  }
#elif defined(DIVISION_BY_ZERO)
  if (inside) values[id] = 1.0 / float(id + PICK(0, 1)); // DIVISION_BY_ZERO not-finite
#elif defined(NAN_IN_STRUCT)
  if (inside) world.bodies[id] = Body(normalize(vec3(id + PICK(0, 1))), 1.0, vec4(0)); // NAN_IN_STRUCT not-finite
#elif defined(NAN_IN_INCLUDE)
  if (inside) paint(p, float(id) - PICK(5.0, 0.0));
#elif defined(FAILED_ASSERTION)
  if (inside) assert(id != PICK(77, 100)); else return; // FAILED_ASSERTION assert
#endif
}
