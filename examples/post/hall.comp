#version 450

// Something to filter: mirror balls on wet tiles under rings of neon, in unbounded light.

#include "heddle/random.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba16f) writeonly uniform image2D light;

const int RINGS = 10;
const int BALLS = 5;
const int SAMPLES = 3; // along each side of a pixel
const float RING_RADIUS = 2.7;
const float FAR = 1e3;

// Each rests on the floor: x, z and the radius.
const vec3 BALL[BALLS] = vec3[](
    vec3(0.55, 1.2, 0.95), vec3(-1.2, 0.3, 0.42), vec3(2.65, -0.9, 0.55), vec3(-2.75, -0.9, 0.6),
    vec3(1.15, -1.6, 0.24));

vec3 ringCentre(int i) {
  return vec3(0.3, 1.0, -2.4 + 1.7 * float(i));
}

vec3 ringColour(int i) {
  return i % 3 == 2 ? vec3(1.0, 0.05, 0.3)
      : i % 3 == 0 ? vec3(0.03, 0.45, 1.0) : vec3(1.0, 0.33, 0.04);
}

// The tubes that a ray crosses within a range, and the air that they light.
vec3 neon(vec3 from, vec3 ray, float range) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < RINGS; i++) {
    float t = (ringCentre(i).z - from.z) / ray.z;
    if (t > 0.0 && t < FAR) {
      float off = abs(distance(from + t * ray, ringCentre(i)) - RING_RADIUS);
      float tube = t < range ? 9.0 * exp(-off * off / 9e-4) : 0.0;
      float air = 0.05 / (1.0 + 9.0 * off * off) * smoothstep(-1.5, 1.5, range - t);
      sum += ringColour(i) * (tube + air) * exp(-0.04 * t);
    }
  }
  return sum;
}

// What the rings' feet throw on the floor.
vec3 floorLight(vec3 place) {
  vec3 sum = vec3(0.01, 0.012, 0.03);
  for (int i = 0; i < RINGS; i++) {
    vec3 offset = place - ringCentre(i);
    vec2 gap = vec2(length(offset.xy) - RING_RADIUS, offset.z);
    sum += 0.2 * ringColour(i) / (0.3 + dot(gap, gap));
  }
  return sum;
}

vec3 trace(vec3 from, vec3 ray) {
  vec3 sum = vec3(0.0);
  vec3 share = vec3(1.0);
  for (int bounce = 0; bounce < 3; bounce++) {
    float range = ray.y < 0.0 ? min(-from.y / ray.y, FAR) : FAR;
    vec3 normal = vec3(0.0, 1.0, 0.0);
    bool isBall = false;
    for (int i = 0; i < BALLS; i++) {
      vec3 offset = from - BALL[i].xzy;
      float along = -dot(offset, ray);
      float squared = along * along - dot(offset, offset) + BALL[i].z * BALL[i].z;
      float t = along - sqrt(max(squared, 0.0));
      if (squared > 0.0 && t > 0.0 && t < range) {
        range = t;
        normal = normalize(offset + t * ray);
        isBall = true;
      }
    }
    float fog = 1.0 - exp(-0.03 * range);
    vec3 night = vec3(0.003, 0.004, 0.014) + vec3(0.05, 0.025, 0.11) * exp(-5.0 * abs(ray.y));
    sum += share * (neon(from, ray, range) + fog * night);
    if (range == FAR) {
      // A lamp above and behind the camera, which only the balls show.
      float lamp = smoothstep(0.86, 0.9, dot(ray, vec3(-0.4, 0.8, -0.45)));
      return sum + share * lamp * vec3(0.9, 1.2, 1.8);
    }
    from += range * ray + 1e-3 * normal;
    share *= 1.0 - fog;
    if (isBall) {
      share *= 0.85;
    } else {
      vec2 inside = abs(fract(from.xz / 0.8) - 0.5);
      float tile = max(inside.x, inside.y) < 0.48 ? 1.0 : 0.1;
      float shade = heddle_unit_float(heddle_hash(uvec2(ivec2(floor(from.xz / 0.8)))));
      sum += share * tile * (0.3 + 0.3 * shade) * floorLight(from);
      share *= tile * (0.06 + 0.08 * shade + 0.6 * pow(1.0 + ray.y, 5.0));
    }
    ray = reflect(ray, normal);
  }
  return sum;
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 size = vec2(imageSize(light));
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  vec3 sum = vec3(0.0);
  for (int i = 0; i < SAMPLES * SAMPLES; i++) {
    vec2 within = (vec2(i % SAMPLES, i / SAMPLES) + 0.5) / float(SAMPLES);
    vec2 place = (vec2(texel) + within - 0.5 * size) / size.y;
    vec3 colour = trace(vec3(-0.5, 1.15, -5.9), normalize(vec3(place.x, -place.y, 1.1)));
    sum += colour / float(SAMPLES * SAMPLES);
  }
  imageStore(light, texel, vec4(sum, 1.0));
}
