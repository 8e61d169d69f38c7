#version 450
// The texels that RandomImage.java describes.

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, FORMAT) writeonly uniform image2D target;
layout(push_constant) uniform Constants { uint first; };

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(target);
  if (all(lessThan(texel, size))) {
    uvec4 words = first + 4u * uint(texel.y * size.x + texel.x) + uvec4(0, 1, 2, 3);
    words = words * 0x9e3779b9u + 1u;
    words = (words ^ words >> 16) * 0x7feb352du;
    words = (words ^ words >> 15) * 0x846ca68bu;
    imageStore(target, texel, vec4(words >> 21) / 1024.0 - 1.0);
  }
}
