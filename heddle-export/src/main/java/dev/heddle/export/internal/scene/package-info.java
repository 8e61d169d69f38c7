/** Writes what puts an export on the screen: a compositor effect, and a scene that plays. */
@NullMarked
package dev.heddle.export.internal.scene;

import org.jspecify.annotations.NullMarked;
