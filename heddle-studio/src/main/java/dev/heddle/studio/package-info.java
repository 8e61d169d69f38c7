/** The live view of a graph in a browser. */
@NullMarked
package dev.heddle.studio;

import org.jspecify.annotations.NullMarked;
