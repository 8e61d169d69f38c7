/** Exports a shader: a file for each kernel, and a typed class. */
@NullMarked
package dev.heddle.export.internal.shader;

import org.jspecify.annotations.NullMarked;
