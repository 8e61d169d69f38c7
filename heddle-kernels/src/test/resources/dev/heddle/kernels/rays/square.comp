#version 450
// Makes the unit square, with padding in both buffers.

layout(local_size_x = 4) in;

struct Vertex {
  vec3 position;
  uint material;
  vec3 normal;
};

layout(binding = 0) writeonly buffer Vertices { Vertex vertices[]; };
layout(binding = 1) writeonly buffer Indices { uvec3 indices[]; };

void main() {
  uint at = gl_GlobalInvocationID.x;
  vertices[at] = Vertex(vec3(at % 2u, at / 2u, 0.0), 7u, vec3(0.0, 0.0, 1.0));
  if (at < 2u) {
    indices[at] = at + uvec3(0, 1, 2);
  }
}
