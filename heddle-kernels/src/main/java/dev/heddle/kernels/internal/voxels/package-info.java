/** Meshes from density fields. */
@NullMarked
package dev.heddle.kernels.internal.voxels;

import org.jspecify.annotations.NullMarked;
