#version 450
// Follows each pixel's path on from its first hit, and develops the mean of the frames so far.

#define HEDDLE_RAYS_BINDING 0
#include "heddle/color.glsl"
#include "heddle/rays.glsl"
#include "scene.glslinc"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 2) readonly buffer Mesh { Triangle mesh[]; };
layout(binding = 3) readonly buffer Rays { HeddleRay rays[]; };
layout(binding = 4) readonly buffer Hits { HeddleHit hits[]; };
layout(binding = 5, rgba32f) uniform image2D light;
layout(binding = 6, rgba8) writeonly uniform image2D picture;

layout(push_constant) uniform Constants {
  uint frame;
};

const uint BOUNCES = 2u;
const vec3 LAMP = normalize(vec3(-0.36, 0.72, 0.62));
const vec3 LAMP_LIGHT = vec3(2.3, 1.95, 1.5);

// For each strand and the floor: a colour, and 1 for a metal or 0 for a varnished paint.
const vec4 MATERIALS[] = {vec4(1.0, 0.68, 0.26, 1), vec4(0.85, 0.8, 0.7, 0),
                          vec4(0.62, 0.03, 0.02, 0), vec4(1.0, 0.68, 0.26, 1),
                          vec4(0.85, 0.8, 0.7, 0), vec4(0.008, 0.04, 0.07, 0)};

// A studio with a lamp and a soft box. A matt surface gets the lamp through its shadow ray, and the
// box spread wide, so neither makes specks.
vec3 surroundings(vec3 direction, bool isSharp) {
  float box = dot(direction, vec3(0.7, 0.68, -0.2));
  vec3 fill = vec3(0.11, 0.14, 0.2) * (0.55 + 0.45 * direction.y)
              + vec3(1.5, 1.6, 1.8) * (isSharp ? smoothstep(0.72, 0.9, box) : 0.1 + 0.1 * box);
  return fill + 3.5 * float(isSharp) * LAMP_LIGHT * smoothstep(0.88, 0.95, dot(direction, LAMP));
}

vec3 follow(uvec2 pixel, HeddleRay ray, HeddleHit hit) {
  vec3 sum = vec3(0.0);
  vec3 share = vec3(1.0);
  bool isSharp = true;
  for (uint bounce = 0u; hit.index != HEDDLE_MISS; bounce++) {
    Vertex[3] corners = mesh[hit.index].corners;
    vec3 normal = normalize(mat3(corners[0].normal, corners[1].normal, corners[2].normal)
                            * vec3(1.0 - hit.weights.x - hit.weights.y, hit.weights));
    vec3 point = heddle_ray_offset(ray.origin + hit.t * ray.direction, normal, ray.origin);
    vec4 material = MATERIALS[corners[0].material];
    bool isFloor = corners[0].material == FLOOR;
    vec3 colour = material.rgb * (isFloor ? 0.05 + 1.6 * exp(-dot(point, point) / 11.0) : 1.0);
    float grazing = pow(1.0 - min(abs(dot(normal, ray.direction)), 0.999), 5.0);
    float varnish = mix(0.05, 1.0, grazing);
    vec3 gloss = mix(vec3(varnish), mix(colour, vec3(1.0), grazing), material.a);
    vec3 matt = colour * (1.0 - varnish) * (1.0 - 0.85 * material.a);

    vec3 toLamp = axesAround(LAMP) * vec3(0.13 * inDisc(spread(pixel, frame, 2u + 3u * bounce)), 1);
    if (dot(normal, toLamp) > 0.0 && !heddle_any_hit(HeddleRay(point, 0.0, toLamp, 1e3))) {
      sum += share * matt * LAMP_LIGHT * dot(normal, toLamp);
    }
    if (bounce == BOUNCES) {
      return sum + share * colour * 0.1;
    }

    float odds = material.a > 0.0 ? 1.0 : isFloor ? 0.5 : 0.25;
    bool isGloss = spread(pixel, frame, 3u + 3u * bounce).x < odds;
    share *= isGloss ? gloss / odds : matt / (1.0 - odds);
    vec2 disc = inDisc(spread(pixel, frame, 4u + 3u * bounce));
    vec3 direction = isGloss ? axesAround(reflect(ray.direction, normal)) * vec3(0.05 * disc, 1.0)
                             : axesAround(normal) * vec3(disc, sqrt(max(1.0 - dot(disc, disc), 0)));
    ray = HeddleRay(point, 0.0, normalize(direction), 1e3);
    hit = heddle_closest_hit(ray);
    isSharp = isSharp && isGloss;
  }
  return sum + share * surroundings(ray.direction, isSharp);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(light);
  if (all(lessThan(pixel, size))) {
    int at = pixel.y * size.x + pixel.x;
    vec3 found = min(follow(uvec2(pixel), rays[at], hits[at]), 4.0);
    vec3 mean = mix(imageLoad(light, pixel).rgb, found, 1.0 / float(frame + 1u));
    imageStore(light, pixel, vec4(mean, 1.0));
    imageStore(picture, pixel, vec4(heddle_linear_to_srgb(1.0 - exp(-1.3 * mean)), 1.0));
  }
}
