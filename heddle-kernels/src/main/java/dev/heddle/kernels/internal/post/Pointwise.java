package dev.heddle.kernels.internal.post;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.image.Image;

/** A filter whose every texel depends on that texel alone, so that it can work in place. */
final class Pointwise {
  private Pointwise() {}

  static ComputePass add(GraphBuilder graph, LibraryPass.Arguments arguments, EffectShader shader) {
    Image input = Image.of(arguments, "input");
    Image output = Image.stored(arguments, "output").asLargeAs(input);
    boolean isInPlace = output.overlaps(input);
    ComputePass pass =
        shader
            .flag("IN_PLACE", isInPlace)
            .define("FORMAT", output.format())
            .dispatch(graph, "map")
            .bind("target", output.texture())
            .threads(output.texture());
    return isInPlace ? pass : pass.bind("source", input.texels(Sampler.Wrap.CLAMP));
  }
}
