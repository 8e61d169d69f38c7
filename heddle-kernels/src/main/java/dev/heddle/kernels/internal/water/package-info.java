/** Waves on a height field. Their shader is this package's resource. */
@NullMarked
package dev.heddle.kernels.internal.water;

import org.jspecify.annotations.NullMarked;
