/** Writes GDScript: its text, its names, and the code that packs a shader's types. */
@NullMarked
package dev.heddle.export.internal.script;

import org.jspecify.annotations.NullMarked;
