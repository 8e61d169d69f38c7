package dev.heddle.kernels.internal.post;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.image.Image;

/** Moves colours towards the grey of the same luminance. */
public final class Grey implements LibraryPass {
  @Override
  public String name() {
    return "grey";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Image.of(arguments, "input").withChannels(3);
    ComputePass pass = Pointwise.add(graph, arguments, EffectShader.of(Grey.class, "grey.comp"));
    Options.forward(arguments, "amount", pass, 1, 0, 1);
  }
}
