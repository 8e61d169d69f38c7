/** Textures as pictures, and as the texture files DDS and KTX2. */
@NullMarked
package dev.heddle.pipeline.internal.picture;

import org.jspecify.annotations.NullMarked;
