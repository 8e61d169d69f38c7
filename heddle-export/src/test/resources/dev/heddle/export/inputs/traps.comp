#version 450
// Meets each of Godot's traps. Its comment has ünicode, and lines that the importer would act on:
/*
#[vertex]
#include "absent.glsl"
VERSION_DEFINES
*/

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const float GAIN = 1.0;

#define FIRST(i) odd[i]

layout(set = 0, binding = 0) readonly buffer Odd { float odd[]; };
layout(set = 0, binding = 1) buffer Sums { uint total; vec3 items[]; } sums;
layout(set = 2, binding = 0) readonly buffer Words { uint words[]; };
layout(set = 2, binding = 0) buffer Pairs { uvec2 pairs[]; };
layout(set = 2, binding = 5) buffer Unused { uint unused[]; };
layout(set = 2, binding = 6) uniform samplerCube unusedCube;
layout(set = 2, binding = 7) buffer Report { float report[]; };

layout(push_constant) uniform Large {
  mat4 first;
  mat2 second;
  float weights[3];
};

void twice(inout float value) { value *= 2.0; }

float hidden(float odd[2]) { return odd[1] + odd.length(); }

#define count 3
#define PUT(place, value) place = value
#define SIZE(array) array.length()
float whole = float(report.length());

float typed(float[2] odd) { return odd[1]; }

void main() {
  int i = int(gl_GlobalInvocationID.x);
  // Reads past both ends give zero, also after writes there.
  sums.items[i] = vec3(odd[i - 1], FIRST(i), odd[i + 1]) * GAIN;
  sums.items[i].z += sums.items[i + 100].x;
  atomicAdd(sums.total, 1u);
  if (i == 0) {
    do {
      atomicAdd(sums.total, 100u);
    } while (false);
    while (true) {
      if (atomicAdd(sums.total, 1000u) > 3000u) {
        break;
      }
    }
    pairs[0].x = words[2] + 7u;
    modf(odd[2], report[0]);
    report[1] = odd.length() + 10 * sums.items.length() + 100 * words.length();
    report[2] = (first * vec4(second * vec2(1, 2), 3, 4)).y + weights[2];
    report[3] = hidden(float[2](5, 6));
    twice(report[3]);
    twice(report[50]);
    report[60] = 9.0;
    PUT(report[80], 8.0);
    for (int odd = 0; odd < count; odd++) report[3] += odd;
    report[3] += odd[odd.length() - 1] + odd[odd.length() + 5] + SIZE(odd) + whole;
    float odd = odd[90] + typed(float[2](1, 2));
    report[4] = report[70] + gl_WorkGroupSize.x + odd;
  }
}
