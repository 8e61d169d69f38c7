#version 450

// Hills with caves and overhangs, closed by an empty border.

#include "heddle/noise.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;

layout(binding = 0, r32f) writeonly uniform image3D density;
layout(binding = 1, r8ui) writeonly uniform uimage3D materials;

void main() {
  ivec3 texel = ivec3(gl_GlobalInvocationID), size = imageSize(density);
  if (all(lessThan(texel, size))) {
    vec3 p = vec3(texel) / vec3(size);
    float noise = heddle_fractal_noise(HEDDLE_NOISE_GRADIENT, 7.0 * p, 1u, 4, 2.0, 0.5);
    bool isBorder = any(equal(texel, ivec3(0))) || any(equal(texel, size - 1));
    imageStore(density, texel, vec4(isBorder ? -1.0 : noise + 0.6 * (0.5 - p.y)));
    imageStore(materials, texel, uvec4(4.0 * p.y));
  }
}
