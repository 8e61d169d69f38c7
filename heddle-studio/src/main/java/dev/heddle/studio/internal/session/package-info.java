/** Runs, pauses and rewinds the frames of a subject, and keeps what the pages ask to see. */
@NullMarked
package dev.heddle.studio.internal.session;

import org.jspecify.annotations.NullMarked;
