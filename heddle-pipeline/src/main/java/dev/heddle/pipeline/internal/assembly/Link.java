package dev.heddle.pipeline.internal.assembly;

import dev.heddle.compiler.internal.model.ConstantBlock;
import dev.heddle.internal.graph.ShaderNode;

/**
 * One scalar among a pass's constants that follows a parameter or the clock.
 *
 * @param offset within the block
 * @param variable without its dollar sign
 */
public record Link(
    ShaderNode<?> pass, ConstantBlock block, int offset, String variable, int component) {}
