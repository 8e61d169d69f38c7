#version 450

// Moves linear colours towards the grey of the same luminance.

#include "heddle/color.glsl"
#include "pointwise.glslinc"

layout(push_constant) uniform Grey {
  float amount;
};

vec3 map(vec3 colour, vec2 place) {
  return mix(colour, vec3(heddle_luminance(colour)), amount);
}
