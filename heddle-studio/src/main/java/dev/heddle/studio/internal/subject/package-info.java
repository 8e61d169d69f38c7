/** What the studio shows (a shader, a pipeline file or a program's graph), and its controls. */
@NullMarked
package dev.heddle.studio.internal.subject;

import org.jspecify.annotations.NullMarked;
