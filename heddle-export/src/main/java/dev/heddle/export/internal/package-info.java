/** Exports shaders and pipeline files to a Godot project. */
@NullMarked
package dev.heddle.export.internal;

import org.jspecify.annotations.NullMarked;
