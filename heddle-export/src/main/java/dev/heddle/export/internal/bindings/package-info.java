/** Shaders as typed Java classes, each with its packed SPIR-V. */
@NullMarked
package dev.heddle.export.internal.bindings;

import org.jspecify.annotations.NullMarked;
