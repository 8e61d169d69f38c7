#version 450
// Makes one triangle of the hall a thread. Each part is a square, cut into cells and bent to shape.

#include "scene.glslinc"

layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Mesh { Triangle mesh[]; };
layout(binding = 1) writeonly buffer Surfaces { Surface surfaces[]; };

const uint FLOOR = 0u, VAULT = 1u, RIB = 2u, PIER = 3u, SPANDREL = 4u, REVEAL = 5u, END = 6u,
           CURTAIN = 7u, RAIL = 8u, BALL = 9u, PARTS = 10u;

// For each part: its cells across and along, and its copies.
const uvec3 CUTS[PARTS] = {uvec3(18, 48, 1), uvec3(34, 6, 1), uvec3(34, 12, 7), uvec3(1, 1, 7),
                           uvec3(32, 1, 6), uvec3(34, 1, 6), uvec3(4, 4, 2), uvec3(96, 1, 6),
                           uvec3(8, 6, 1), uvec3(48, 24, 4)};

const float BAY = 3.2;
const vec3 PLASTER = vec3(0.78, 0.75, 0.7);
const vec3 CLOTHS[] = {vec3(0.02, 0.42, 0.5), vec3(0.8, 0.04, 0.03), vec3(0.85, 0.5, 0.04)};
const vec4 BALLS[] = {vec4(-0.9, 0.75, -3.6, 0.75), vec4(1.45, 0.45, -2.6, 0.45),
                      vec4(0.9, 0.6, -7.4, 0.6), vec4(-1.0, 0.9, -11.5, 0.9)};

// An arch of 34 cells: one for each leg, and 32 for the curve. Gives a point and the way out.
vec4 arch(float along, float radius, float legs) {
  float angle = PI * clamp((34.0 * along - 1.0) / 32.0, 0.0, 1.0);
  vec2 outward = vec2(cos(angle), sin(angle));
  return vec4(radius * outward + vec2(0.0, abs(along - 0.5) > 0.49 ? 0.0 : legs), outward);
}

Vertex bend(uint part, uint copy, vec2 at) {
  float start = BAY * (1.0 - float(copy));
  float middle = start - 0.5 * BAY;
  vec4 vault = arch(at.x, 3.0, 4.0);
  vec4 opening = arch(part == REVEAL ? at.x : (1.0 + 32.0 * at.x) / 34.0, 1.1, 2.5);
  if (part == FLOOR) {
    return Vertex(vec3(7.2 * at.x - 3.6, 0.0, BAY - 6.0 * BAY * at.y), vec3(0, 1, 0));
  } else if (part == VAULT) {
    // Its left leg is left to the arcade.
    vault.y = at.x > 0.99 ? 4.0 : vault.y;
    return Vertex(vec3(vault.xy, BAY - 6.0 * BAY * at.y), vec3(-vault.zw, 0.0));
  } else if (part == RIB) {
    vec3 normal = vec3(-sin(PI * at.y) * vault.zw, cos(PI * at.y));
    return Vertex(vec3(vault.xy, start) + 0.26 * normal, normal);
  } else if (part == PIER) {
    return Vertex(vec3(-3.0, 4.0 * at.y, start + at.x - 0.5), vec3(1, 0, 0));
  } else if (part == SPANDREL) {
    return Vertex(vec3(-3.0, mix(opening.y, 4.0, at.y), middle + opening.x), vec3(1, 0, 0));
  } else if (part == REVEAL) {
    return Vertex(vec3(-3.0 - 0.35 * at.y, opening.y, middle + opening.x), vec3(0, -opening.wz));
  } else if (part == END) {
    return Vertex(vec3(6.0 * at.x - 3.0, 7.0 * at.y, copy == 0u ? BAY : -5.0 * BAY),
                  vec3(0.0, 0.0, copy == 0u ? -1.0 : 1.0));
  } else if (part == CURTAIN) {
    float fold = 44.0 * at.x + 1.5 * sin(13.0 * at.x + float(copy));
    float depth = mix(0.09, 0.035, at.y);
    return Vertex(vec3(2.86 + depth * sin(fold), 3.9 * at.y, middle + 2.4 * (at.x - 0.5)),
                  normalize(vec3(-1.0, 0.0, 18.0 * depth * cos(fold))));
  } else if (part == RAIL) {
    vec3 normal = vec3(cos(2.0 * PI * at.x), sin(2.0 * PI * at.x), 0.0);
    return Vertex(vec3(2.85, 3.9, BAY - 6.0 * BAY * at.y) + 0.06 * normal, normal);
  }
  vec3 normal = vec3(sin(PI * at.y) * vec2(cos(2.0 * PI * at.x), sin(2.0 * PI * at.x)),
                     cos(PI * at.y));
  return Vertex(BALLS[copy].xyz + BALLS[copy].w * normal, normal);
}

vec3 paint(uint part, uint copy, uvec2 cell) {
  if (part == FLOOR) {
    bool isCarpet = cell.x >= 7u && cell.x < 11u;
    bool isPale = (cell.x + cell.y) % 2u == 0u;
    return isCarpet ? vec3(0.5, 0.025, 0.02) : isPale ? 0.9 * PLASTER : vec3(0.1, 0.13, 0.16);
  } else if (part == RAIL) {
    return vec3(0.12, 0.07, 0.03);
  }
  return part == CURTAIN ? CLOTHS[(copy + 2u) % 3u] : part == BALL ? vec3(0.88) : PLASTER;
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  uint quad = index / 2u;
  uint part = 0u;
  for (; part < PARTS && quad >= CUTS[part].x * CUTS[part].y * CUTS[part].z; part++) {
    quad -= CUTS[part].x * CUTS[part].y * CUTS[part].z;
  }
  if (part == PARTS) {
    return;  // The rest stay points, which no ray hits.
  }
  uvec2 cells = CUTS[part].xy;
  uvec2 cell = uvec2(quad, quad / cells.x) % cells;
  uint copy = quad / (cells.x * cells.y);
  Vertex corners[3];
  for (uint i = 0u; i < 3u; i++) {
    uvec2 offset = uvec2(i == 1u, i == 2u) ^ (index & 1u);
    corners[i] = bend(part, copy, vec2(cell + offset) / vec2(cells));
  }
  // The bake tells inside from outside by the order of the corners.
  vec3 front = cross(corners[1].position - corners[0].position,
                     corners[2].position - corners[0].position);
  mesh[index].corners = dot(front, corners[0].normal) >= 0.0
                            ? corners
                            : Vertex[](corners[0], corners[2], corners[1]);
  surfaces[index] = Surface(vec4(paint(part, copy, cell), 0.0), vec4(0.0));
}
