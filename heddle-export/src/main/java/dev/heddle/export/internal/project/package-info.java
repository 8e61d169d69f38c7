/** The files of an export, and their way into a Godot project. */
@NullMarked
package dev.heddle.export.internal.project;

import org.jspecify.annotations.NullMarked;
