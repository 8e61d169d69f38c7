/**
 * Turns a kernel of any dialect into a file that Godot imports, and that gives the same results.
 */
@NullMarked
package dev.heddle.export.internal.glsl;

import org.jspecify.annotations.NullMarked;
