/** Filters for finished pictures. Their shaders are this package's resources. */
@NullMarked
package dev.heddle.kernels.internal.post;

import org.jspecify.annotations.NullMarked;
