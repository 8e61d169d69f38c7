/** What the effects that keep their points in arrays of vec4 share. */
@NullMarked
package dev.heddle.kernels.internal.points;

import org.jspecify.annotations.NullMarked;
