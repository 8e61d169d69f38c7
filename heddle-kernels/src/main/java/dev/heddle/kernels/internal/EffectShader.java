package dev.heddle.kernels.internal;

import dev.heddle.ComputePass;
import dev.heddle.DrawPass;
import dev.heddle.Format;
import dev.heddle.GraphBuilder;
import dev.heddle.Size;
import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ShaderSource;
import java.util.Locale;

/** A shader among an effect's resources, with the macros that it expects. */
public record EffectShader(ShaderSource source, CompileOptions options) {
  private static final int ROW_OF_GROUPS = 65_535;

  /** Returns a shader that lies beside a class. */
  public static EffectShader of(Class<?> owner, String file) {
    return new EffectShader(ShaderSource.resource(owner, file), CompileOptions.defaults());
  }

  public EffectShader define(Macros macros) {
    EffectShader shader = this;
    for (String name : macros.values().keySet()) {
      shader = shader.define(name, macros.get(name));
    }
    return shader;
  }

  public EffectShader define(String name, int value) {
    return new EffectShader(source, options.define(name, Integer.toString(value)));
  }

  /** Defines a macro as an image's format, for a layout qualifier. */
  public EffectShader define(String name, Format format) {
    return new EffectShader(source, options.define(name, format.toString()));
  }

  /** Defines a macro as 1 or 0. */
  public EffectShader flag(String name, boolean isOn) {
    return define(name, isOn ? 1 : 0);
  }

  /** Defines a macro for the word that an option has, such as {@code ACES} for {@code aces}. */
  public EffectShader choice(String word) {
    return define(word.toUpperCase(Locale.ROOT).replace('-', '_'), 1);
  }

  /** Adds a pass that has yet to be told how much to run. */
  public ComputePass dispatch(GraphBuilder graph, String name) {
    return graph.dispatch(name, source, null, options);
  }

  /** Adds a pass of at least so many groups, which {@code thread.glslinc} numbers. */
  public ComputePass dispatch(GraphBuilder graph, String name, long groups) {
    return dispatch(graph, name).groups(rows(groups, 1));
  }

  public DrawPass draw(GraphBuilder graph, String name) {
    return graph.draw(name, source, null, options);
  }

  /** Returns at least so many groups in each of some layers, in rows that every device allows. */
  public static Size rows(long groups, int layers) {
    long rows = Macros.tiles(groups, ROW_OF_GROUPS);
    return new Size(Macros.tiles(groups, rows), rows, layers);
  }
}
