/** Flocking, and the grid that finds each point's neighbours. */
@NullMarked
package dev.heddle.kernels.internal.boids;

import org.jspecify.annotations.NullMarked;
