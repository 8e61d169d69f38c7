package dev.heddle.compiler.internal.rewrite;

import dev.heddle.compiler.internal.spirv.Instruction;
import dev.heddle.compiler.internal.spirv.SpirvEditor;
import dev.heddle.compiler.internal.spirv.SpirvModule;
import dev.heddle.compiler.internal.spirv.Spv;
import java.util.HashSet;
import java.util.Set;

/**
 * Gives every lane of a subgroup the index into an array of images.
 *
 * <p>To reach a storage image, or to ask any image for its size, lavapipe takes the index from the
 * subgroup's first lane, even if that thread has returned or took another branch. Vulkan has all
 * running threads use the same index, so the first of those can hand it to the others.
 */
public final class ImageIndices {
  private static final int CAPABILITY_SUBGROUP_BALLOT = 64;
  private static final int OP_BROADCAST_FIRST = 338;
  private static final int STORAGE_IMAGE = 2;
  private static final int VERSION_WORD = 1;

  /** The first version of SPIR-V with subgroups, 1.3. */
  private static final int WITH_SUBGROUPS = 0x10300;

  private final SpirvEditor editor;
  private final SpirvModule module;

  /** The pointers to images that are asked for their size. */
  private final Set<Integer> queried = new HashSet<>();

  private boolean hasChanged;

  private ImageIndices(SpirvModule module) {
    this.editor = new SpirvEditor(module);
    this.module = module;
  }

  /** Returns a vertex shader as it is, since lavapipe gives that stage no subgroup operations. */
  public static int[] apply(int[] spirv, String entryPoint) {
    SpirvModule module = new SpirvModule(spirv);
    if (module.globals(Spv.OP_ENTRY_POINT).stream()
        .allMatch(in -> in.word(1) == Spv.MODEL_VERTEX)) {
      return spirv;
    }
    ImageIndices pass = new ImageIndices(module);
    module.code().forEach(pass::noteQuery);
    module.code().forEach(pass::write);
    if (!pass.hasChanged) {
      return spirv;
    }
    int[] edited = pass.editor.finish(module.entryFunction(entryPoint));
    edited[VERSION_WORD] = Math.max(edited[VERSION_WORD], WITH_SUBGROUPS);
    return edited;
  }

  private void noteQuery(Instruction in) {
    if (in.op() >= Spv.OP_IMAGE_QUERY_SIZE_LOD && in.op() <= Spv.OP_IMAGE_QUERY_LEVELS) {
      Instruction image = editor.definition(in.word(3));
      while (image != null && (image.op() == Spv.OP_IMAGE || image.op() == Spv.OP_SAMPLED_IMAGE)) {
        image = editor.definition(image.word(3));
      }
      if (image != null && image.op() == Spv.OP_LOAD) {
        queried.add(image.word(3));
      }
    }
  }

  private void write(Instruction in) {
    int[] words = in.wordsFrom(0);
    if (in.isAccessChain()
        && in.length() == 5
        && module.find(in.word(4)) == null
        && module.decoration(in.word(2), Spv.NON_UNIFORM).isEmpty()
        && module.decoration(in.word(4), Spv.NON_UNIFORM).isEmpty()
        && (queried.contains(in.word(2)) || pointsToStorageImage(in))) {
      hasChanged = true;
      editor.require(SpirvEditor.words(Spv.OP_CAPABILITY, CAPABILITY_SUBGROUP_BALLOT));
      int subgroup = editor.number(Spv.SCOPE_SUBGROUP);
      words[4] = editor.emit(OP_BROADCAST_FIRST, editor.uint, subgroup, editor.unsigned(words[4]));
    }
    editor.code.add(words);
  }

  private boolean pointsToStorageImage(Instruction chain) {
    Instruction type = module.find(module.get(chain.word(1)).word(3));
    return type != null && type.op() == Spv.OP_TYPE_IMAGE && type.word(7) == STORAGE_IMAGE;
  }
}
