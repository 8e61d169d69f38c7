// Light from the grid that the library pass probe-bake fills. It works in any shader stage.
//
// A grid of W x H x D probes is a texture of W x H x 7D with a linear sampler: seven slabs, which
// hold nine spherical harmonics of each colour. All are multiplied by the probe's weight, which is
// the last value, so the sampler's own blend passes over probes that lie inside geometry.

#ifndef HEDDLE_PROBES_INCLUDED
#define HEDDLE_PROBES_INCLUDED

#define HEDDLE_PROBE_SLABS 7

// Returns in rgb the irradiance over pi, which times an albedo is the light that a matt surface
// gives off, and in a the blended weight. Probe (i, j, k) lies at origin + spacing * (i, j, k), and
// a position outside the grid takes the nearest point on it. The normal has unit length, or is 0
// for the mean over all directions.
float4 heddle_probe_light(Texture3D<float4> probes, SamplerState blend, float3 origin,
                          float3 spacing, float3 position, float3 normal) {
  uint3 texels;
  probes.GetDimensions(texels.x, texels.y, texels.z);
  float3 size = float3(texels);
  float3 last = float3(size.xy, round(size.z / HEDDLE_PROBE_SLABS)) - 1.0;
  float3 at = (clamp((position - origin) / spacing, 0.0, last) + 0.5) / size;
  float3 slab = float3(0.0, 0.0, 1.0 / HEDDLE_PROBE_SLABS);

  // The harmonics without their constant factors, which the bake folds in.
  float4 low = float4(1.0, normal);
  float4 high = float4(normal * normal.yzx, normal.x * normal.x - normal.y * normal.y);
  float zonal = 3.0 * normal.z * normal.z - dot(normal, normal);
  float4 rest = probes.SampleLevel(blend, at + 6.0 * slab, 0.0);
  float3 light = zonal * rest.rgb
                 + float3(dot(low, probes.SampleLevel(blend, at, 0.0)),
                          dot(low, probes.SampleLevel(blend, at + slab, 0.0)),
                          dot(low, probes.SampleLevel(blend, at + 2.0 * slab, 0.0)))
                 + float3(dot(high, probes.SampleLevel(blend, at + 3.0 * slab, 0.0)),
                          dot(high, probes.SampleLevel(blend, at + 4.0 * slab, 0.0)),
                          dot(high, probes.SampleLevel(blend, at + 5.0 * slab, 0.0)));
  return float4(max(light, 0.0) / max(rest.a, 1e-6), rest.a);
}

#endif
