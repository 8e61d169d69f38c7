// Counts a picture's pixels by their brightest channel, in as many bins as the buffer has.
//
//   heddle run examples/histogram.comp --in picture=out/silk.png --new bins=16 --out bins=-
#version 450

layout(local_size_x = 16, local_size_y = 16) in;

layout(set = 0, binding = 0) uniform sampler2D picture;

layout(set = 0, binding = 1, std430) restrict buffer Bins {
    uint bins[];
};

// One counter for each of the 256 levels, and one thread for each counter. Counting within the
// group first keeps most atomic additions away from device memory.
shared uint levels[256];

void main() {
    uint own = gl_LocalInvocationIndex;
    levels[own] = 0u;
    barrier();

    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(texel, textureSize(picture, 0)))) {
        vec3 colour = texelFetch(picture, texel, 0).rgb;
        float brightest = clamp(max(colour.r, max(colour.g, colour.b)), 0.0, 1.0);
        atomicAdd(levels[uint(round(255.0 * brightest))], 1u);
    }
    barrier();

    if (levels[own] > 0u) {
        atomicAdd(bins[own * uint(bins.length()) / 256u], levels[own]);
    }
}
