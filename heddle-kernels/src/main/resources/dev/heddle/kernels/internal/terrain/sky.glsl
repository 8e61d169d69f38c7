// The backdrop of a terrain: one triangle that covers the target.

#[vertex]
#version 450
#include "view.glslinc"

layout(location = 0) out vec3 sight;

void main() {
  vec2 corner = 4.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) - 1.0;
  sight = cameraAxes() * vec3(corner * halfView(), -1.0);
  gl_Position = vec4(corner, 0.0, 1.0);
}

#[fragment]
#version 450
#include "view.glslinc"

layout(location = 0) in vec3 sight;
layout(location = 0) out vec4 colour;

const vec3 ZENITH = vec3(0.025, 0.09, 0.28);

void main() {
  vec3 ray = normalize(sight);
  vec3 sky = mix(ZENITH, airlight(ray), exp(-vec3(11.0, 8.5, 6.0) * max(ray.y, 0.0)));
  float apart = distance(ray, towardsSun());
  sky += sunlight() * (8.0 - 8.0 * smoothstep(0.011, 0.014, apart) + 0.6 * exp(-18.0 * apart));
  // Mist below the horizon lies behind haze, and so fades into the sky.
  float toMist = ray.y < 0.0 ? max(eye.y - mistLevel, 0.0) / max(-ray.y, 1e-6) : 0.0;
  colour = vec4(throughAir(sky, ray, 1e3 * mistDepth, toMist), 1.0);
}
