package dev.heddle.pipeline.internal.assembly;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.document.Param;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The present value of a parameter or of the clock, which it passes on to all that use it. */
final class Variable {
  /** Is null for the clock. */
  final @Nullable Param param;

  private final double[] values;
  private final double[] before;
  private final List<Runnable> users = new ArrayList<>();

  /** A resource that took its size from the value, which therefore stays as it is. */
  private @Nullable String sized;

  Variable(Param param) {
    this.param = param;
    this.values = param.value().stream().mapToDouble(Double::doubleValue).toArray();
    this.before = values.clone();
  }

  Variable(double... start) {
    this.param = null;
    this.values = start.clone();
    this.before = values.clone();
  }

  int length() {
    return values.length;
  }

  double get(int component) {
    return values[component];
  }

  double[] toArray() {
    return values.clone();
  }

  /** Has something done whenever the value changes. */
  void onChange(Runnable user) {
    users.add(user);
  }

  boolean isUsed() {
    return !users.isEmpty();
  }

  void fixAsSizeOf(String resource) {
    sized = resource;
  }

  boolean isFixed() {
    return sized != null;
  }

  /** Allocates nothing. A value that is refused changes nothing. */
  void set(double... next) {
    if (param != null) {
      if (next.length != values.length) {
        throw new HeddleException(
            ErrorId.WRONG_LENGTH,
            "parameter '%s' takes %s, not %d"
                .formatted(param.name(), DataErrors.count(values.length, "value"), next.length));
      }
      for (int i = 0; i < next.length; i++) {
        param.check(i, next[i]);
      }
    }
    if (Arrays.equals(values, next)) {
      return;
    } else if (param != null && isFixed()) {
      throw new HeddleException(
          ErrorId.GRAPH_ERROR,
          "parameter '%s' is the size of '%s', so it is fixed when the file is loaded; change it in the file"
              .formatted(param.name(), sized));
    }
    System.arraycopy(values, 0, before, 0, values.length);
    try {
      passOn(next);
    } catch (HeddleException e) {
      passOn(before);
      throw e;
    }
  }

  private void passOn(double[] next) {
    System.arraycopy(next, 0, values, 0, values.length);
    for (int i = 0; i < users.size(); i++) {
      users.get(i).run();
    }
  }
}
