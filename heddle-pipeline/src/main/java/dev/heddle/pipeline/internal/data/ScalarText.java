package dev.heddle.pipeline.internal.data;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Moves one scalar between text and storage, and refuses what its type cannot hold. */
public final class ScalarText {
  /** What a file loses if {@link #isRounded} holds for one of its values, for messages. */
  public static final String ROUNDED_DIGITS = "the digits that reading rounded off";

  private static final int LONGEST_TEXT = 1000;
  private static final int LONGEST_QUOTE = 40;
  private static final int MOST_WHOLE_DIGITS = 20;
  private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}{1,16}");
  private static final Map<String, Double> NON_FINITE =
      Map.of(
          "nan", Double.NaN,
          "inf", Double.POSITIVE_INFINITY,
          "infinity", Double.POSITIVE_INFINITY);

  private ScalarText() {}

  /** Tells whether some type can {@link #parse} this text. */
  public static boolean isValue(String text) {
    return isDecimal(text) || isTruth(text) || nonFinite(text) != null || isHex(text);
  }

  /** Stores the value that a text spells. */
  public static void parse(String text, Scalar type, ByteBuffer bytes, int at) {
    if (isDecimal(text)) {
      if (type.isFloat()) {
        parseFloat(text, type, bytes, at);
      } else {
        putWhole(whole(text, type), text, type, bytes, at);
      }
      return;
    }
    Double special = nonFinite(text);
    if (special != null && type.isFloat()) {
      type.put(bytes, at, special.doubleValue());
    } else if (isHex(text) && !type.isFloat()) {
      putWhole(new BigInteger(text.substring(2), 16), text, type, bytes, at);
    } else if (isTruth(text) && (type == Scalar.BOOL || type == Scalar.UINT)) {
      // SPIR-V keeps a block's bool as a uint.
      type.put(bytes, at, text.equalsIgnoreCase("true") ? 1L : 0L);
    } else {
      throw new HeddleException(
          ErrorId.WRONG_TYPE, "expected a value of type " + type.glsl() + ", found " + quote(text));
    }
  }

  /**
   * Tells whether a text has digits that a type does not keep. For a float, {@code 0.1} has none,
   * and nor has {@code 0.100000001}, which only spells the same float at greater length.
   */
  public static boolean isRounded(String text, Scalar type) {
    if ((type != Scalar.FLOAT && type != Scalar.HALF) || !isDecimal(text)) {
      return false;
    }
    double given = Double.parseDouble(text);
    ByteBuffer bytes = ByteBuffer.allocate(type.size());
    type.put(bytes, 0, given);
    double kept = type.getDouble(bytes, 0);
    if (given == kept || given == Double.parseDouble(format(type, kept))) {
      return false;
    } else if (!Double.isFinite(kept)) {
      return true;
    }
    BigDecimal digits = new BigDecimal(text);
    return new BigDecimal(kept).round(new MathContext(digits.precision())).compareTo(digits) != 0;
  }

  /** Returns the shortest text that {@link #parse} turns back into the stored value. */
  public static String format(Scalar type, ByteBuffer bytes, int at) {
    return switch (type) {
      case BOOL -> String.valueOf(type.getLong(bytes, at) != 0);
      case UINT64 -> Long.toUnsignedString(type.getLong(bytes, at));
      case INT64 -> Long.toString(type.getLong(bytes, at));
      default -> format(type, type.getDouble(bytes, at));
    };
  }

  /** Returns the shortest text for a value of a type. */
  public static String format(Scalar type, double value) {
    // Before Java 19, Float.toString and Double.toString give needless digits.
    return switch (type) {
      case DOUBLE -> NumberOutput.toString(value, true);
      case FLOAT, HALF -> NumberOutput.toString((float) value, true);
      default -> Long.toString((long) value);
    };
  }

  /**
   * Quotes NaN and the infinities: JSON has no such numbers, and strict parsers refuse the words.
   */
  public static String asJson(String formatted) {
    boolean isWord = formatted.equals("NaN") || formatted.endsWith("Infinity");
    return isWord ? '"' + formatted + '"' : formatted;
  }

  /** Copies a stored value into another type. Floats round to the nearest; nothing else changes. */
  public static void convert(
      Scalar from, ByteBuffer source, int sourceAt, Scalar to, ByteBuffer target, int targetAt) {
    if (!from.isFloat()) {
      long value = from.getLong(source, sourceAt);
      if (from == Scalar.UINT64 && value < 0) {
        parse(Long.toUnsignedString(value), to, target, targetAt);
      } else if (to.holds(value)) {
        to.put(target, targetAt, value);
      } else {
        throw doesNotFit(Long.toString(value), to);
      }
      return;
    }
    double value = from.getDouble(source, sourceAt);
    if (!to.holds(value)) {
      throw doesNotFit(format(from, value), to);
    }
    to.put(target, targetAt, value);
  }

  /** Returns a user's text in quotes, cut short and with no control characters. */
  public static String quote(String text) {
    String start = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return "'" + start.replaceAll("\\p{Cc}", "?") + "'";
  }

  private static void parseFloat(String text, Scalar type, ByteBuffer bytes, int at) {
    // Going through a double would round a float twice.
    double value = type == Scalar.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
    if (Double.isInfinite(value) || !type.holds(value)) {
      throw doesNotFit(text, type);
    }
    type.put(bytes, at, value);
  }

  /** Takes {@code 3.0} and {@code 1e3} too, which is how many programs write whole numbers. */
  private static BigInteger whole(String text, Scalar type) {
    try {
      BigDecimal value = new BigDecimal(text).stripTrailingZeros();
      if (value.scale() > 0 || value.scale() < -MOST_WHOLE_DIGITS) {
        throw doesNotFit(text, type);
      }
      return value.toBigInteger();
    } catch (NumberFormatException | ArithmeticException exponentOverflow) {
      throw doesNotFit(text, type);
    }
  }

  private static void putWhole(
      BigInteger value, String text, Scalar type, ByteBuffer bytes, int at) {
    boolean fits =
        type == Scalar.UINT64
            ? value.signum() >= 0 && value.bitLength() <= Long.SIZE
            : value.bitLength() < Long.SIZE && type.holds(value.longValue());
    if (!fits) {
      throw doesNotFit(text, type);
    }
    type.put(bytes, at, value.longValue());
  }

  private static HeddleException doesNotFit(String text, Scalar type) {
    return new HeddleException(
        ErrorId.WRONG_TYPE,
        quote(text) + " does not fit the type " + type.glsl() + ", which holds " + range(type));
  }

  private static String range(Scalar type) {
    BigInteger span = BigInteger.ONE.shiftLeft(type.size() * Byte.SIZE);
    BigInteger least = type.isUnsigned() ? BigInteger.ZERO : span.shiftRight(1).negate();
    return switch (type) {
      case BOOL -> "true or false";
      case HALF -> "magnitudes up to 65504";
      case FLOAT -> "magnitudes up to 3.4e38";
      case DOUBLE -> "magnitudes up to 1.7e308";
      default -> "whole numbers from " + least + " to " + least.add(span).subtract(BigInteger.ONE);
    };
  }

  /** Scans by hand, since this runs for every value of a large file. */
  private static boolean isDecimal(String text) {
    int start = afterSign(text, 0);
    int end = afterDigits(text, start);
    int digits = end - start;
    if (text.startsWith(".", end)) {
      end = afterDigits(text, end + 1);
      digits = end - start - 1;
    }
    if (text.startsWith("e", end) || text.startsWith("E", end)) {
      int exponent = afterSign(text, end + 1);
      end = afterDigits(text, exponent);
      digits = Math.min(digits, end - exponent);
    }
    return digits > 0 && end == text.length() && end <= LONGEST_TEXT;
  }

  private static int afterSign(String text, int at) {
    return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  private static boolean isHex(String text) {
    return HEX.matcher(text).matches();
  }

  static boolean isTruth(String text) {
    return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
  }

  private static @Nullable Double nonFinite(String text) {
    Double value = NON_FINITE.get(text.substring(afterSign(text, 0)).toLowerCase(Locale.ROOT));
    return value != null && value.isInfinite() && text.startsWith("-")
        ? Double.valueOf(Double.NEGATIVE_INFINITY)
        : value;
  }
}
