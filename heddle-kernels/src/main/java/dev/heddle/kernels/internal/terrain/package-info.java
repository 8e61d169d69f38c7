/** Height maps, their normals and light, and their drawing. */
@NullMarked
package dev.heddle.kernels.internal.terrain;

import org.jspecify.annotations.NullMarked;
