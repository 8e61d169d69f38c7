package dev.heddle.kernels.internal.primitives;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Size;
import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Words;
import org.jspecify.annotations.Nullable;

/** One dispatch of a primitive's shader, with the macros that it expects. */
final class Launch {
  /** Each poll takes about a microsecond. A running group answers within a few. */
  private static final int PATIENCE = 256;

  private static final int ROW_OF_GROUPS = 32_768;

  private final GraphBuilder graph;
  private final String shader;
  private CompileOptions options = CompileOptions.defaults();

  Launch(GraphBuilder graph, String shader, Macros macros) {
    this.graph = graph;
    this.shader = shader;
    macros.over("PATIENCE=" + PATIENCE).values().forEach(this::define);
  }

  /** Returns the optional argument whose first integer says how many elements count. */
  static @Nullable Words length(LibraryPass.Arguments arguments) {
    if (!arguments.has("length")) {
      return null;
    }
    return Words.of(arguments, "length")
        .like(Scalar.UINT, "a length is a")
        .atLeast(1, "a length takes");
  }

  Launch define(String name, long value) {
    // The preprocessor's #if takes no suffix.
    options = options.define(name, value + (value > Integer.MAX_VALUE ? "u" : ""));
    return this;
  }

  Launch define(String name, String text) {
    options = options.define(name, text);
    return this;
  }

  Launch flag(String name, boolean isOn) {
    options = isOn ? options.define(name) : options;
    return this;
  }

  /** Adds a pass of at least so many groups, numbered over two axes. */
  ComputePass add(String name, long groups) {
    long rows = Macros.tiles(groups, ROW_OF_GROUPS);
    return graph
        .dispatch(name, ShaderSource.resource(Launch.class, shader), null, options)
        .groups(new Size(Macros.tiles(groups, rows), rows, 1));
  }

  /** Adds a pass over the first {@code length} of some elements, or with none given, over all. */
  ComputePass add(String name, long groups, long capacity, @Nullable Words length) {
    ComputePass pass =
        flag("HAS_LENGTH", length != null).add(name, groups).set("capacity", capacity);
    return length == null ? pass : pass.bind("Length", length.raw());
  }
}
