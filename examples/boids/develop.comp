#version 450
#include "heddle/color.glsl"
#include "heddle/noise.glsl"
#include "sea.glslinc"

// Puts the fish in water with shafts of sunlight and a lamp, as an sRGB picture.
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D fish;
layout(binding = 1, rgba8) writeonly uniform image2D picture;

layout(push_constant) uniform Scene {
  vec3 lamp;
  float time;
};

vec3 shafts(vec3 ray) {
  vec3 right = normalize(cross(SUN, vec3(0.0, 1.0, 0.0)));
  float angle = atan(dot(ray, right), dot(ray, cross(SUN, right)));
  float bands = heddle_gradient_noise(vec2(7.0 * angle, 0.4 * time), 1u);
  bands += 0.5 * heddle_gradient_noise(vec2(23.0 * angle, 0.7 * time), 2u);
  float near = 1.0 - dot(ray, SUN);
  float reach = exp(-8.0 * near) * min(20.0 * near, 1.0);
  return vec3(0.04, 0.26, 0.34) * smoothstep(-0.3, 0.9, bands) * reach;
}

vec3 lampLight(vec3 ray) {
  float miss = length(cross(lamp - EYE, ray));
  return LAMP_LIGHT * (0.16 / (0.004 + miss * miss)) * exp(-0.35 * miss);
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 size = vec2(imageSize(picture));
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  vec2 uv = (vec2(texel) + 0.5) / size;
  vec2 across = (uv - 0.5) * vec2(size.x / size.y, -1.0) * 2.0 * tan(0.5 * FOV);
  vec3 ray = normalize(vec3(across, -1.0) * mat3(view()));

  // One filtered read is the mean of four samples.
  vec4 school = textureLod(fish, uv, 0.0);
  vec3 colour = school.rgb + (1.0 - school.a) * water(ray);
  colour += (1.0 - 0.6 * school.a) * shafts(ray) + lampLight(ray);
  colour *= 1.0 - 0.9 * dot(uv - 0.5, uv - 0.5);
  imageStore(picture, texel, vec4(heddle_linear_to_srgb(1.0 - exp(-1.2 * colour)), 1.0));
}
