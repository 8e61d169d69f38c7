/** A pool of particles: its motion, its live list, its emitters, and two ways to show it. */
@NullMarked
package dev.heddle.kernels.internal.particles;

import org.jspecify.annotations.NullMarked;
