/** Triangle meshes, read from OBJ and glTF files and written as glTF. */
@NullMarked
package dev.heddle.pipeline.internal.mesh;

import org.jspecify.annotations.NullMarked;
