#version 450
// Makes a lumpy ring of 2n by n quads, and the rays of a camera that is close to it.

layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Vertices { float vertices[]; };
layout(binding = 1) writeonly buffer Indices { uint indices[]; };
layout(binding = 2) writeonly buffer Rays { vec4 rays[]; };

layout(push_constant) uniform Constants {
  uint n;
  uint width;
  uint height;
};

uint vertexAt(uvec2 cell) {
  return cell.y % n * 2u * n + cell.x % (2u * n);
}

void main() {
  uint at = gl_GlobalInvocationID.x;
  if (at < 2u * n * n) {
    uvec2 cell = uvec2(at % (2u * n), at / (2u * n));
    vec2 angle = 6.2831853 * vec2(cell) / vec2(2u * n, n);
    float radius = 0.6 + 0.1 * sin(9.0 * angle.x) * sin(7.0 * angle.y)
                   + 0.015 * sin(61.0 * angle.x) * sin(43.0 * angle.y);
    vec2 ring = (1.0 + radius * cos(angle.y)) * vec2(cos(angle.x), sin(angle.x));
    vec3 position = vec3(ring.x, radius * sin(angle.y), ring.y);
    for (uint i = 0u; i < 3u; i++) {
      uvec2 offset = uvec2(i == 1u, i == 2u);
      vertices[3u * at + i] = position[i];
      indices[6u * at + i] = vertexAt(cell + offset);
      indices[6u * at + 3u + i] = vertexAt(cell + 1u - offset);
    }
  }
  if (at < width * height) {
    vec2 film = (vec2(at % width, at / width) + 0.5 - 0.5 * vec2(width, height)) / float(height);
    vec3 direction = vec3(0.0, -0.6, -0.8) + 0.5 * vec3(film.x, -0.8 * film.y, 0.6 * film.y);
    rays[2u * at] = vec4(0.0, 2.4, 3.2, 0.0);
    rays[2u * at + 1u] = vec4(normalize(direction), 100.0);
  }
}
