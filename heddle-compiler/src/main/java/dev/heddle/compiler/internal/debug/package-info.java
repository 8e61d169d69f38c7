/**
 * Debug mode: keeps a shader's lines in its SPIR-V, and adds calls of the functions in {@code
 * checks.comp} around its accesses.
 */
@NullMarked
package dev.heddle.compiler.internal.debug;

import org.jspecify.annotations.NullMarked;
