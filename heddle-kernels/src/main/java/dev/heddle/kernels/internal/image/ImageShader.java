package dev.heddle.kernels.internal.image;

import dev.heddle.ComputePass;
import dev.heddle.DrawPass;
import dev.heddle.GraphBuilder;
import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.kernels.internal.Macros;
import java.util.Locale;

/** A shader among an effect's resources, with the macros that it expects. */
public final class ImageShader {
  private final ShaderSource source;
  private CompileOptions options = CompileOptions.defaults();

  public ImageShader(Class<?> owner, String file) {
    source = ShaderSource.resource(owner, file);
  }

  public ImageShader define(Macros macros) {
    macros.values().forEach(this::define);
    return this;
  }

  public ImageShader define(String name, int value) {
    options = options.define(name, Integer.toString(value));
    return this;
  }

  public ImageShader flag(String name, boolean isOn) {
    options = isOn ? options.define(name) : options;
    return this;
  }

  /** Defines a macro for the word that an option has, such as {@code ACES} for {@code aces}. */
  public ImageShader choice(String word) {
    return flag(word.toUpperCase(Locale.ROOT).replace('-', '_'), true);
  }

  /** Defines a macro as an image's format, for a layout qualifier. */
  public ImageShader format(String name, Image image) {
    options = options.define(name, image.format().toString());
    return this;
  }

  public ComputePass dispatch(GraphBuilder graph, String name) {
    return graph.dispatch(name, source, null, options);
  }

  public DrawPass draw(GraphBuilder graph, String name) {
    return graph.draw(name, source, null, options);
  }
}
