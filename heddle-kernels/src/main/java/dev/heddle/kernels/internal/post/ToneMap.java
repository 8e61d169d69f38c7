package dev.heddle.kernels.internal.post;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.image.Image;
import java.util.List;

/** Exposes unbounded light, and brings it into the range of a display. */
public final class ToneMap implements LibraryPass {
  @Override
  public String name() {
    return "tone-map";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    String curve = arguments.choice("curve", List.of("aces", "reinhard", "none"));
    EffectShader shader =
        EffectShader.of(ToneMap.class, "tone-map.comp")
            .choice(curve)
            .choice(arguments.choice("encoding", List.of("srgb", "linear")))
            .flag("HAS_GLOW", arguments.has("glow"));
    ComputePass pass = Pointwise.add(graph, arguments, shader);
    Options.forward(arguments, "exposure", pass, 0, -32, 32);
    if (curve.equals("reinhard")) {
      Options.forward(arguments, "white", pass, 1e4, 0.01, 1e4);
    }
    if (arguments.has("glow")) {
      Image glow = Image.of(arguments, "glow").apartFrom(Image.of(arguments, "output"));
      pass.bind("glow", glow.texture());
      Options.forward(arguments, "glow-amount", pass, 0.1, 0, 1);
    }
  }
}
