#version 450
// The floor of a filter: one read and one write of a picture. A thread has four loads in flight.

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba16f) writeonly uniform image2D target;

void main() {
  ivec2 size = imageSize(target);
  ivec2 first = ivec2(gl_WorkGroupID.xy * uvec2(16, 32) + gl_LocalInvocationID.xy);
  vec4 texels[4];
  for (int i = 0; i < 4; i++) {
    texels[i] = texelFetch(source, min(first + ivec2(0, 8 * i), size - 1), 0);
  }
  for (int i = 0; i < 4; i++) {
    if (all(lessThan(first + ivec2(0, 8 * i), size))) {
      imageStore(target, first + ivec2(0, 8 * i), texels[i]);
    }
  }
}
