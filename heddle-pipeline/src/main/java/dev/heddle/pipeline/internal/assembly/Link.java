package dev.heddle.pipeline.internal.assembly;

import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.compiler.internal.model.ConstantBlock;
import dev.heddle.internal.graph.ShaderNode;
import java.util.stream.IntStream;

/**
 * One scalar among a pass's constants that follows a parameter or the clock.
 *
 * @param offset within the block
 * @param variable without its dollar sign
 */
public record Link(
    ShaderNode<?> pass, ConstantBlock block, int offset, String variable, int component) {
  /** Returns the type of the scalar that it sets. */
  public Scalar scalar() {
    ScalarRun run = new ScalarRun(block.type(), ScalarRun.Order.ROWS);
    return run.scalar(
        IntStream.range(0, run.length())
            .filter(i -> run.offset(i) == offset)
            .findFirst()
            .orElseThrow());
  }
}
