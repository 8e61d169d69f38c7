package dev.heddle.kernels.internal.post;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.image.Image;
import java.util.List;

/** The edges in a picture's luminance: their strength, their gradient, or ink over the picture. */
public final class Sobel implements LibraryPass {
  @Override
  public String name() {
    return "sobel";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Image input = Image.of(arguments, "input");
    Image output = Image.stored(arguments, "output").asLargeAs(input).apartFrom(input);
    String mode = arguments.choice("mode", List.of("magnitude", "gradient", "outline"));
    Sampler.Wrap edges = Image.edges(arguments, Sampler.Wrap.CLAMP, Sampler.Wrap.REPEAT);
    ComputePass pass =
        EffectShader.of(Sobel.class, "sobel.comp")
            .choice(mode)
            .flag("COLOURED", input.format().channels() >= 3)
            .flag("UNSIGNED", output.isUnsigned())
            .define("FORMAT", output.format())
            .dispatch(graph, "edges")
            .bind("source", input.texels(edges))
            .bind("target", output.texture())
            .threads(output.texture());
    Options.forward(arguments, "strength", pass, 1, 0, 1e6);
    Options.forward(arguments, "threshold", pass, 0, 0, 1e6);
    Options.forward(arguments, "ink", pass, List.of(0, 0, 0), 0, 65_504);
  }
}
