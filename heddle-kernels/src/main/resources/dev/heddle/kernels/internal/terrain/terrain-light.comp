#version 450

// Finds the horizon towards the sun and all around, and from it the shares of the sun (red) and of
// the sky (green) that the ground sees. The corner texels of both maps lie at the same places.

#include "../direction.glslinc"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D heights;
layout(binding = 1, FORMAT) writeonly uniform image2D light;

layout(push_constant) uniform Light {
  vec3 sun;
  float spacing;
  float softness; // the sun's radius, in degrees
};

const int SKY_DIRECTIONS = 8;

// It stays within the outer texels, for the sampler may repeat.
float heightAt(vec2 place) {
  vec2 size = vec2(textureSize(heights, 0));
  return textureLod(heights, clamp(place + 0.5, vec2(0.5), size - 0.5) / size, 0.0).r;
}

// The angle of the highest ground in a direction, or 0. Each step is longer than the last.
float horizon(vec2 place, vec2 direction, float growth) {
  vec2 last = vec2(textureSize(heights, 0) - 1);
  float here = heightAt(place);
  float steepest = 0.0;
  for (float run = 1.0; ; run = max(run + 1.0, run * growth)) {
    vec2 there = place + run * direction;
    if (any(greaterThan(abs(there - 0.5 * last), 0.5 * last + 0.5))) {
      return atan(steepest / spacing);
    }
    steepest = max(steepest, (heightAt(there) - here) / run);
  }
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(light);
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  vec2 place = vec2(texel) * vec2(textureSize(heights, 0) - 1) / vec2(max(size - 1, 1));

  vec3 towards = unitOr(sun, vec3(0.0, 1.0, 0.0));
  vec2 bearing = unitOr(vec3(towards.xz, 0.0), vec3(1.0, 0.0, 0.0)).xy;
  float clearance = atan(towards.y, length(towards.xz)) - horizon(place, bearing, 1.06);

  // Level ground gets the share cos^2 of the light from a slice of sky above that angle.
  float sky = 0.0;
  for (int i = 0; i < SKY_DIRECTIONS; i++) {
    float turn = 6.28318531 * (float(i) + 0.5) / float(SKY_DIRECTIONS);
    float open = cos(horizon(place, vec2(cos(turn), sin(turn)), 2.0));
    sky += open * open / float(SKY_DIRECTIONS);
  }
  float sunlit = smoothstep(-softness, softness, degrees(clearance));
  imageStore(light, texel, vec4(sunlit, sky, 0.0, 1.0));
}
