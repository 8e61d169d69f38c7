/** Triangle meshes, from the buffers that hold them to glTF files. */
@NullMarked
package dev.heddle.pipeline.internal.mesh;

import org.jspecify.annotations.NullMarked;
