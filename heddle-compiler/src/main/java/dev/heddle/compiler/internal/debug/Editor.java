package dev.heddle.compiler.internal.debug;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.heddle.compiler.internal.spirv.Instruction;
import dev.heddle.compiler.internal.spirv.SpirvModule;
import dev.heddle.compiler.internal.spirv.Spv;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A module that is being added to: its declarations, and the code that is being written. */
final class Editor {
  final SpirvModule module;
  final List<int[]> code = new ArrayList<>();
  final int uint;
  final int bool;
  final int uvec3;

  private final List<int[]> preamble = new ArrayList<>();
  private final List<int[]> annotations = new ArrayList<>();
  private final List<int[]> declarations = new ArrayList<>();
  private final List<Integer> variables = new ArrayList<>();
  private final Map<List<Integer>, Integer> known = new HashMap<>();
  private final Map<Integer, Instruction> results = new HashMap<>();
  private int bound;

  Editor(SpirvModule module) {
    this.module = module;
    this.bound = module.words()[Spv.BOUND_WORD];
    for (Instruction in : Instruction.all(module.words())) {
      if (in.op() >= Spv.OP_TYPE_VOID && in.op() <= Spv.OP_TYPE_FUNCTION) {
        known.putIfAbsent(key(in.op(), in.wordsFrom(2)), in.word(1));
      } else if ((in.length() > 2 && in.op() > Spv.OP_CAPABILITY)
          || in.op() == Spv.OP_EXT_INST
          || in.op() == Spv.OP_UNDEF) {
        if (isType(in.word(1)) && in.op() != Spv.OP_DECORATE && in.op() != Spv.OP_MEMBER_DECORATE) {
          results.put(in.word(2), in);
        }
      }
    }
    uint = type(Spv.OP_TYPE_INT, Integer.SIZE, 0);
    bool = type(Spv.OP_TYPE_BOOL);
    uvec3 = vector(uint, 3);
  }

  private boolean isType(int id) {
    Instruction found = module.find(id);
    return found != null && found.op() <= Spv.OP_TYPE_POINTER;
  }

  static int[] words(int op, int... operands) {
    return IntStream.concat(
            IntStream.of(((operands.length + 1) << 16) | op), IntStream.of(operands))
        .toArray();
  }

  static int[] withText(int op, String text, int... before) {
    byte[] bytes = text.getBytes(UTF_8);
    int[] operands = Arrays.copyOf(before, before.length + bytes.length / Integer.BYTES + 1);
    for (int i = 0; i < bytes.length; i++) {
      operands[before.length + i / Integer.BYTES] |=
          Byte.toUnsignedInt(bytes[i]) << (i % Integer.BYTES * Byte.SIZE);
    }
    return words(op, operands);
  }

  static int[] join(int[] first, int... rest) {
    return IntStream.concat(IntStream.of(first), IntStream.of(rest)).toArray();
  }

  private static List<Integer> key(int op, int... operands) {
    return IntStream.concat(IntStream.of(op), IntStream.of(operands)).boxed().toList();
  }

  int newId() {
    return bound++;
  }

  /**
   * Returns the instruction of the original module that gives a value, if its type is a plain one.
   */
  @Nullable Instruction definition(int id) {
    return results.get(id);
  }

  /** Returns the type of a value of the original module. */
  Instruction typeOf(int id) {
    return module.get(requireNonNull(definition(id)).word(1));
  }

  int type(int op, int... operands) {
    return known.computeIfAbsent(key(op, operands), unused -> newType(op, operands));
  }

  int newType(int op, int... operands) {
    int id = newId();
    declarations.add(words(op, join(new int[] {id}, operands)));
    return id;
  }

  int vector(int scalar, int length) {
    return length == 1 ? scalar : type(Spv.OP_TYPE_VECTOR, scalar, length);
  }

  int constant(int op, int type, int... operands) {
    return known.computeIfAbsent(
        key(op, join(new int[] {type}, operands)),
        unused -> {
          int id = newId();
          declarations.add(words(op, join(new int[] {type, id}, operands)));
          return id;
        });
  }

  int number(int value) {
    return constant(Spv.OP_CONSTANT, uint, value);
  }

  /** Declares a uint whose value is known only later, and returns what takes that. */
  IntConsumer reserve(int id) {
    int[] constant = words(Spv.OP_CONSTANT, uint, id, 0);
    declarations.add(constant);
    return value -> constant[constant.length - 1] = value;
  }

