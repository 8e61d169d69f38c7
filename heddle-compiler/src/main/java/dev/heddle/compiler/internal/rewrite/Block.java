package dev.heddle.compiler.internal.rewrite;

import dev.heddle.compiler.internal.spirv.Instruction;
import dev.heddle.compiler.internal.spirv.SpirvEditor;
import dev.heddle.compiler.internal.spirv.Spv;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A basic block.
 *
 * @param code what stands between its label and its merge instruction or its end
 * @param merge what makes it the header of a loop or a selection
 * @param end the branch or return that ends it
 */
record Block(int label, List<Instruction> code, @Nullable Instruction merge, Instruction end) {
  /** Splits a function, and leaves out its lines. */
  static List<Block> of(List<Instruction> function) {
    List<Block> blocks = new ArrayList<>();
    List<Instruction> open = new ArrayList<>();
    for (Instruction in : function) {
      if (in.op() == Spv.OP_LABEL || in.op() == Spv.OP_FUNCTION_END) {
        if (open.get(0).op() == Spv.OP_LABEL) {
          Instruction end = open.remove(open.size() - 1);
          int last = open.get(open.size() - 1).op();
          boolean isHeader = last == Spv.OP_LOOP_MERGE || last == Spv.OP_SELECTION_MERGE;
          Instruction merge = isHeader ? open.remove(open.size() - 1) : null;
          blocks.add(new Block(open.get(0).word(1), open.subList(1, open.size()), merge, end));
        }
        open = new ArrayList<>();
      }
      if (in.op() != Spv.OP_LINE && in.op() != Spv.OP_NO_LINE) {
        open.add(in);
      }
    }
    return blocks;
  }

  /**
   * Orders blocks as their source would stand: each comes after all that lead to it but for the
   * back edges of loops, and the blocks of a construct stand together, just before its merge block.
   */
  static List<Block> inStructuredOrder(List<Block> blocks, SpirvEditor editor) {
    record Visit(Block block, PrimitiveIterator.OfInt successors) {}
    Map<Integer, Block> unseen = new HashMap<>();
    blocks.forEach(block -> unseen.put(block.label, block));
    List<Block> order = new ArrayList<>();
    Deque<Visit> path = new ArrayDeque<>();
    Block next = unseen.remove(blocks.get(0).label);
    while (next != null || !path.isEmpty()) {
      if (next != null) {
        // What is visited first ends up last.
        path.push(new Visit(next, IntStream.concat(next.exits(), next.targets(editor)).iterator()));
        next = null;
      } else if (path.element().successors.hasNext()) {
        next = unseen.remove(path.element().successors.nextInt());
      } else {
        order.add(path.pop().block);
      }
    }
    Collections.reverse(order);
    blocks.stream().filter(block -> unseen.containsKey(block.label)).forEach(order::add);
    return order;
  }

  boolean isLoopHeader() {
    return merge != null && merge.op() == Spv.OP_LOOP_MERGE;
  }

  /** Returns the merge block of the construct that it heads, and then a loop's continue target. */
  IntStream exits() {
    return merge == null
        ? IntStream.empty()
        : IntStream.of(merge.wordsFrom(1)).limit(isLoopHeader() ? 2 : 1);
  }

  /** Returns the labels that it may branch to. */
  IntStream targets(SpirvEditor editor) {
    return switch (end.op()) {
      case Spv.OP_BRANCH -> IntStream.of(end.word(1));
      case Spv.OP_BRANCH_CONDITIONAL -> IntStream.of(end.word(2), end.word(3));
      case Spv.OP_SWITCH ->
          IntStream.iterate(2, i -> i < end.length(), i -> i + caseWords(editor)).map(end::word);
      default -> IntStream.empty();
    };
  }

  /** Returns the words that each case of its switch takes: a literal, and then a label. */
  int caseWords(SpirvEditor editor) {
    return editor.typeOf(end.word(1)).word(2) == Long.SIZE ? 3 : 2;
  }
}
