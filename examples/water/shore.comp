#version 450

// What the lake mirrors: a low sun, clouds, and three ranges of hills.

#include "heddle/noise.glsl"
#include "shore.glslinc"

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, rgba16f) writeonly uniform image2D shore;

const vec2 SUN = vec2(0.2, 0.075);

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(shore);
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  vec2 angles = shoreAngles((vec2(texel) + 0.5) / vec2(size));
  float apart = distance(angles, SUN);
  vec3 sky = vec3(0.015, 0.075, 0.17)
      + vec3(0.3, 0.08, 0.14) * exp(-4.0 * angles.y - apart)
      + vec3(1.5, 0.42, 0.04) * exp(-7.0 * angles.y - 2.2 * apart)
      + vec3(3.0, 1.6, 0.5) * exp(-22.0 * apart);

  vec2 overhead = vec2(0.66 * angles.x, 1.5) / (angles.y + 0.12);
  float cloud = heddle_fractal_noise(HEDDLE_NOISE_GRADIENT, overhead, 4u, 5, 2.1, 0.55);
  vec3 lit = vec3(0.05, 0.06, 0.12) + vec3(2.2, 0.7, 0.3) * exp(-3.2 * apart);
  sky = mix(sky, lit, 0.8 * smoothstep(0.0, 0.4, cloud));
  sky += vec3(30.0, 18.0, 7.0) * (1.0 - smoothstep(0.013, 0.016, apart));

  vec3 haze = vec3(0.07, 0.06, 0.13) + vec3(1.1, 0.3, 0.06) * exp(-5.0 * apart);
  for (int range = 0; range < 3; range++) {
    float near = float(range) / 2.0;
    vec2 along = vec2(angles.x * (4.0 + 3.0 * near), 0.37);
    float crest = heddle_fractal_noise(HEDDLE_NOISE_RIDGED, along, uint(range), 7, 2.1, 0.48);
    float top = crest * (0.085 - 0.075 * near + (0.13 + 0.02 * near) * abs(angles.x - SUN.x));
    vec3 hill = haze * mix(0.55, 0.04, sqrt(near)) * (1.0 + 0.8 * exp(-60.0 * angles.y));
    sky = mix(hill, sky, smoothstep(-0.001, 0.001, angles.y - top));
  }
  imageStore(shore, texel, vec4(sky, 1.0));
}
