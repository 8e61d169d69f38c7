#version 450
// The floor of a height map with normals: one write of each.

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, r32f) writeonly uniform image2D height;
layout(binding = 1, rgba16f) writeonly uniform image2D normals;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  imageStore(height, texel, vec4(texel.x + texel.y));
  imageStore(normals, texel, vec4(texel, texel));
}
