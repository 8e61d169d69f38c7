#version 450

// Shows four pictures side by side, between slanted lines that sway.

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D edges;
layout(binding = 1) uniform sampler2D grey;
layout(binding = 2) uniform sampler2D film;
layout(binding = 3) uniform sampler2D soft;
layout(binding = 4, rgba8) writeonly uniform image2D picture;

layout(push_constant) uniform Clock {
  float time;
};

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 size = vec2(imageSize(picture));
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
  float across = float(texel.x) + 0.22 * (float(texel.y) - 0.5 * size.y);
  vec3 beyond = across - size.x * (vec3(0.22, 0.35, 0.77) + 0.03 * sin(time));
  vec3 colour = texelFetch(edges, texel, 0).rgb * vec3(0.55, 0.9, 1.0) + vec3(0.01, 0.03, 0.07);
  colour = beyond.x > 0.0 ? texelFetch(grey, texel, 0).rgb : colour;
  colour = beyond.y > 0.0 ? texelFetch(film, texel, 0).rgb : colour;
  colour = beyond.z > 0.0 ? texelFetch(soft, texel, 0).rgb : colour;
  vec3 line = 1.0 - smoothstep(0.5, 1.8, abs(beyond));
  imageStore(picture, texel, vec4(mix(colour, vec3(0.9), line.x + line.y + line.z), 1.0));
}
