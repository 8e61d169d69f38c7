#version 450

// Lays the island over an evening sky and a sea of clouds.

#include "heddle/color.glsl"
#include "scene.glslinc"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D island;
layout(binding = 1, rgba8) writeonly uniform image2D picture;

layout(push_constant) uniform View { float time; };

vec3 sky(vec3 ray) {
  // From this height, the horizon lies well below the level.
  float rise = ray.y + 0.2, sunward = smoothstep(-0.75, 0.1, dot(ray, SUN));
  vec3 haze = mix(vec3(0.75, 0.42, 0.42), vec3(1.9, 1.05, 0.5), sunward);
  if (rise >= 0.0) {
    vec3 zenith = mix(vec3(0.015, 0.06, 0.22), vec3(0.08, 0.22, 0.48), sunward);
    return mix(zenith, haze, exp(-14.0 * rise));
  }
  vec2 at = 0.42 * ray.xz / (0.03 - rise) + 0.1 * time, slope;
  float height = heddle_fractal_noise(HEDDLE_NOISE_GRADIENT, at, 7u, 5, 2.1, 0.4, slope);
  float lit = smoothstep(-0.7, 0.9, 1.7 * height - 0.45 * dot(slope, SUN.xz));
  vec3 cloud = mix(vec3(0.04, 0.06, 0.19), vec3(0.85, 0.5, 0.42), lit * lit);
  return mix(cloud, haze, exp(13.0 * rise));
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 size = vec2(imageSize(picture)), place = (vec2(texel) + 0.5) / size;
  if (any(greaterThan(place, vec2(1)))) {
    return;
  }
  vec2 across = (2.0 * place - 1.0) * vec2(size.x / size.y, -1) * tan(0.5 * FIELD_OF_VIEW);
  vec3 ray = normalize(vec3(across, -1) * mat3(viewAt(time)));
  vec4 front = textureLod(island, place, 0.0);
  vec3 light = front.rgb + (1.0 - front.a) * sky(ray);
  imageStore(picture, texel, vec4(heddle_linear_to_srgb(1.0 - exp(-1.15 * light)), 1));
}
