package dev.heddle.internal.packing;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import java.nio.ByteBuffer;

/** Stores a Java number as a shader's scalar, and refuses any that would become another number. */
public final class Numbers {
  private Numbers() {}

  /** Stores an integer of {@code bytes} bytes. An unsigned type of that size takes its bits. */
  public static void put(
      DataType type, ByteBuffer target, int at, long value, int bytes, String where) {
    Scalar scalar = scalar(type, where);
    boolean isBits = scalar.isUnsigned() && scalar != Scalar.BOOL && scalar.size() == bytes;
    if (!isBits && !scalar.holds(value)) {
      throw cannotHold(scalar, Long.toString(value), where);
    }
    scalar.put(target, at, value);
  }

  public static void put(DataType type, ByteBuffer target, int at, double value, String where) {
    Scalar scalar = scalar(type, where);
    if (!scalar.holds(value)) {
      throw cannotHold(scalar, show(value), where);
    }
    scalar.put(target, at, value);
  }

  /** GLSL stores a {@code bool} in a block as a {@code uint}, so any integer takes one. */
  public static void put(DataType type, ByteBuffer target, int at, boolean value, String where) {
    Scalar scalar = scalar(type, where);
    if (scalar.isFloat()) {
      throw cannotHold(scalar, Boolean.toString(value), where);
    }
    scalar.put(target, at, value ? 1L : 0L);
  }

  static void putBoxed(Scalar scalar, ByteBuffer target, int at, Object value, String where) {
    if (value instanceof Float || value instanceof Double) {
      put(scalar, target, at, ((Number) value).doubleValue(), where);
    } else if (value instanceof Boolean truth) {
      put(scalar, target, at, truth.booleanValue(), where);
    } else {
      int bytes =
          value instanceof Long ? 8 : value instanceof Integer ? 4 : value instanceof Short ? 2 : 1;
      put(scalar, target, at, ((Number) value).longValue(), bytes, where);
    }
  }

  static String show(double value) {
    if (value == Math.rint(value) && Math.abs(value) < 1e15) {
      return Long.toString((long) value);
    }
    return (float) value == value ? Float.toString((float) value) : Double.toString(value);
  }

  private static Scalar scalar(DataType type, String where) {
    if (type instanceof Scalar scalar) {
      return scalar;
    } else if (type instanceof DataType.Array array && ScalarRun.count(array) == 1) {
      return scalar(array.element(), where);
    }
    throw new HeddleException(
        ErrorId.WRONG_LENGTH,
        where
            + " is a "
            + type.glsl()
            + ", which takes "
            + ScalarRun.count(type)
            + " values, not 1");
  }

  private static HeddleException cannotHold(Scalar scalar, String value, String where) {
    return new HeddleException(
        ErrorId.WRONG_TYPE, where + " is a " + scalar.glsl() + ", which cannot hold " + value);
  }
}
