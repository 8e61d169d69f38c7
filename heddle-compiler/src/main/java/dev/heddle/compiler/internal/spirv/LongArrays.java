package dev.heddle.compiler.internal.spirv;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Mends the initialisers of long arrays. An instruction has at most 65,535 words, but glslang lists
 * any number of elements in one and lets the word count overflow. The type of such an array becomes
 * an array of rows, and each index into it becomes a row and a column.
 */
public final class LongArrays {
  /** The opcode, the type and the result come before the elements. */
  private static final int HEAD = 3;

  /** The most elements that one instruction can list. */
  public static final int MOST_ELEMENTS = 0xffff - HEAD;

  private static final int ROW_BITS = 10;
  private static final int ROW = 1 << ROW_BITS;
  private static final int OP_COMPOSITE_INSERT = 82;
  private static final int OP_COPY_LOGICAL = 400;
  private static final Set<Integer> LISTS =
      Set.of(Spv.OP_CONSTANT_COMPOSITE, Spv.OP_SPEC_CONSTANT_COMPOSITE, Spv.OP_COMPOSITE_CONSTRUCT);

  /** The other instructions whose result may be an array, hold one or point to one. */
  private static final Set<Integer> CARRIERS =
      Set.of(
          Spv.OP_UNDEF,
          Spv.OP_CONSTANT_NULL,
          Spv.OP_FUNCTION_PARAMETER,
          Spv.OP_FUNCTION_CALL,
          Spv.OP_VARIABLE,
          Spv.OP_LOAD,
          Spv.OP_ACCESS_CHAIN,
          Spv.OP_COMPOSITE_EXTRACT,
          OP_COMPOSITE_INSERT,
          Spv.OP_COPY_OBJECT,
          Spv.OP_SELECT,
          Spv.OP_PHI,
          OP_COPY_LOGICAL);

  /** The ids of a row's type, of the type of an index, and of the constants that part an index. */
  private record Rows(int type, int uint, int shift, int mask) {}

  private final List<int[]> instructions = new ArrayList<>();

  /** Types and scalar constants. */
  private final Map<Integer, int[]> definitions = new HashMap<>();

  private final Map<Integer, Integer> typeOf = new HashMap<>();
  private final Map<Integer, Integer> longTypes = new HashMap<>();
  private final Map<Integer, Rows> rows = new HashMap<>();
  private final IntStream.Builder out = IntStream.builder();
  private int nextId;

  private LongArrays() {}

  /** Tells whether every instruction of glslang's module is short enough as it is. */
  public static boolean fit(int[] spirv) {
    LongArrays arrays = new LongArrays();
    return arrays.read(spirv) && arrays.longTypes.isEmpty();
  }

  /**
   * Returns glslang's module with its long arrays in rows. Returns nothing if an instruction of
   * another sort is too long, or if such an array is copied whole to or from a block.
   */
  public static Optional<int[]> inRows(int[] spirv) {
    LongArrays arrays = new LongArrays();
    if (!arrays.read(spirv) || arrays.instructions.stream().anyMatch(arrays::changesLayout)) {
      return Optional.empty();
    }
    return Optional.of(arrays.longTypes.isEmpty() ? spirv : arrays.write(spirv));
  }

  /** Returns whether the words split into whole instructions. */
  private boolean read(int[] spirv) {
    for (int at = Spv.HEADER_WORDS; at < spirv.length; ) {
      int op = spirv[at] & 0xffff;
      int elements = LISTS.contains(op) && at + 1 < spirv.length ? arrayLength(spirv[at + 1]) : 0;
      int length = elements > MOST_ELEMENTS ? HEAD + elements : spirv[at] >>> 16;
      if (length == 0 || length > spirv.length - at) {
        return false;
      }
      int[] in = Arrays.copyOfRange(spirv, at, at + length);
      in[0] = op;
      instructions.add(in);
      at += length;
      if (elements > MOST_ELEMENTS) {
        longTypes.put(in[1], elements);
      }
      if (length > 1 && op >= Spv.OP_TYPE_VOID && op <= Spv.OP_TYPE_POINTER) {
        definitions.put(in[1], in);
      } else if (length > HEAD && op == Spv.OP_CONSTANT) {
        definitions.put(in[2], in);
      } else if (length >= HEAD && (LISTS.contains(op) || CARRIERS.contains(op))) {
        typeOf.put(in[2], in[1]);
      }
    }
    return true;
  }

  private int arrayLength(int type) {
    int[] array = definitions.get(type);
    int[] length =
        array != null && array[0] == Spv.OP_TYPE_ARRAY ? definitions.get(array[3]) : null;
    return length == null ? 0 : length[3];
  }

