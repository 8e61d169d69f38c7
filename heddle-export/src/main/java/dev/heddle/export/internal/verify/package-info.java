/** Runs an export in Godot, and compares its results with Heddle's own. */
@NullMarked
package dev.heddle.export.internal.verify;

import org.jspecify.annotations.NullMarked;
