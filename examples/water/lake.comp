#version 450
#extension GL_EXT_control_flow_attributes : require

// Looks across the water, which mirrors the shore by Fresnel's share.

#include "shore.glslinc"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D normals;
layout(binding = 1) uniform sampler2D shore;
layout(binding = 2, rgba16f) writeonly uniform image2D light;

const float EYE_HEIGHT = 125.0; // in texels of the water
const vec3 DEEP = vec3(0.001, 0.012, 0.02);

vec3 look(vec2 place) {
  vec3 ray = normalize(vec3(place.x, -0.23 - 0.97 * place.y, 1.0 - 0.23 * place.y));
  float share = 1.0;
  if (ray.y < 0.0) {
    float range = EYE_HEIGHT / max(-ray.y, 1e-4);
    // The square is turned, so that its copies do not line up with the view.
    vec2 spot = mat2(0.87, 0.5, -0.5, 0.87) * ray.xz * range;
    vec3 normal = textureLod(normals, spot / vec2(textureSize(normals, 0)), 0.0).xyz;
    // Far away, rings are finer than a pixel and the water looks smooth.
    normal.xz = normal.xz * mat2(0.87, 0.5, -0.5, 0.87) / (1.0 + range * range / 1.6e5);
    normal = normalize(normal);
    float grazing = 1.0 - abs(dot(ray, normal));
    share = 0.16 + 0.84 * grazing * grazing * grazing;
    ray = reflect(ray, normal);
  }
  return mix(DEEP, textureLod(shore, shorePlace(ray), 0.0).rgb, share);
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 size = vec2(imageSize(light));
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  // Rings are crowded from top to bottom, so that is how the samples are spread.
  vec3 sum = vec3(0.0);
  [[unroll]] for (int i = 0; i < 3; i++) {
    vec2 within = (vec2((i + 1) % 3, i) + 0.5) / 3.0;
    sum += look((vec2(texel) + within - 0.5 * size) / size.y) / 3.0;
  }
  imageStore(light, texel, vec4(sum, 1.0));
}
