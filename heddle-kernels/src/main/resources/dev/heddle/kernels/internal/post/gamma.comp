#version 450

// A power, or sRGB's curve in either direction.

#include "heddle/color.glsl"
#include "pointwise.glslinc"

#ifdef POWER
layout(push_constant) uniform Power {
  float gamma;
};
#endif

vec3 map(vec3 colour, vec2 place) {
#if defined(TO_SRGB)
  return heddle_linear_to_srgb(colour);
#elif defined(FROM_SRGB)
  return heddle_srgb_to_linear(colour);
#else
  return pow(max(colour, 0.0), vec3(1.0 / gamma));
#endif
}
