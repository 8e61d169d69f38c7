/** Exports a pipeline file: its compute passes as planned, in a class that replays them. */
@NullMarked
package dev.heddle.export.internal.pipeline;

import org.jspecify.annotations.NullMarked;
