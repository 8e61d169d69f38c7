package dev.heddle.compiler.internal.spirv;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes each function one block, for the validator alone. Its checks of control flow take cubic
 * time, half a minute for a chain of 900 branches, and every other check still applies to the copy.
 */
public final class StraightLine {
  private static final int MOST_BRANCHES_KEPT = 128;
  private static final int OP_UNREACHABLE = 255;

  private StraightLine() {}

  /** Returns a module that has few branches as it is, and any other without its control flow. */
  public static int[] ifBranchy(int[] spirv) {
    List<Instruction> all = Instruction.all(spirv);
    long branches =
        all.stream()
            .filter(in -> in.op() == Spv.OP_SELECTION_MERGE || in.op() == Spv.OP_LOOP_MERGE)
            .count();
    if (branches <= MOST_BRANCHES_KEPT) {
      return spirv;
    }
    IntStream.Builder out = IntStream.builder();
    IntStream.of(spirv).limit(Spv.HEADER_WORDS).forEach(out);
    boolean isInBlock = false;
    for (Instruction in : all) {
      int op = in.op();
      if (op == Spv.OP_PHI) {
        out.add(3 << 16 | Spv.OP_UNDEF).add(in.word(1)).add(in.word(2));
      } else if (op == Spv.OP_FUNCTION_END) {
        out.add(1 << 16 | OP_UNREACHABLE).add(1 << 16 | op);
        isInBlock = false;
      } else if (!isControlFlow(op) || !isInBlock) {
        IntStream.of(in.wordsFrom(0)).forEach(out);
        isInBlock |= op == Spv.OP_LABEL;
      }
    }
    return out.build().toArray();
  }

  private static boolean isControlFlow(int op) {
    int terminateInvocation = 4416;
    return (op >= Spv.OP_LOOP_MERGE && op <= OP_UNREACHABLE) || op == terminateInvocation;
  }
}
