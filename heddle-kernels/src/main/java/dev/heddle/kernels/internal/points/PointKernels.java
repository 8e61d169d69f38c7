package dev.heddle.kernels.internal.points;

import dev.heddle.ComputePass;
import dev.heddle.DrawPass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.Size;
import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Declares the passes of one unit.
 *
 * @param owner a class that the shaders lie beside
 * @param macros for each shader, with {@code THREADS} among them
 */
public record PointKernels(
    GraphBuilder graph, LibraryPass.Arguments arguments, Class<?> owner, Macros macros) {
  /** Bounds places, speeds and rates, so that their products stay finite. */
  public static final double FAR = 1e9;

  private static final int ROW_OF_GROUPS = 65_535;
  private static final Pattern HYPHEN = Pattern.compile("-(\\w)");

  /** Returns this with one more macro. */
  public PointKernels with(String macro, int value) {
    Map<String, Integer> all = new HashMap<>(macros.values());
    all.put(macro, value);
    return new PointKernels(graph, arguments, owner, new Macros(all));
  }

  /** Returns this with one more macro, which is 1 or 0. */
  public PointKernels with(String macro, boolean isOn) {
    return with(macro, isOn ? 1 : 0);
  }

  /** Adds a pass that has yet to be told how much to run. */
  public ComputePass dispatch(String name, String shader) {
    return graph.dispatch(name, ShaderSource.resource(owner, shader), null, options());
  }

  /** Adds a pass of at least so many threads, whose groups are numbered over two axes. */
  public ComputePass dispatch(String name, String shader, long threads) {
    long groups = macros.tiles(threads, "THREADS");
    long rows = Macros.tiles(groups, ROW_OF_GROUPS);
    return dispatch(name, shader).groups(new Size(Macros.tiles(groups, rows), rows, 1));
  }

  public DrawPass draw(String name, String shader) {
    return graph.draw(name, ShaderSource.resource(owner, shader), null, options());
  }

  private CompileOptions options() {
    CompileOptions options = CompileOptions.defaults();
    for (Map.Entry<String, Integer> macro : new TreeMap<>(macros.values()).entrySet()) {
      options = options.define(macro.getKey(), macro.getValue().toString());
    }
    return options;
  }

  /** Passes an option such as {@code look-at} on to the constant {@code lookAt}. */
  public void forward(Pass<?> pass, String option, Object usual, double least, double most) {
    String constant =
        HYPHEN.matcher(option).replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
    Options.forward(arguments, option, pass, constant, usual, least, most);
  }

  /** Passes on a place or a direction. */
  public void forwardVector(Pass<?> pass, String option, double x, double y, double z) {
    forward(pass, option, List.of(x, y, z), -FAR, FAR);
  }

  /** Passes on the length of a step in seconds. */
  public void forwardStep(Pass<?> pass) {
    forward(pass, "dt", 1.0 / 60, 0, 10);
  }
}
