package dev.heddle.kernels.internal.points;

import dev.heddle.ComputePass;
import dev.heddle.DrawPass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import java.util.List;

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

  /** Returns this with one more macro, which is 1 or 0. */
  public PointKernels with(String macro, boolean isOn) {
    return new PointKernels(graph, arguments, owner, macros.over(macro + (isOn ? "=1" : "=0")));
  }

  /** Adds a pass that has yet to be told how much to run. */
  public ComputePass dispatch(String name, String shader) {
    return shader(shader).dispatch(graph, name);
  }

  /** Adds a pass of at least so many threads, whose groups are numbered over two axes. */
  public ComputePass dispatch(String name, String shader, long threads) {
    return shader(shader).dispatch(graph, name, macros.tiles(threads, "THREADS"));
  }

  public DrawPass draw(String name, String shader) {
    return shader(shader).draw(graph, name);
  }

  private EffectShader shader(String file) {
    return EffectShader.of(owner, file).define(macros);
  }

  /** Passes on an option, as {@link Options#forward} does. */
  public void forward(Pass<?> pass, String option, Object usual, double least, double most) {

    Options.forward(arguments, option, pass, usual, least, most);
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
