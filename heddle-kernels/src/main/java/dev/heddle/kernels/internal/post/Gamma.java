package dev.heddle.kernels.internal.post;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Options;
import java.util.List;

/** Raises colours to a power, or applies sRGB's curve in either direction. */
public final class Gamma implements LibraryPass {
  @Override
  public String name() {
    return "gamma";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    String curve = arguments.choice("curve", List.of("power", "to-srgb", "from-srgb"));
    ComputePass pass =
        Pointwise.add(graph, arguments, EffectShader.of(Gamma.class, "gamma.comp").choice(curve));
    if (curve.equals("power")) {
      Options.forward(arguments, "gamma", pass, 2.2, 0.1, 10);
    }
  }
}
