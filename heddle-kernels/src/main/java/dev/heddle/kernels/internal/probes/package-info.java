/** A grid of spherical-harmonic light probes: its bake, and the light at any point. */
@NullMarked
package dev.heddle.kernels.internal.probes;

import org.jspecify.annotations.NullMarked;
