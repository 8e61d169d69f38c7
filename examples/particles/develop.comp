#version 450
#include "heddle/color.glsl"
#include "heddle/noise.glsl"
#include "heddle/transform.glsl"

// Puts the particles over night and wet flagstones, and turns their light into an sRGB picture.
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D light;
layout(binding = 1) uniform sampler2D mirrored;
layout(binding = 2) uniform sampler2D smoke;
layout(binding = 3) uniform sampler2D glow;
layout(binding = 4, rgba8) writeonly uniform image2D picture;

layout(push_constant) uniform Scene {
  vec3 eye;
  float fov;
  vec3 lookAt;
  float count;
  float exposure;
};

const vec3 HAZE = vec3(0.006, 0.011, 0.026);

// More particles give a finer picture, and not a brighter one.
vec3 particles(sampler2D layer, vec2 uv, float level) {
  return textureLod(layer, uv, level).rgb * 24000.0 / count;
}

vec3 ground(vec3 ray, vec2 uv) {
  float away = -eye.y / ray.y;
  vec2 p = eye.xz + away * ray.xz;
  vec2 slope;
  float bumps = heddle_gradient_noise(7.0 * p, 1u, slope);
  float dry = smoothstep(-0.1, 0.35, heddle_gradient_noise(0.7 * p, 2u) + 0.2 * bumps);
  vec2 edge = 0.5 - abs(fract(0.9 * p) - 0.5);
  float stone = smoothstep(0.0, 0.008 * away, min(2.5 * edge.x, edge.y));
  stone = mix(stone, 1.0, 0.3 + 0.7 * smoothstep(4.0, 11.0, away));

  vec2 bent = vec2(uv.x, 1.0 - uv.y) + slope * vec2(0.0007, 0.003) * (0.6 + 2.0 * dry);
  vec3 reflected = particles(mirrored, bent, 2.2 * dry) * mix(0.5, 0.16, dry);
  float matte = 0.4 + dry * (0.6 + 0.4 * slope.y);
  vec3 lit = vec3(0.2, 0.055, 0.012) * matte / (1.0 + 0.3 * dot(p, p));
  return mix(HAZE, stone * (reflected + lit + 0.3 * HAZE), exp(-0.0006 * away * away));
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 size = vec2(imageSize(picture));
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  vec2 uv = (vec2(texel) + 0.5) / size;
  vec2 across = (uv - 0.5) * vec2(size.x / size.y, -1.0) * 2.0 * tan(0.5 * radians(fov));
  vec3 ray = normalize(vec3(across, -1.0) * mat3(heddle_look_at(eye, lookAt, vec3(0, 1, 0))));

  vec3 colour = ray.y < -1e-3 ? ground(ray, uv) : HAZE * exp(-4.0 * ray.y);
  vec4 puffs = textureLod(smoke, uv, 0.0);
  colour = colour * (1.0 - puffs.a) + puffs.rgb;
  colour += particles(light, uv, 0.0) + 0.12 * textureLod(glow, uv, 0.0).rgb;
  colour *= exposure * (1.0 - dot(uv - 0.5, uv - 0.5));
  imageStore(picture, texel, vec4(heddle_linear_to_srgb(1.0 - exp(-colour)), 1.0));
}
