/** The Maven plugin. Its goal and parameters are public; its classes are not. */
@NullMarked
package dev.heddle.maven.internal;

import org.jspecify.annotations.NullMarked;
