package dev.heddle.pipeline.internal.npy;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.ScalarText;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One item of a NumPy array, as a flat list of its scalars.
 *
 * @param size the bytes of an item, gaps included
 */
record Dtype(List<Field> fields, int size) {
  private static final int MOST_FIELDS = 1 << 22;
  private static final Map<Scalar, String> CODES =
      Map.ofEntries(
          entry(Scalar.INT8, "i1"),
          entry(Scalar.UINT8, "u1"),
          entry(Scalar.INT16, "i2"),
          entry(Scalar.UINT16, "u2"),
          entry(Scalar.INT, "i4"),
          entry(Scalar.UINT, "u4"),
          entry(Scalar.INT64, "i8"),
          entry(Scalar.UINT64, "u8"),
          entry(Scalar.HALF, "f2"),
          entry(Scalar.FLOAT, "f4"),
          entry(Scalar.DOUBLE, "f8"));

  /**
   * One scalar of an item.
   *
   * @param path such as {@code lights[1].colour[2]}; empty where the dtype has no names
   * @param isBool whether the scalar is a byte that is only 0 or 1
   */
  record Field(String path, Scalar scalar, ByteOrder order, int offset, boolean isBool) {
    /** Returns the field of a plain dtype. */
    static Field of(Scalar scalar) {
      return new Field("", scalar, ByteOrder.LITTLE_ENDIAN, 0, false);
    }

    /** Returns the {@code descr} of a little-endian array of these. */
    String descr() {
      return isBool ? "'|b1'" : describe(scalar);
    }

    /** Returns NumPy's name for the type, such as {@code uint8}. */
    String typeName() {
      String kind = scalar.isFloat() ? "float" : scalar.isUnsigned() ? "uint" : "int";
      return isBool ? "bool" : kind + scalar.size() * Byte.SIZE;
    }

    /** Tells whether a number is within this field's range, and whole if its type is. */
    boolean holds(double value) {
      return (isBool ? Scalar.BOOL : scalar).holds(value);
    }

    Field within(String prefix, int start) {
      String dot = path.isEmpty() || path.startsWith("[") ? "" : ".";
      return new Field(prefix + dot + path, scalar, order, start + offset, isBool);
    }
  }

  /** Returns the dtype that a header's {@code descr} spells. */
  static Dtype parse(Object descr) {
    if (!(descr instanceof List<?> members)) {
      return plain(descr.toString());
    }
    List<Field> fields = new ArrayList<>();
    int size = 0;
    for (Object member : members) {
      if (!(member instanceof List<?> parts) || parts.size() < 2) {
        throw NpyHeader.damaged();
      }
      Dtype type = parse(parts.get(1));
      List<Integer> axes = parts.size() > 2 ? NpyHeader.axes(parts.get(2)) : List.of();
      for (int axis = axes.size() - 1; axis >= 0; axis--) {
        type = type.times(axes.get(axis));
      }
      checkCount((long) fields.size() + type.fields.size());
      for (Field field : type.fields) {
        fields.add(field.within(parts.get(0).toString(), size));
      }
      size = HostMemory.checkSize((long) size + type.size);
    }
    return new Dtype(fields, size);
  }

  /** Returns the {@code descr} of a type's innermost items, with no padding between members. */
  static String describe(DataType type) {
    if (type instanceof DataType.Array array) {
      return describe(array.element());
    }
    if (type instanceof DataType.Struct struct) {
      return struct.members().stream().map(Dtype::describe).collect(joining(", ", "[", "]"));
    }
    Scalar scalar = new ScalarRun(type, ScalarRun.Order.ROWS).scalar(0);
    String code = CODES.get(scalar == Scalar.BOOL ? Scalar.UINT : scalar);
    return (scalar.size() == 1 ? "'|" : "'<") + code + "'";
  }

  /** Returns the axes that a value of a type has as an array. */
  static List<Integer> axes(DataType type) {
    if (type instanceof DataType.Vector vector) {
      return List.of(vector.length());
    } else if (type instanceof DataType.Matrix matrix) {
      return List.of(matrix.rows(), matrix.columns());
    } else if (type instanceof DataType.Array array) {
      return Stream.concat(Stream.of(array.length()), axes(array.element()).stream()).toList();
    }
    return List.of();
  }

  boolean isPlain() {
    return fields.size() == 1 && fields.get(0).path().isEmpty();
  }

  /** Returns the dtype of an array of these. */
  Dtype times(int count) {
    checkCount((long) count * Math.max(1, fields.size()));
    int total = HostMemory.checkSize((long) count * size);
    List<Field> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      for (Field field : fields) {
        all.add(field.within("[" + i + "]", i * size));
      }
    }
    return new Dtype(all, total);
  }

  private static String describe(DataType.Member member) {
    List<Integer> axes = axes(member.type());
    String name = new String(JsonStringEncoder.getInstance().quoteAsString(member.name()));
    String shape = axes.isEmpty() ? "" : ", " + NpyHeader.tuple(axes);
    return "(\"" + name + "\", " + describe(member.type()) + shape + ")";
  }

  private static Dtype plain(String descr) {
    String code = descr.replaceFirst("^[<>|=]", "");
    if (code.matches("V\\d{1,9}")) {
      return new Dtype(List.of(), Integer.parseInt(code.substring(1)));
    }
    ByteOrder order = descr.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    for (Map.Entry<Scalar, String> known : CODES.entrySet()) {
      if (known.getValue().equals(code)) {
        return new Dtype(
            List.of(new Field("", known.getKey(), order, 0, false)), known.getKey().size());
      }
    }
    if (code.equals("b1")) {
      // As a signed byte, true stays 1 in a texture; an unsigned one would be 1/255 of white.
      return new Dtype(List.of(new Field("", Scalar.INT8, order, 0, true)), 1);
    }
    throw new HeddleException(
        ErrorId.INVALID_DATA,
        "the dtype "
            + ScalarText.quote(descr)
            + " is no bool, integer or float of up to 64 bits; convert the array with astype");
  }

  private static void checkCount(long scalars) {
    if (scalars > MOST_FIELDS) {
      throw new HeddleException(
          ErrorId.LIMIT_EXCEEDED, "one element has more than " + MOST_FIELDS + " scalars");
    }
  }
}
