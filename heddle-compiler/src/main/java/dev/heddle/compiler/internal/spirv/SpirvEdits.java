package dev.heddle.compiler.internal.spirv;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Changes to a module that leave what it computes as it is. */
public final class SpirvEdits {
  private SpirvEdits() {}

  /**
   * Drops {@code NonWritable} from push constants. Godot shaders often declare them {@code
   * readonly}, and glslang then emits a decoration that is not valid there.
   */
  public static int[] withoutReadOnlyPushConstants(int[] spirv) {
    Set<Integer> pushConstants =
        Instruction.all(spirv).stream()
            .filter(
                in ->
                    in.op() == Spv.OP_VARIABLE
                        && in.length() > 3
                        && in.word(3) == Spv.STORAGE_PUSH_CONSTANT)
            .map(variable -> variable.word(2))
            .collect(Collectors.toSet());
    return rewrite(
        spirv,
        in ->
            in.op() == Spv.OP_DECORATE
                    && in.length() == 3
                    && in.word(2) == Spv.NON_WRITABLE
                    && pushConstants.contains(in.word(1))
                ? new int[0]
                : in.wordsFrom(0));
  }

  /**
   * Moves the given variables to set 0, numbered in their order, so that one push binds them all.
   * Other resources leave the entry point's interface, where they would count as used.
   */
  public static int[] withOneDescriptorSet(
      int[] spirv, String entryPoint, List<Integer> variables) {
    SpirvModule module = new SpirvModule(spirv);
    int function = module.entryFunction(entryPoint);
    return rewrite(
        spirv,
        in -> {
          int[] words = in.wordsFrom(0);
          if (in.op() == Spv.OP_DECORATE && in.word(2) == Spv.DESCRIPTOR_SET) {
            words[3] = 0;
          } else if (in.op() == Spv.OP_DECORATE && in.word(2) == Spv.BINDING) {
            words[3] =
                variables.contains(in.word(1)) ? variables.indexOf(in.word(1)) : variables.size();
          } else if (in.op() == Spv.OP_ENTRY_POINT && in.word(2) == function) {
            int first = in.afterString(3);
            IntStream kept =
                IntStream.of(in.wordsFrom(first))
                    .filter(
                        id ->
                            variables.contains(id) || module.decoration(id, Spv.BINDING).isEmpty());
            words = IntStream.concat(Arrays.stream(words, 0, first), kept).toArray();
            words[0] = words.length << 16 | Spv.OP_ENTRY_POINT;
          }
          return words;
        });
  }

  /** Replaces each instruction by words that are no more than its own. */
  public static int[] rewrite(int[] spirv, Function<Instruction, int[]> edit) {
    IntBuffer out = IntBuffer.allocate(spirv.length).put(spirv, 0, Spv.HEADER_WORDS);
    Instruction.all(spirv).forEach(instruction -> out.put(edit.apply(instruction)));
    return Arrays.copyOf(out.array(), out.position());
  }
}
