package dev.heddle.compiler.internal.coverage;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.internal.spirv.Instruction;
import dev.heddle.compiler.internal.spirv.SpirvModule;
import dev.heddle.compiler.internal.spirv.Spv;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The blocks of a function, in an order in which only a loop's last block branches backwards and
 * each loop's blocks lie together. One pass in that order sees every way into a block before it.
 */
final class ControlFlow {
  /** A label's instructions, of which the last leaves it. */
  static final class Block {
    final int label;
    final List<Instruction> code = new ArrayList<>();

    /** The label after the loop that this block starts, or 0. */
    int loopEnd;

    private final List<Integer> next = new ArrayList<>();
    private int position = -1;

    private Block(int label) {
      this.label = label;
    }
  }

  final List<Instruction> parameters = new ArrayList<>();
  final List<Block> blocks = new ArrayList<>();

  private final SpirvModule module;
  private final Map<Integer, ControlFlow> functions;
  private final Map<Integer, Block> byLabel = new HashMap<>();

  /** The variable or parameter that each pointer points into. */
  private final Map<Integer, Integer> roots = new HashMap<>();

  private final Set<Integer> changedGlobals = new LinkedHashSet<>();

  /** Returns the flow of a function, which {@code functions} keeps with those of its callees. */
  static ControlFlow of(SpirvModule module, int function, Map<Integer, ControlFlow> functions) {
    ControlFlow flow = functions.get(function);
    if (flow == null) {
      flow = new ControlFlow(module, functions);
      functions.put(function, flow);
      flow.read(module.function(function));
    }
    return flow;
  }

  private ControlFlow(SpirvModule module, Map<Integer, ControlFlow> functions) {
    this.module = module;
    this.functions = functions;
  }

  private void read(List<Instruction> code) {
    List<Block> written = new ArrayList<>();
    for (Instruction in : code) {
      if (in.op() == Spv.OP_FUNCTION_PARAMETER) {
        parameters.add(in);
        roots.put(in.word(2), in.word(2));
      } else if (in.op() == Spv.OP_LABEL) {
        written.add(new Block(in.word(1)));
        byLabel.put(in.word(1), written.get(written.size() - 1));
      } else if (!written.isEmpty()) {
        add(written.get(written.size() - 1), in);
      }
    }
    order(written.get(0));
    for (int root : changedIn(blocks)) {
      if (module.find(root) != null) {
        changedGlobals.add(root);
      }
    }
  }

  private void add(Block block, Instruction in) {
    switch (in.op()) {
      case Spv.OP_FUNCTION_END, Spv.OP_LINE, Spv.OP_NO_LINE -> {}
      case Spv.OP_SELECTION_MERGE -> block.next.add(in.word(1));
      case Spv.OP_LOOP_MERGE -> {
        block.loopEnd = in.word(1);
        block.next.addAll(List.of(in.word(1), in.word(2)));
      }
      default -> {
        block.code.add(in);
        block.next.addAll(targets(in));
        if (in.op() == Spv.OP_VARIABLE) {
          roots.put(in.word(2), in.word(2));
        } else if (in.isAccessChain()) {
          roots.put(in.word(2), roots.getOrDefault(in.word(3), in.word(3)));
        }
      }
    }
  }

  /** Returns the labels that an instruction may branch to, a switch's default first. */
  static List<Integer> targets(Instruction in) {
    return switch (in.op()) {
      case Spv.OP_BRANCH -> List.of(in.word(1));
      case Spv.OP_BRANCH_CONDITIONAL -> List.of(in.word(2), in.word(3));
      case Spv.OP_SWITCH -> {
        List<Integer> labels = new ArrayList<>();
        for (int i = 2; i < in.length(); i += 2) {
          labels.add(in.word(i));
        }
        yield labels;
      }
      default -> List.of();
    };
  }

  /** Reverse postorder. Merge blocks are visited first, so they come after their constructs. */
  private void order(Block entry) {
    Set<Block> seen = new HashSet<>(List.of(entry));
    Deque<Block> open = new ArrayDeque<>(List.of(entry));
    Deque<Iterator<Integer>> rests = new ArrayDeque<>(List.of(entry.next.iterator()));
    while (!open.isEmpty()) {
      if (rests.element().hasNext()) {
        Block next = byLabel.get(rests.element().next());
        if (next != null && seen.add(next)) {
          open.push(next);
          rests.push(next.next.iterator());
        }
      } else {
        rests.pop();
        blocks.add(open.pop());
      }
    }
    Collections.reverse(blocks);
    for (int i = 0; i < blocks.size(); i++) {
      blocks.get(i).position = i;
    }
  }

  /** Returns the id that each phi of a block takes on the way from another. */
  int[] phiOperands(Block from, int target) {
    List<Instruction> code = requireNonNull(byLabel.get(target)).code;
    int count = 0;
    while (code.get(count).op() == Spv.OP_PHI) {
      count++;
    }
    int[] ids = new int[count];
    for (int i = 0; i < count; i++) {
      Instruction phi = code.get(i);
      for (int at = 3; at < phi.length(); at += 2) {
        ids[i] = phi.word(at + 1) == from.label ? phi.word(at) : ids[i];
      }
    }
    return ids;
  }

  /** Returns the variables and pointer parameters that a loop may store to. */
  Set<Integer> changedInLoop(Block header) {
    return changedIn(
        blocks.subList(header.position, requireNonNull(byLabel.get(header.loopEnd)).position));
  }

  private Set<Integer> changedIn(List<Block> part) {
    Set<Integer> changed = new LinkedHashSet<>();
    for (Block block : part) {
      for (Instruction in : block.code) {
        if (in.op() == Spv.OP_STORE || in.op() == Spv.OP_COPY_MEMORY) {
          changed.add(roots.getOrDefault(in.word(1), in.word(1)));
        } else if (in.op() == Spv.OP_FUNCTION_CALL) {
          changed.addAll(of(module, in.word(3), functions).changedGlobals);
          addPointers(in.wordsFrom(4), changed);
        } else if (in.op() == Spv.OP_EXT_INST) {
          addPointers(in.wordsFrom(5), changed);
        }
      }
    }
    return changed;
  }

  private void addPointers(int[] arguments, Set<Integer> changed) {
    for (int id : arguments) {
      Instruction global = module.find(id);
      if (roots.containsKey(id) || (global != null && global.op() == Spv.OP_VARIABLE)) {
        changed.add(roots.getOrDefault(id, id));
      }
    }
  }
}
