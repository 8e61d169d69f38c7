/** The parts of the studio, put together. Not for users. */
@NullMarked
package dev.heddle.studio.internal;

import org.jspecify.annotations.NullMarked;
