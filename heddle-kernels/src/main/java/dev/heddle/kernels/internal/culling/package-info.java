/** The choice of the instances to draw, and of their levels of detail. */
@NullMarked
package dev.heddle.kernels.internal.culling;

import org.jspecify.annotations.NullMarked;
