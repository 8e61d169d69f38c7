package dev.heddle.internal.vulkan;

import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.rewrite.BarrierScopes;
import dev.heddle.compiler.internal.rewrite.BranchDepth;
import dev.heddle.compiler.internal.rewrite.ConstantTables;
import dev.heddle.compiler.internal.rewrite.ImageIndices;
import dev.heddle.compiler.internal.rewrite.LayerChecks;
import dev.heddle.compiler.internal.rewrite.LoopGuards;
import dev.heddle.compiler.internal.spirv.GroupTies;
import dev.heddle.compiler.internal.spirv.Regrouping;
import dev.heddle.compiler.internal.spirv.Specialization;
import dev.heddle.compiler.internal.spirv.SpirvEdits;
import dev.heddle.compiler.internal.spirv.SpirvModule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes the modules of one pipeline as its driver gets them: with one descriptor set, and rewritten
 * for that driver's {@linkplain DriverFault faults}.
 */
final class DriverCode {
  /** A CPU driver compiles a smaller table quickly, and may fold it into an unrolled loop. */
  private static final int SLOW_TABLE_WORDS = 128;

  /** A GPU keeps a smaller table in its own memory for constants. */
  private static final int LARGE_TABLE_WORDS = 2048;

  private final Device device;
  private final String name;
  private final Set<DriverFault> faults;
  private final List<DeviceBuffer> buffers;

  /** The list gets the buffers that rewritten code needs, in the order of their bindings. */
  DriverCode(Device device, String name, List<DeviceBuffer> buffers) {
    this.buffers = buffers;
    this.device = device;
    this.name = name;
    this.faults = device.physical.faults;
  }

  /**
   * Returns the module of a kernel.
   *
   * @param variables those of its arguments, in the order of their bindings
   */
  int[] ofKernel(CompiledKernel kernel, List<Integer> variables, Map<Integer, Integer> constants) {
    int[] spirv = kernel.spirv();
    if (faults.contains(DriverFault.SUBGROUPS_BY_ROW)) {
      SpirvModule module = new SpirvModule(spirv);
      if (GroupTies.usesWaves(module)) {
        List<Integer> size = new Specialization(module, constants).groupSize(kernel.entryPoint());
        spirv =
            Regrouping.inOneRow(module, kernel.entryPoint(), size, device.physical.subgroupSize());
      }
    }
    return ofStage(spirv, kernel.entryPoint(), variables);
  }

  /** Returns the module of any stage. */
  int[] ofStage(int[] original, String entryPoint, List<Integer> variables) {
    List<Integer> bound = new ArrayList<>(variables);
    bound.addAll(Collections.nCopies(buffers.size(), 0)); // Those of earlier stages.
    int[] spirv = original;
    if (faults.contains(DriverFault.WAITING_SUBGROUP_BARRIERS)) {
      boolean waitsByMemory = faults.contains(DriverFault.WAITING_MEMORY_BARRIERS);
      spirv = BarrierScopes.apply(spirv, entryPoint, waitsByMemory);
    }
    if (faults.contains(DriverFault.IMAGE_INDEX_OF_FIRST_LANE)) {
      spirv = ImageIndices.apply(spirv, entryPoint);
    }
    if (faults.contains(DriverFault.UNCHECKED_LAYERS)) {
      spirv = LayerChecks.apply(spirv, entryPoint);
    }
    int leastWords =
        faults.contains(DriverFault.SLOW_TABLES) ? SLOW_TABLE_WORDS : LARGE_TABLE_WORDS;
    if (!faults.contains(DriverFault.BLIND_NEIGHBOURS)
        || !LoopGuards.needsNeighbours(new SpirvModule(spirv))) {
      ConstantTables.Moved moved = ConstantTables.apply(spirv, entryPoint, leastWords).orElse(null);
      if (moved != null) {
        spirv = moved.spirv();
        bound.add(moved.variable());
        buffers.add(DeviceBuffer.mapped(device, "the tables of " + name, moved.words()));
      }
    }
    if (faults.contains(DriverFault.BRANCH_DEPTH)) {
      spirv = BranchDepth.apply(spirv, entryPoint, name);
    }
    if (faults.contains(DriverFault.LOOPS)) {
      LoopGuards.Guarded guarded =
          LoopGuards.apply(spirv, entryPoint, LoopWatch.markOf(name)).orElse(null);
      if (guarded != null) {
        spirv = guarded.spirv();
        bound.add(guarded.variable());
        buffers.add(device.loopWatch.bufferFor(name));
      }
    }
    return SpirvEdits.withOneDescriptorSet(spirv, entryPoint, bound);
  }
}
