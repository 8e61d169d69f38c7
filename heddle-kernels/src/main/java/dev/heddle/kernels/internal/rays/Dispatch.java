package dev.heddle.kernels.internal.rays;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.Size;
import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.kernels.internal.Macros;

/** A shader that lies beside a class, with its macros. */
public record Dispatch(Class<?> owner, String shader, CompileOptions options) {
  private static final int ROW_OF_GROUPS = 32_768;

  public static Dispatch of(Class<?> owner, String shader) {
    return new Dispatch(owner, shader, CompileOptions.defaults());
  }

  /** Returns this with some of a shape's macros. */
  public Dispatch with(Macros shape, String... names) {
    CompileOptions more = options;
    for (String name : names) {
      more = more.define(name, Integer.toString(shape.get(name)));
    }
    return new Dispatch(owner, shader, more);
  }

  Dispatch flag(String name, boolean isOn) {
    return isOn ? new Dispatch(owner, shader, options.define(name)) : this;
  }

  /** Adds a pass of at least so many groups, numbered over two axes. */
  public ComputePass add(GraphBuilder graph, String name, long groups) {
    long rows = Macros.tiles(groups, ROW_OF_GROUPS);
    return graph
        .dispatch(name, ShaderSource.resource(owner, shader), null, options)
        .groups(new Size(Macros.tiles(groups, rows), rows, 1));
  }
}
