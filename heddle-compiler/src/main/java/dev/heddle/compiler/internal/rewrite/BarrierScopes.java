package dev.heddle.compiler.internal.rewrite;

import dev.heddle.compiler.internal.spirv.Instruction;
import dev.heddle.compiler.internal.spirv.SpirvEditor;
import dev.heddle.compiler.internal.spirv.SpirvModule;
import dev.heddle.compiler.internal.spirv.Spv;

/**
 * Has lavapipe wait for a whole group at just the barriers that ask for it.
 *
 * <p>It runs the subgroups of a group one after the other, up to the next barrier, and stops when
 * any of them ends. If only some reach a barrier, the rest of their work is lost. It counts a
 * subgroup's own barrier, and old versions go by the scope of memory and not that of execution.
 */
public final class BarrierScopes {
  private BarrierScopes() {}

  /**
   * Returns the module with other barriers.
   *
   * @param waitsByMemoryScope whether the driver waits wherever memory is shared by a group or more
   */
  public static int[] apply(int[] spirv, String entryPoint, boolean waitsByMemoryScope) {
    SpirvModule module = new SpirvModule(spirv);
    SpirvEditor editor = new SpirvEditor(module);
    for (Instruction in : module.code()) {
      boolean isControl = in.op() == Spv.OP_CONTROL_BARRIER;
      if (!isControl && in.op() != Spv.OP_MEMORY_BARRIER) {
        editor.copy(in);
        continue;
      }
      boolean waits = isControl && valueOf(module, in.word(1)) == Spv.SCOPE_WORKGROUP;
      int scope =
          waitsByMemoryScope
              ? editor.number(waits ? Spv.SCOPE_WORKGROUP : Spv.SCOPE_SUBGROUP)
              : in.word(in.length() - 2);
      int semantics = in.word(in.length() - 1);
      if (waits) {
        editor.write(Spv.OP_CONTROL_BARRIER, in.word(1), scope, semantics);
      } else if (valueOf(module, semantics) != 0) {
        editor.write(Spv.OP_MEMORY_BARRIER, scope, semantics);
      }
    }
    return editor.finish(module.entryFunction(entryPoint));
  }

  private static int valueOf(SpirvModule module, int constant) {
    Instruction in = module.get(constant);
    return in.op() == Spv.OP_CONSTANT_NULL ? 0 : in.word(3);
  }
}
