/** Runs kernels with the checks of debug mode, and reads what they found. */
@NullMarked
package dev.heddle.internal.debug;

import org.jspecify.annotations.NullMarked;