  private boolean changesLayout(int[] in) {
    return in[0] == OP_COPY_LOGICAL
        && !longTypes.isEmpty()
        && (holdsLongArray(in[1]) || holdsLongArray(typeOf.getOrDefault(in[3], 0)));
  }

  private boolean holdsLongArray(int id) {
    int[] type = definitions.get(id);
    return longTypes.containsKey(id)
        || (type != null
            && (type[0] == Spv.OP_TYPE_ARRAY || type[0] == Spv.OP_TYPE_STRUCT)
            && Arrays.stream(type, 2, type.length).anyMatch(this::holdsLongArray));
  }

  private int[] write(int[] spirv) {
    nextId = spirv[Spv.BOUND_WORD];
    Arrays.stream(spirv, 0, Spv.HEADER_WORDS).forEach(out);
    for (int[] in : instructions) {
      if (in[0] == Spv.OP_TYPE_ARRAY && longTypes.containsKey(in[1])) {
        declare(in);
      } else if (LISTS.contains(in[0]) && longTypes.containsKey(in[1])) {
        list(in);
      } else if (in[0] == Spv.OP_ACCESS_CHAIN || in[0] == Spv.OP_COMPOSITE_EXTRACT) {
        index(in, HEAD);
      } else if (in[0] == OP_COMPOSITE_INSERT) {
        index(in, HEAD + 1);
      } else {
        emit(in);
      }
    }
    int[] words = out.build().toArray();
    words[Spv.BOUND_WORD] = nextId;
    return words;
  }

  private void declare(int[] array) {
    int[] length = definition(array[3]);
    int uint = length[1];
    int row = nextId++;
    emit(Spv.OP_TYPE_ARRAY, row, array[2], value(Spv.OP_CONSTANT, uint, ROW));
    emit(Spv.OP_TYPE_ARRAY, array[1], row, value(Spv.OP_CONSTANT, uint, rowsFor(length[3])));
    rows.put(
        array[1],
        new Rows(
            row,
            uint,
            value(Spv.OP_CONSTANT, uint, ROW_BITS),
            value(Spv.OP_CONSTANT, uint, ROW - 1)));
  }

  private static int rowsFor(int elements) {
    return (elements + ROW - 1) / ROW;
  }

  /** The last element fills the rest of the last row. */
  private void list(int[] in) {
    int type = requireNonNull(rows.get(in[1])).type();
    int[] whole = Arrays.copyOf(in, HEAD + rowsFor(in.length - HEAD));
    for (int row = 0; HEAD + row < whole.length; row++) {
      int first = HEAD + row * ROW;
      int[] elements = new int[ROW];
      Arrays.setAll(elements, i -> in[Math.min(first + i, in.length - 1)]);
      whole[HEAD + row] = value(in[0], type, elements);
    }
    emit(whole);
  }

  /** Follows the indices after the word {@code base}, which are ids in an access chain. */
  private void index(int[] in, int base) {
    boolean hasIds = in[0] == Spv.OP_ACCESS_CHAIN;
    IntStream.Builder words = IntStream.builder();
    Arrays.stream(in, 0, base + 1).forEach(words);
    int type = typeOf.getOrDefault(in[base], 0);
    type = hasIds && type != 0 ? definition(type)[3] : type;
    for (int i = base + 1; i < in.length; i++) {
      Rows parted = rows.get(type);
      if (parted == null) {
        words.add(in[i]);
      } else if (hasIds) {
        words.add(value(Spv.OP_SHIFT_RIGHT_LOGICAL, parted.uint(), in[i], parted.shift()));
        words.add(value(Spv.OP_BITWISE_AND, parted.uint(), in[i], parted.mask()));
      } else {
        words.add(in[i] / ROW).add(in[i] % ROW);
      }
      int[] outer = definitions.get(type);
      if (outer != null) {
        int member = outer[0] != Spv.OP_TYPE_STRUCT ? 0 : hasIds ? definition(in[i])[3] : in[i];
        type = outer[2 + member];
      }
    }
    emit(words.build().toArray());
  }

  private int[] definition(int id) {
    return requireNonNull(definitions.get(id));
  }

  /** Writes an instruction that has a result, and returns its id. */
  private int value(int op, int type, int... operands) {
    int id = nextId++;
    emit(IntStream.concat(IntStream.of(op, type, id), IntStream.of(operands)).toArray());
    return id;
  }

  private void emit(int... opAndOperands) {
    out.add(opAndOperands.length << 16 | opAndOperands[0]);
    Arrays.stream(opAndOperands, 1, opAndOperands.length).forEach(out);
  }
}
