#version 450

// Sobel's operator, scaled so that a step from 0 to 1 along an axis has the magnitude 1.

#include "heddle/color.glsl"
#include "source.glslinc"

layout(local_size_x = 16, local_size_y = 8) in;

layout(push_constant) uniform Edges {
  vec3 ink;
  float strength;
  float threshold;
};

float brightness(vec4 colour) {
#if COLOURED
  return heddle_luminance(colour.rgb);
#else
  return colour.r;
#endif
}

vec3 rowAt(ivec2 texel, vec2 texelSize) {
  return vec3(
      brightness(sourceAt(texel - ivec2(1, 0), texelSize)),
      brightness(sourceAt(texel, texelSize)),
      brightness(sourceAt(texel + ivec2(1, 0), texelSize)));
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(target);
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  vec2 texelSize = 1.0 / vec2(size);
  vec3 above = rowAt(texel - ivec2(0, 1), texelSize);
  vec3 below = rowAt(texel + ivec2(0, 1), texelSize);
  vec3 columns = above + 2.0 * rowAt(texel, texelSize) + below;
  vec2 gradient = 0.25 * vec2(columns.z - columns.x, dot(below - above, vec3(1.0, 2.0, 1.0)));
  float edge = strength * max(length(gradient) - threshold, 0.0);

#if defined(GRADIENT) && UNSIGNED
  imageStore(target, texel, vec4(0.5 + 0.5 * strength * gradient, edge, 1.0));
#elif defined(GRADIENT)
  imageStore(target, texel, vec4(strength * gradient, edge, 1.0));
#elif defined(OUTLINE)
  vec4 colour = sourceAt(texel, texelSize);
  imageStore(target, texel, vec4(mix(colour.rgb, ink, min(edge, 1.0)), colour.a));
#else
  imageStore(target, texel, vec4(vec3(edge), 1.0));
#endif
}
