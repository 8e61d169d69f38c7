// A height map as a grid of `cells` squared quads, one strip an instance. The normal map gives the
// detail that lies between the vertices.

#[vertex]
#version 450
#include "view.glslinc"

layout(binding = 0) uniform sampler2D heights;

layout(location = 0) out vec3 sight; // from the eye
layout(location = 1) out vec2 share; // from 0 at the first texel to 1 at the last

void main() {
  vec2 size = vec2(textureSize(heights, 0));
  ivec2 vertex = ivec2(gl_VertexIndex >> 1, gl_InstanceIndex + (gl_VertexIndex & 1));
  // A division need not give exactly 1, and the next patch starts exactly there.
  share = mix(vec2(vertex) / float(cells), vec2(1.0), equal(vertex, ivec2(cells)));
  vec2 texel = share * (size - 1.0);
  vec2 place = (vec2(offset) + texel) * spacing;
  sight = vec3(place.x, textureLod(heights, (texel + 0.5) / size, 0.0).r, place.y) - eye;

  // The depth is that of heddle_perspective.
  vec3 seen = sight * cameraAxes();
  float depth = near == far ? 0.0 : (seen.z + near) * far / (near - far);
  gl_Position = vec4(seen.xy / halfView(), depth, -seen.z);
}

#[fragment]
#version 450
#include "normal.glslinc"
#include "view.glslinc"

layout(binding = 1) uniform sampler2D normals;
#if HAS_LIGHT
layout(binding = 2) uniform sampler2D light;
#endif

layout(location = 0) in vec3 sight;
layout(location = 1) in vec2 share;
layout(location = 0) out vec4 colour;

const vec3 GRASS = vec3(0.035, 0.07, 0.022);
const vec3 ROCK = vec3(0.1, 0.085, 0.078);
const vec3 SNOW = vec3(0.85, 0.87, 0.9);
const vec3 SKYLIGHT = vec3(0.22, 0.36, 0.68);

vec2 placeIn(ivec2 size) {
  return (share * vec2(size - 1) + 0.5) / vec2(size);
}

// Neither grass nor snow holds on to steep ground, though snow does better the higher it lies.
vec3 albedo(float height, vec3 normal) {
  float band = max(abs(snowLine - treeLine), 1e-6);
  float grass = smoothstep(0.55, 0.75, normal.y - max((height - treeLine) / band + 0.3, 0.0));
  float snow = smoothstep(0.72, 0.84, normal.y + min(0.2 * (height - snowLine) / band, 0.2));
  return mix(mix(ROCK, GRASS, grass), SNOW, snow);
}

void main() {
  vec3 normal = unitOr(decodeNormal(texture(normals, placeIn(textureSize(normals, 0)))), UP);
#if HAS_LIGHT
  vec2 open = textureLod(light, placeIn(textureSize(light, 0)), 0.0).rg;
#else
  vec2 open = vec2(1.0);
#endif
  // The sky is brighter on the sun's side, which gives ground in shadow its relief.
  float facing = dot(normal, towardsSun());
  vec3 lit = open.x * max(facing, 0.0) * sunlight()
      + open.y * (0.6 + 0.4 * normal.y) * (1.0 + 0.7 * facing) * SKYLIGHT;
  float range = length(sight);
  vec3 ground = albedo(eye.y + sight.y, normal) * lit;
  colour = vec4(throughAir(ground, sight / range, range, range), 1.0);
}
