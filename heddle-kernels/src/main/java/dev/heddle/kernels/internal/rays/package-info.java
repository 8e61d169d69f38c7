/** A bounding volume hierarchy over triangles, and batches of rays against it. */
@NullMarked
package dev.heddle.kernels.internal.rays;

import org.jspecify.annotations.NullMarked;
