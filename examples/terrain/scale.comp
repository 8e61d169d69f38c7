#version 450

// Brings the canvas to the picture's size, as the mean of what each pixel covers.

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D film;
layout(binding = 1, rgba8) writeonly uniform image2D picture;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(picture);
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  ivec2 taps = (textureSize(film, 0) + size - 1) / size;
  vec4 sum = vec4(0.0);
  for (int y = 0; y < taps.y; y++) {
    for (int x = 0; x < taps.x; x++) {
      sum += textureLod(film, (vec2(texel) + (vec2(x, y) + 0.5) / vec2(taps)) / vec2(size), 0.0);
    }
  }
  imageStore(picture, texel, sum / float(taps.x * taps.y));
}
