package dev.heddle.kernels.internal.post;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.kernels.internal.image.Image;
import dev.heddle.kernels.internal.image.ImageShader;

/** A filter whose every texel depends on that texel alone, so that it can work in place. */
final class Pointwise {
  private Pointwise() {}

  static ComputePass add(GraphBuilder graph, LibraryPass.Arguments arguments, ImageShader shader) {
    Image input = Image.of(arguments, "input");
    Image output = Image.stored(arguments, "output").asLargeAs(input);
    boolean isInPlace = output.overlaps(input);
    ComputePass pass =
        shader
            .flag("IN_PLACE", isInPlace)
            .format("FORMAT", output)
            .dispatch(graph, "map")
            .bind("target", output.texture())
            .threads(output.texture());
    return isInPlace ? pass : pass.bind("source", input.texels(Sampler.Wrap.CLAMP));
  }
}
