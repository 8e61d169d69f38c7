// Draws the indexed mesh.

#[vertex]
#version 450

#include "scene.glslinc"

layout(binding = 0) readonly buffer Vertices { Vertex vertices[]; };
layout(binding = 1) readonly buffer Indices { uint indices[]; };
layout(binding = 2) readonly buffer Lights { vec3 lights[]; };

layout(push_constant) uniform View {
  vec3 cells;
  float time;
  vec2 size;
};

layout(location = 0) out vec3 light;

void main() {
  uint vertex = indices[gl_VertexIndex];
  vec4 seen = viewAt(time) * vec4(worldAt(vertices[vertex].position, cells), 1);
  gl_Position = heddle_perspective(FIELD_OF_VIEW, size.x / size.y, 0.5, 10.0) * seen;
  light = lights[vertex];
}

#[fragment]
#version 450

layout(location = 0) in vec3 light;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(light, 1); }
