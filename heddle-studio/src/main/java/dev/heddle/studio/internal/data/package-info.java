/** Reads a snapshot as a table of numbers, and makes pictures, plots and files of it. */
@NullMarked
package dev.heddle.studio.internal.data;

import org.jspecify.annotations.NullMarked;
