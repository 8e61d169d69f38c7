// Light from the grid that the library pass probe-bake fills. It works in any shader stage.
//
// A grid of W x H x D probes is a texture of W x H x 7D with a linear sampler: seven slabs, which
// hold nine spherical harmonics of each colour. All are multiplied by the probe's weight, which is
// the last value, so the sampler's own blend passes over probes that lie inside geometry.

#ifndef HEDDLE_PROBES_INCLUDED
#define HEDDLE_PROBES_INCLUDED

#define HEDDLE_PROBE_SLABS 7

// The harmonics of a unit vector without their constant factors, which the bake folds in.
void heddle_private_harmonics(vec3 n, out vec4 low, out vec4 high, out float zonal) {
  low = vec4(1.0, n);
  high = vec4(n.xyz * n.yzx, n.x * n.x - n.y * n.y);
  zonal = 3.0 * n.z * n.z - dot(n, n);
}

// Returns in rgb the irradiance over pi, which times an albedo is the light that a matt surface
// gives off, and in a the blended weight. Probe (i, j, k) lies at origin + spacing * (i, j, k), and
// a position outside the grid takes the nearest point on it. The normal has unit length, or is 0
// for the mean over all directions.
vec4 heddle_probe_light(sampler3D probes, vec3 origin, vec3 spacing, vec3 position, vec3 normal) {
  vec3 size = vec3(textureSize(probes, 0));
  vec3 last = vec3(size.xy, round(size.z / float(HEDDLE_PROBE_SLABS))) - 1.0;
  vec3 at = (clamp((position - origin) / spacing, vec3(0.0), last) + 0.5) / size;
  vec3 slab = vec3(0.0, 0.0, 1.0 / float(HEDDLE_PROBE_SLABS));

  vec4 low;
  vec4 high;
  float zonal;
  heddle_private_harmonics(normal, low, high, zonal);
  vec4 rest = textureLod(probes, at + 6.0 * slab, 0.0);
  vec3 light = zonal * rest.rgb
               + vec3(dot(low, textureLod(probes, at, 0.0)),
                      dot(low, textureLod(probes, at + slab, 0.0)),
                      dot(low, textureLod(probes, at + 2.0 * slab, 0.0)))
               + vec3(dot(high, textureLod(probes, at + 3.0 * slab, 0.0)),
                      dot(high, textureLod(probes, at + 4.0 * slab, 0.0)),
                      dot(high, textureLod(probes, at + 5.0 * slab, 0.0)));
  return vec4(max(light, 0.0) / max(rest.a, 1e-6), rest.a);
}

#endif
