#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) writeonly uniform image2D picture;
layout(binding = 1) readonly buffer Numbers { int numbers[]; };
layout(push_constant) uniform Params { vec3 mouse; float level; vec2 drag; int frame; };

void main() {
  ivec2 p = ivec2(gl_GlobalInvocationID.xy);
  vec4 colour = vec4(level, p.x / 16.0, p.y / 8.0, frame + 0 * numbers[0]);
  if (p.y == 7 && p.x < 3) {
    colour.g = uintBitsToFloat(uvec3(0x7fc00000u, 0x7f800000u, 0xff800000u)[p.x]);
  }
  imageStore(picture, p, p == ivec2(15, 7) ? vec4(drag, mouse.xz) : colour);
}
