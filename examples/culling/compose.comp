#version 450

// Lays the rocks over the stars, the planet and the ring's dust, and adds the map.

#include "heddle/color.glsl"
#include "scene.glslinc"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D rocks;
layout(binding = 1, r32ui) readonly uniform uimage2D map;
layout(binding = 2) readonly buffer View { Camera camera; };
layout(binding = 3, rgba8) writeonly uniform image2D picture;

vec3 stars(vec3 ray) {
  vec3 at = 150.0 * ray;
  vec4 own = unpackUnorm4x8(heddle_hash(uvec3(ivec3(floor(at)))));
  float star = pow(own.w, 50.0) * exp(-45.0 * pow(distance(fract(at), 0.3 + 0.4 * own.xyz), 2.0));
  float haze = 0.5 + heddle_fractal_noise(HEDDLE_NOISE_VALUE, 3.0 * ray, 4u, 3, 2.3, 0.6);
  return vec3(0.001, 0.002, 0.006) + haze * haze * vec3(0.003, 0.006, 0.016) +
         0.9 * star * mix(vec3(1, 0.7, 0.5), vec3(0.6, 0.8, 1), own.x);
}

vec3 planet(vec3 at, vec3 ray) {
  vec3 normal = normalize(at);
  vec3 drawnOut = normal * vec3(5, 13, 5);
  float swirl = heddle_fractal_noise(HEDDLE_NOISE_GRADIENT, drawnOut, 2u, 4, 2.1, 0.6);
  vec2 latitude = vec2(9.0 * normal.y + 0.55 * swirl, 0.5);
  float band = 0.5 + 0.9 * heddle_fractal_noise(HEDDLE_NOISE_VALUE, latitude, 8u, 4, 2.4, 0.6);
  vec3 albedo = mix(vec3(0.01, 0.06, 0.14), vec3(0.05, 0.22, 0.3), smoothstep(0.0, 0.55, band));
  albedo = mix(albedo, vec3(0.5, 0.55, 0.5), smoothstep(0.45, 1.1, band));
  float shadow = at.y < 0.0 ? ringAt(length((at - SUN * at.y / SUN.y).xz)) : 0.0;
  float sun = dot(normal, SUN), rim = pow(1.0 - abs(dot(normal, ray)), 3.0);
  return albedo * (SUNLIGHT * smoothstep(-0.08, 1.1, sun) * (1.0 - 0.9 * shadow) + 0.012) +
         vec3(0.2, 0.55, 1.1) * rim * smoothstep(-0.3, 0.6, sun);
}

vec3 backdrop(vec3 eye, vec3 ray, float pixel) {
  float nearest = -dot(eye, ray);
  vec3 passing = eye + ray * max(nearest, 0.0);
  float height = length(passing) - PLANET, clear = clearOfPlanet(eye, ray, pixel * length(eye));
  float toPlanet = nearest - sqrt(max(PLANET * PLANET - dot(passing, passing), 0.0));
  vec3 light = vec3(0);
  if (clear > 0.0) {
    float lit = smoothstep(-0.3, 0.6, dot(normalize(passing), SUN));
    light = clear * (stars(ray) + vec3(0.15, 0.45, 1) * lit * exp(-1.3 * max(height, 0.0)));
  }
  if (clear < 1.0) {
    light += (1.0 - clear) * planet(eye + toPlanet * ray, ray);
  }
  float toRing = -eye.y / min(ray.y, -1e-6);
  vec3 at = eye + toRing * ray;
  // Near the camera, the dust gives way to the rocks that it stands for.
  float dust = ringAt(length(at.xz)) * mix(0.01, 1.0, smoothstep(12.0, 70.0, toRing));
  vec3 glow = vec3(0.3, 0.22, 0.15) * (SUNLIGHT * clearOfPlanet(at, SUN, 1.5) + 0.03);
  return mix(light, glow, dust * (toRing < toPlanet ? 1.0 : clear));
}

vec3 withMap(vec3 colour, ivec2 texel) {
  vec2 at = 2.0 * (vec2(texel) + 0.5) / vec2(imageSize(map)) - 1.0;
  float within = 1.0 - smoothstep(0.985, 1.0, length(at));
  uint mark = within > 0.0 ? imageLoad(map, texel).r : 0u;
  float ring = ringAt(length(camera.mapCentre + MAP_REACH * vec2(at.y, -at.x)));
  vec3 plain = vec3(0.003 + 0.025 * ring + 0.2 * smoothstep(0.97, 0.99, length(at)));
  return mix(colour, mark > 0u ? LEVEL_COLOURS[4u - mark] : plain, within);
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(picture);
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  vec2 place = (vec2(texel) + 0.5) / vec2(size);
  vec4 far = camera.toWorld * vec4(2.0 * place - 1.0, 0.99, 1);
  vec3 ray = normalize(far.xyz / far.w - camera.eye);
  vec4 front = textureLod(rocks, place, 0.0);
  vec3 light = front.rgb + (1.0 - front.a) * backdrop(camera.eye, ray, 0.7 / float(size.y));
  vec3 colour = withMap(1.0 - exp(-1.2 * light), texel - ivec2(size.x - imageSize(map).x - 20, 20));
  imageStore(picture, texel, vec4(heddle_linear_to_srgb(colour), 1));
}
