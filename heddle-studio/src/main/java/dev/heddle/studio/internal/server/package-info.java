/** Serves the page and answers its requests, to the holder of the token alone. */
@NullMarked
package dev.heddle.studio.internal.server;

import org.jspecify.annotations.NullMarked;
