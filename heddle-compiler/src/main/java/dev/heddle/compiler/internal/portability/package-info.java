/** Tells where a kernel asks for more than a platform promises. */
@NullMarked
package dev.heddle.compiler.internal.portability;

import org.jspecify.annotations.NullMarked;
