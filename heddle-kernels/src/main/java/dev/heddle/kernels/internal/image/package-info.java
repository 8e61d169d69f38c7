/** What the effects that work on textures have in common. */
@NullMarked
package dev.heddle.kernels.internal.image;

import org.jspecify.annotations.NullMarked;
