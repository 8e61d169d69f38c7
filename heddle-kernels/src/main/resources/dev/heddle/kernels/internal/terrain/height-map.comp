#version 450
#extension GL_EXT_control_flow_attributes : require

// A patch of terrain. A texel's height and normal depend only on its number in the whole world, so
// patches agree to the bit where they share texels. Each thread makes ROWS texels of a column.

#include "column-noise.glslinc"
#include "normal.glslinc"
#if HAS_COARSE
#include "coarse.glslinc"
#endif

layout(local_size_x = WIDTH, local_size_y = HEIGHT) in;

layout(binding = 0, FORMAT) writeonly uniform image2D heights;
#if HAS_NORMALS
layout(binding = 1, NORMALS_FORMAT) writeonly uniform image2D normals;
#endif

layout(push_constant) uniform Patch {
  ivec2 offset; // the number of texel (0, 0)
  vec2 coarseOrigin;
  float spacing;
  float coarseSpacing;
  float coarseScale;
  float wavelength;
  float amplitude;
  float lacunarity;
  float gain;
  int octaves;
  uint seed;
};

// The shift between octaves of heddle_fractal_noise.
const vec2 SHIFT = vec2(0.7548777, 0.5698403);

// Heights, each with its slope along x and z.
vec3 ground[ROWS];

void addOctave(vec2 first, float frequency, vec2 shift, float weight, uint octaveSeed) {
  precise float pace = frequency * spacing;
  precise vec3 weights = weight * vec3(1.0, frequency, frequency);
  precise float x = fma(first.x, pace, shift.x);
  precise float across = x - floor(x);
  vec4 top = vec4(0.0);
  vec4 bottom = vec4(0.0);
  float cell = 0.0;
  [[unroll]] for (int row = 0; row < ROWS; row++) {
    precise float y = fma(first.y + float(row), pace, shift.y);
    if (row == 0 || floor(y) != cell) {
      cell = floor(y);
      ivec2 corner = ivec2(floor(x), cell);
      top = edgeRamp(corner, across, octaveSeed);
      bottom = edgeRamp(corner + ivec2(0, 1), across, octaveSeed);
    }
    precise float down = y - cell;
    precise vec3 sum = fma(noiseBetween(top, bottom, down), weights, ground[row]);
    ground[row] = sum;
  }
}

#if HAS_COARSE
vec3 overCoarse(vec3 detail, vec2 number) {
  precise vec2 place = (number * spacing - coarseOrigin) / coarseSpacing;
  precise vec3 perUnit = vec3(1.0, vec2(1.0 / coarseSpacing));
  mat2x3 map = coarseAt(place);
#if MASKED
  precise vec3 masked = detail * map[1].x + vec3(0.0, detail.x * map[1].yz * perUnit.yz);
  detail = masked;
#endif
  precise vec3 sum = detail + coarseScale * map[0] * perUnit;
  return sum;
}
#endif

void main() {
  ivec2 size = imageSize(heights);
  ivec2 top = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, ROWS);
  if (any(greaterThanEqual(top, size))) {
    return;
  }
  [[unroll]] for (int row = 0; row < ROWS; row++) {
    ground[row] = vec3(0.0);
  }

  float frequency = 1.0 / wavelength;
  float weight = 1.0;
  float total = 0.0;
  uint octaveSeed = seed;
  for (int octave = 0; octave < octaves; octave++) {
    addOctave(vec2(offset + top), frequency, float(octave) * SHIFT, weight, octaveSeed);
    total += weight;
    weight *= gain;
    frequency *= lacunarity;
    octaveSeed = heddle_hash(octaveSeed);
  }

  [[unroll]] for (int row = 0; row < ROWS; row++) {
    ivec2 texel = top + ivec2(0, row);
    if (texel.y < size.y) {
      precise vec3 here = ground[row] * (amplitude / total);
#if HAS_COARSE
      here = overCoarse(here, vec2(offset + texel));
#endif
      imageStore(heights, texel, vec4(here.x));
#if HAS_NORMALS
      imageStore(normals, texel, encodeNormal(normalOf(here.yz)));
#endif
    }
  }
}
