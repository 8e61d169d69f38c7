// One step of the wave equation, with drops. Part of ripples.heddle.yaml.
#[compute]
#version 450

layout(local_size_x = 8, local_size_y = 8) in;

struct Drop {
  int frame;       // when it falls
  float x, y;      // where, from 0 to 1
  float strength;
};

layout(set = 0, binding = 0, r32f) writeonly uniform image2D next;
layout(set = 0, binding = 1, r32f) readonly uniform image2D current;
layout(set = 0, binding = 2, r32f) readonly uniform image2D previous;
layout(set = 0, binding = 3, std430) readonly buffer Drops { Drop drops[]; };

layout(push_constant) uniform Params {
  float damping;
  int frame;
  vec3 mouse;
};

const float SPEED_SQUARED = 0.7;  // texels a frame; this stencil is stable below 0.75
const int RAIN_PERIOD = 360;      // frames until the same drops fall again
const int DROP_FRAMES = 102;      // six swings

// Clamping mirrors waves at the pool's walls.
float heightAt(ivec2 p) {
  return imageLoad(current, clamp(p, ivec2(0), imageSize(current) - 1)).r;
}

// The diagonal neighbours keep the rings round.
float laplacian(ivec2 p) {
  float sides = heightAt(p + ivec2(1, 0)) + heightAt(p - ivec2(1, 0))
              + heightAt(p + ivec2(0, 1)) + heightAt(p - ivec2(0, 1));
  float corners = heightAt(p + ivec2(1, 1)) + heightAt(p - ivec2(1, 1))
                + heightAt(p + ivec2(1, -1)) + heightAt(p - ivec2(1, -1));
  return (4.0 * sides + corners - 20.0 * heightAt(p)) / 6.0;
}

// Where a drop has fallen the water bobs for a while, which sends out a train of rings.
float push(Drop drop, vec2 p, vec2 size) {
  int age = frame % RAIN_PERIOD - drop.frame;
  vec2 away = p - vec2(drop.x, drop.y) * size;
  if (age < 0 || age >= DROP_FRAMES || dot(away, away) > 400.0) {
    return 0.0;
  }
  float swing = sin(float(age % 17) * (6.2831853 / 17.0)) * exp(-float(age) / 32.0);
  return -0.9 * drop.strength * swing * exp(-dot(away, away) / 12.0);
}

void main() {
  ivec2 p = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(next);
  if (any(greaterThanEqual(p, size))) {
    return;
  }
  float now = heightAt(p);
  float height = now + damping * (now - imageLoad(previous, p).r) + SPEED_SQUARED * laplacian(p);
  for (int i = 0; i < drops.length(); i++) {
    height += push(drops[i], vec2(p), vec2(size));
  }
  if (mouse.z > 0.0) {
    // A finger holds the water down.
    vec2 away = vec2(p) - mouse.xy * vec2(size);
    height = mix(height, -6.0, 0.5 * exp(-dot(away, away) / 16.0));
  }
imageStore(next, p, vec4(height));
}
