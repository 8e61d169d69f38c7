package dev.heddle.kernels.internal;

import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the numeric options of a library pass. */
public final class Options {
  private static final Pattern HYPHEN = Pattern.compile("-(\\w)");

  private Options() {}

  /** Returns an option that is a whole number within bounds, both of which are allowed. */
  public static int whole(
      LibraryPass.Arguments arguments, String name, int otherwise, int least, int most) {
    double value = arguments.number(name, otherwise);
    if (arguments.has(name) && (!(value >= least && value <= most) || value != Math.rint(value))) {
      throw new HeddleException(
          ErrorId.OUT_OF_RANGE,
          "'%s' is a whole number from %d to %d, not %s".formatted(name, least, most, text(value)));
    }
    return (int) value;
  }

  /**
   * Passes an option such as {@code look-at} on to the constant {@code lookAt}, with a default, and
   * refuses a value outside bounds.
   */
  public static void forward(
      LibraryPass.Arguments arguments,
      String name,
      Pass<?> pass,
      Object usual,
      double least,
      double most) {
    String constant =
        HYPHEN.matcher(name).replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
    arguments.limit(name, least, most);
    arguments.forward(name, pass.set(constant, usual), constant);
  }

  public static String text(double value) {
    return value == (long) value ? Long.toString((long) value) : Double.toString(value);
  }
}