  int truth(boolean value) {
    return constant(value ? Spv.OP_CONSTANT_TRUE : Spv.OP_CONSTANT_FALSE, bool);
  }

  int variable(int pointerType, int storage) {
    int id = newId();
    declarations.add(words(Spv.OP_VARIABLE, pointerType, id, storage));
    use(id, storage);
    return id;
  }

  /** Lists a variable with the entry point. Before SPIR-V 1.4 only inputs may stand there. */
  void use(int variable, int storage) {
    if (storage == Spv.STORAGE_INPUT || module.minorVersion() >= 4) {
      variables.add(variable);
    }
  }

  void annotate(int[] instruction) {
    annotations.add(instruction);
  }

  /** Adds a capability, an extension or an import. */
  void require(int[] instruction) {
    if (preamble.stream().noneMatch(other -> Arrays.equals(other, instruction))) {
      preamble.add(instruction);
    }
  }

  /** Writes an instruction, and returns its result. */
  int emit(int op, int type, int... operands) {
    int id = newId();
    code.add(words(op, join(new int[] {type, id}, operands)));
    return id;
  }

  /** Returns an integer, or a vector of them, as so many uints. */
  int unsigned(int value) {
    Instruction type = typeOf(value);
    boolean isVector = type.op() == Spv.OP_TYPE_VECTOR;
    Instruction scalar = isVector ? module.get(type.word(2)) : type;
    int wanted = vector(uint, isVector ? type.word(3) : 1);
    return scalar.word(2) != Integer.SIZE
        ? emit(scalar.word(3) == 0 ? Spv.OP_U_CONVERT : Spv.OP_S_CONVERT, wanted, value)
        : type.word(1) == wanted ? value : emit(Spv.OP_BITCAST, wanted, value);
  }

  /** Returns a uvec3 of up to three uints, filled up with a number. */
  int triple(List<Integer> parts, int filler) {
    return emit(
        Spv.OP_COMPOSITE_CONSTRUCT,
        uvec3,
        IntStream.range(0, 3).map(i -> i < parts.size() ? parts.get(i) : number(filler)).toArray());
  }

  List<Integer> components(int uints, int count) {
    return count == 1
        ? List.of(uints)
        : IntStream.range(0, count)
            .mapToObj(i -> emit(Spv.OP_COMPOSITE_EXTRACT, uint, uints, i))
            .toList();
  }

  /** Returns the module, with {@link #code} as its functions and with one entry point. */
  int[] finish(int entry) {
    List<int[]> all = new ArrayList<>();
    List<int[]> waiting = new ArrayList<>(preamble);
    waiting.sort(
        Comparator.comparingInt(
            words -> (words[0] & 0xffff) == Spv.OP_CAPABILITY ? 0 : words[0] & 0xffff));
    boolean isAnnotated = false;
    for (Instruction in : Instruction.all(module.words())) {
      int op = in.op();
      if (op == Spv.OP_FUNCTION) {
        break;
      }
      while (!waiting.isEmpty() && comesBefore(waiting.get(0)[0] & 0xffff, op)) {
        all.add(waiting.remove(0));
      }
      if (!isAnnotated && op >= Spv.OP_TYPE_VOID && op <= Spv.OP_TYPE_FUNCTION) {
        isAnnotated = true;
        all.addAll(annotations);
      }
      if (op == Spv.OP_ENTRY_POINT && in.word(2) == entry) {
        Set<Integer> listed =
            IntStream.of(in.wordsFrom(in.afterString(3))).boxed().collect(toSet());
        all.add(
            words(
                op,
                join(
                    in.wordsFrom(1),
                    variables.stream().filter(listed::add).mapToInt(id -> id).toArray())));
      } else if (op != Spv.OP_ENTRY_POINT
          && ((op != Spv.OP_EXECUTION_MODE && op != Spv.OP_EXECUTION_MODE_ID)
              || in.word(1) == entry)) {
        all.add(in.wordsFrom(0));
      }
    }
    int[] header = Arrays.copyOf(module.words(), Spv.HEADER_WORDS);
    header[Spv.BOUND_WORD] = bound;
    return Stream.of(List.of(header), all, declarations, code)
        .flatMap(List::stream)
        .flatMapToInt(IntStream::of)
        .toArray();
  }

  private static boolean comesBefore(int added, int next) {
    return added == Spv.OP_CAPABILITY
        || (next != Spv.OP_CAPABILITY && (added == Spv.OP_EXTENSION || next != Spv.OP_EXTENSION));
  }
}
