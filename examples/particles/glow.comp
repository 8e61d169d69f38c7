#version 450

// Spreads light as a lens would, by adding ever coarser copies of it.
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D light;
layout(binding = 1, rgba16f) writeonly uniform image2D glow;

layout(push_constant) uniform Supply {
  float count;
};

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 size = vec2(imageSize(glow));
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  float finest = log2(float(textureSize(light, 0).y) / size.y);
  vec3 sum = vec3(0.0);
  for (int level = 0; level < 5; level++) {
    // A ring of samples hides the squares of the level's texels.
    for (int i = 0; i < 6; i++) {
      float angle = radians(60.0 * i + 30.0 * level);
      vec2 offset = 0.8 * exp2(level) * vec2(cos(angle), sin(angle));
      sum += textureLod(light, (vec2(texel) + 0.5 + offset) / size, finest + level).rgb;
    }
  }
  imageStore(glow, texel, vec4(sum / 30.0 * 24000.0 / count, 1.0));
}
