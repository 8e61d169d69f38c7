package dev.heddle.compiler.internal.spirv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A module that is being added to: its declarations, and the code that is being written. */
public final class SpirvEditor {
  private static final int GLSL_U_MIN = 38;

  public final SpirvModule module;
  public final List<int[]> code = new ArrayList<>();
  public final int uint;
  public final int bool;
  public final int uvec3;

  private final List<int[]> preamble = new ArrayList<>();
  private final List<int[]> modes = new ArrayList<>();
  private final List<int[]> annotations = new ArrayList<>();
  private final List<int[]> declarations = new ArrayList<>();
  private final List<Integer> variables = new ArrayList<>();
  private final Map<List<Integer>, Integer> known = new HashMap<>();
  private final Map<Integer, Instruction> results = new HashMap<>();
  private int bound;
  private int glslSet;

  public SpirvEditor(SpirvModule module) {
    this.module = module;
    this.bound = module.words()[Spv.BOUND_WORD];
    for (Instruction in : Instruction.all(module.words())) {
      if (in.op() >= Spv.OP_TYPE_VOID && in.op() <= Spv.OP_TYPE_FUNCTION) {
        known.putIfAbsent(key(in.op(), in.wordsFrom(2)), in.word(1));
      } else if (in.op() == Spv.OP_EXT_INST_IMPORT && in.string(2).equals("GLSL.std.450")) {
        glslSet = in.word(1);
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

  public static int[] words(int op, int... operands) {
    return join(new int[] {((operands.length + 1) << 16) | op}, operands);
  }

  public static int[] withText(int op, String text, int... before) {
    byte[] bytes = text.getBytes(UTF_8);
    int[] operands = Arrays.copyOf(before, before.length + bytes.length / Integer.BYTES + 1);
    for (int i = 0; i < bytes.length; i++) {
      operands[before.length + i / Integer.BYTES] |=
          Byte.toUnsignedInt(bytes[i]) << (i % Integer.BYTES * Byte.SIZE);
    }
    return words(op, operands);
  }

  public static int[] join(int[] first, int... rest) {
    int[] all = Arrays.copyOf(first, first.length + rest.length);
    System.arraycopy(rest, 0, all, first.length, rest.length);
    return all;
  }

  private static List<Integer> key(int op, int... operands) {
    return IntStream.concat(IntStream.of(op), IntStream.of(operands)).boxed().toList();
  }

  public int newId() {
    return bound++;
  }

  /**
   * Returns the instruction of the original module that gives a value, if its type is a plain one.
   */
  public @Nullable Instruction definition(int id) {
    return results.get(id);
  }

  /** Returns the type of a value of the original module. */
  public Instruction typeOf(int id) {
    return module.get(requireNonNull(definition(id)).word(1));
  }

  public int type(int op, int... operands) {
    return known.computeIfAbsent(key(op, operands), unused -> newType(op, operands));
  }

  public int newType(int op, int... operands) {
    int id = newId();
    declarations.add(words(op, join(new int[] {id}, operands)));
    return id;
  }

  public int vector(int scalar, int length) {
    return length == 1 ? scalar : type(Spv.OP_TYPE_VECTOR, scalar, length);
  }

  public int constant(int op, int type, int... operands) {
    return known.computeIfAbsent(
        key(op, join(new int[] {type}, operands)),
        unused -> {
          int id = newId();
          declarations.add(words(op, join(new int[] {type, id}, operands)));
          return id;
        });
  }

  public int number(int value) {
    return constant(Spv.OP_CONSTANT, uint, value);
  }

  /** Declares a uint whose value is known only later, and returns what takes that. */
  public IntConsumer reserve(int id) {
    int[] constant = words(Spv.OP_CONSTANT, uint, id, 0);
    declarations.add(constant);
    return value -> constant[constant.length - 1] = value;
  }

  public int truth(boolean value) {
    return constant(value ? Spv.OP_CONSTANT_TRUE : Spv.OP_CONSTANT_FALSE, bool);
  }

  public int variable(int pointerType, int storage) {
    int id = newId();
    declarations.add(words(Spv.OP_VARIABLE, pointerType, id, storage));
    use(id, storage);
    return id;
  }

  /** Lists a variable with the entry point. Before SPIR-V 1.4 only inputs may stand there. */
  public void use(int variable, int storage) {
    if (storage == Spv.STORAGE_INPUT || module.minorVersion() >= 4) {
      variables.add(variable);
    }
  }

  public void annotate(int[] instruction) {
    annotations.add(instruction);
  }

  /** Gives the entry point an execution mode. */
  public void addMode(int[] instruction) {
    modes.add(instruction);
  }

  /** Declares a storage buffer of uints, and returns its variable. Its binding is yet to be set. */
  public int wordBuffer(boolean isWritten) {
    int array = newType(Spv.OP_TYPE_RUNTIME_ARRAY, uint);
    int block = newType(Spv.OP_TYPE_STRUCT, array);
    int variable =
        variable(type(Spv.OP_TYPE_POINTER, Spv.STORAGE_BUFFER, block), Spv.STORAGE_BUFFER);
    annotate(words(Spv.OP_DECORATE, array, Spv.ARRAY_STRIDE, Integer.BYTES));
    annotate(words(Spv.OP_DECORATE, block, Spv.BLOCK));
    annotate(words(Spv.OP_MEMBER_DECORATE, block, 0, Spv.OFFSET, 0));
    annotate(words(Spv.OP_DECORATE, variable, Spv.DESCRIPTOR_SET, 0));
    annotate(words(Spv.OP_DECORATE, variable, Spv.BINDING, 0));
    if (!isWritten) {
      annotate(words(Spv.OP_MEMBER_DECORATE, block, 0, Spv.NON_WRITABLE));
    }
    if (module.minorVersion() < 3) {
      require(withText(Spv.OP_EXTENSION, "SPV_KHR_storage_buffer_storage_class"));
    }
    return variable;
  }

  /** Returns a pointer to a word of a {@link #wordBuffer}. */
  public int wordAt(int buffer, int index) {
    int pointer = type(Spv.OP_TYPE_POINTER, Spv.STORAGE_BUFFER, uint);
    return emit(Spv.OP_ACCESS_CHAIN, pointer, buffer, number(0), index);
  }

  /** Adds a capability, an extension or an import. */
  public void require(int[] instruction) {
    if (preamble.stream().noneMatch(other -> Arrays.equals(other, instruction))) {
      preamble.add(instruction);
    }
  }

  /** Writes an instruction, and returns its result. */
  public int emit(int op, int type, int... operands) {
    int id = newId();
    code.add(words(op, join(new int[] {type, id}, operands)));
    return id;
  }

  /** Writes an instruction from all its operands. */
  public void write(int op, int... operands) {
    code.add(words(op, operands));
  }

  public void copy(Instruction in) {
    code.add(in.wordsFrom(0));
  }

  /** Writes a selection with one branch, which must not end its block. */
  public void when(int condition, Runnable branch) {
    when(condition, newId(), branch);
  }

  /** Writes such a selection, whose branch has the label {@code taken}. */
  public void when(int condition, int taken, Runnable branch) {
    int merge = newId();
    write(Spv.OP_SELECTION_MERGE, merge, 0);
    write(Spv.OP_BRANCH_CONDITIONAL, condition, taken, merge);
    write(Spv.OP_LABEL, taken);
    branch.run();
    write(Spv.OP_BRANCH, merge);
    write(Spv.OP_LABEL, merge);
  }

  /**
   * Writes a loop that tests a count after each turn, and so has at least one.
   *
   * @param body is given the id of the turn's number, from 0
   * @return the id of the number of turns that ran
   */
  public int repeat(int count, IntConsumer body) {
    int before = newId();
    int header = newId();
    int first = newId();
    int latch = newId();
    int merge = newId();
    int turns = newId();
    write(Spv.OP_BRANCH, before);
    write(Spv.OP_LABEL, before);
    write(Spv.OP_BRANCH, header);
    write(Spv.OP_LABEL, header);
    int turn = emit(Spv.OP_PHI, uint, number(0), before, turns, latch);
    write(Spv.OP_LOOP_MERGE, merge, latch, 0);
    write(Spv.OP_BRANCH, first);
    write(Spv.OP_LABEL, first);
    body.accept(turn);
    write(Spv.OP_BRANCH, latch);
    write(Spv.OP_LABEL, latch);
    write(Spv.OP_I_ADD, uint, turns, turn, number(1));
    write(Spv.OP_BRANCH_CONDITIONAL, emit(Spv.OP_U_LESS_THAN, bool, turns, count), header, merge);
    write(Spv.OP_LABEL, merge);
    return turns;
  }

  /**
   * Writes a function that returns nothing.
   *
   * @param body is given the ids of the parameters
   */
  public void procedure(int id, Consumer<int[]> body, int... parameterTypes) {
    int nothing = type(Spv.OP_TYPE_VOID);
    int signature = type(Spv.OP_TYPE_FUNCTION, join(new int[] {nothing}, parameterTypes));
    write(Spv.OP_FUNCTION, nothing, id, 0, signature);
    int[] parameters =
        IntStream.of(parameterTypes).map(type -> emit(Spv.OP_FUNCTION_PARAMETER, type)).toArray();
    write(Spv.OP_LABEL, newId());
    body.accept(parameters);
    write(Spv.OP_RETURN);
    write(Spv.OP_FUNCTION_END);
  }

  public void call(int procedure, int... arguments) {
    emit(Spv.OP_FUNCTION_CALL, type(Spv.OP_TYPE_VOID), join(new int[] {procedure}, arguments));
  }

  /**
   * Puts a new function in the place of the entry point's, which must be in {@link #code} already.
   *
   * @param body is given the new id of the old function, to call it by
   */
  public void wrapEntry(int entry, IntConsumer body) {
    int inner = newId();
    for (int[] words : code) {
      if ((words[0] & 0xffff) == Spv.OP_FUNCTION && words[2] == entry) {
        words[2] = inner;
      }
    }
    procedure(entry, none -> body.accept(inner));
  }

  /** Returns the lesser of two integers of a type, taking both as unsigned. */
  public int unsignedMin(int type, int a, int b) {
    if (glslSet == 0) {
      glslSet = newId();
      require(withText(Spv.OP_EXT_INST_IMPORT, "GLSL.std.450", glslSet));
    }
    return emit(Spv.OP_EXT_INST, type, glslSet, GLSL_U_MIN, a, b);
  }

  /** Returns an integer, or a vector of them, as so many uints. */
  public int unsigned(int value) {
    Instruction type = typeOf(value);
    boolean isVector = type.op() == Spv.OP_TYPE_VECTOR;
    Instruction scalar = isVector ? module.get(type.word(2)) : type;
    int wanted = vector(uint, isVector ? type.word(3) : 1);
    return scalar.word(2) != Integer.SIZE
        ? emit(scalar.word(3) == 0 ? Spv.OP_U_CONVERT : Spv.OP_S_CONVERT, wanted, value)
        : type.word(1) == wanted ? value : emit(Spv.OP_BITCAST, wanted, value);
  }

  /** Returns a uvec3 of up to three uints, filled up with a number. */
  public int triple(List<Integer> parts, int filler) {
    return emit(
        Spv.OP_COMPOSITE_CONSTRUCT,
        uvec3,
        IntStream.range(0, 3).map(i -> i < parts.size() ? parts.get(i) : number(filler)).toArray());
  }

  public List<Integer> components(int uints, int count) {
    return count == 1
        ? List.of(uints)
        : IntStream.range(0, count)
            .mapToObj(i -> emit(Spv.OP_COMPOSITE_EXTRACT, uint, uints, i))
            .toList();
  }

  /** Returns the module, with {@link #code} as its functions and with one entry point. */
  public int[] finish(int entry) {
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
        all.addAll(modes);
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
