package dev.heddle.pipeline.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.internal.names.Names;
import dev.heddle.pipeline.internal.document.Expression;
import dev.heddle.pipeline.internal.document.Param;
import dev.heddle.pipeline.internal.document.PipelineFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that a dollar sign can name. */
final class Variables {
  private final PipelineFile file;
  private final Map<String, Variable> all = new HashMap<>();
  private final Variable frame = new Variable(0);
  private final Variable time = new Variable(0);
  private final Variable dt = new Variable(LoadedPipeline.FIXED_DT);
  private final Variable mouse = new Variable(0, 0, 0);
  private final Variable drag = new Variable(0, 0);
  private final double[] one = new double[1];

  /** Where variables go among the constants of the file's own shaders. */
  final List<Link> links = new ArrayList<>();

  Variables(PipelineFile file, Map<String, String> given) {
    this.file = file;
    all.putAll(Map.of("frame", frame, "time", time, "dt", dt, "mouse", mouse, "drag", drag));
    file.params().forEach((name, param) -> all.put(name, new Variable(param)));
    given.forEach(
        (name, text) -> {
          Variable variable = param(name);
          Param param = requireNonNull(variable.param);
          variable.set(
              Stream.of(text.split(",", -1))
                  .map(String::strip)
                  .mapToDouble(param::parse)
                  .toArray());
        });
  }

  Variable get(Expression.Dollar dollar) {
    return requireNonNull(all.get(dollar.name()));
  }

  /** Tells whether a variable is seldom a whole number, whatever it is now. */
  boolean isSeconds(Variable variable) {
    return variable == time || variable == dt;
  }

  Variable param(String name) {
    Variable variable = all.get(name);
    if (variable == null || variable.param == null) {
      throw Names.unknown(file.path().toString(), "parameter", name, file.params().keySet());
    }
    return variable;
  }

  void set(Variable variable, double value) {
    one[0] = value;
    variable.set(one);
  }

  void setClock(long frameNumber, double seconds, double step) {
    set(frame, (double) frameNumber);
    set(time, seconds);
    set(dt, step);
  }

  /** Moves the pointer. A move between two pressed states adds to the drag. */
  void point(double x, double y, boolean isPressed) {
    if (isPressed && mouse.get(2) != 0) {
      drag.set(drag.get(0) + x - mouse.get(0), drag.get(1) + y - mouse.get(1));
    }
    mouse.set(x, y, isPressed ? 1 : 0);
  }

  boolean readsPointer() {
    return mouse.isUsed() || drag.isUsed();
  }

  /** Takes the value of each parameter that an earlier version of the file declared alike. */
  void carryOver(Variables earlier) {
    mouse.set(earlier.mouse.toArray());
    drag.set(earlier.drag.toArray());
    file.params()
        .forEach(
            (name, param) -> {
              Param old = earlier.file.params().get(name);
              if (old != null && old.isDeclaredLike(param) && !param(name).isFixed()) {
                param(name).set(earlier.param(name).toArray());
              }
            });
  }
}
