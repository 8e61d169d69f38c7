/** Shaders that were compiled at build time, and load without the shader compiler. */
@NullMarked
package dev.heddle.compiler.internal.packed;

import org.jspecify.annotations.NullMarked;
