package dev.heddle.kernels.internal.post;

import dev.heddle.ComputePass;
import dev.heddle.Format;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.TextureSpec;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.image.Image;
import java.util.List;
import java.util.Set;

/**
 * A Gaussian blur: in one pass up to a radius of 8, and above that in one for each axis.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record GaussianBlur(Macros macros) implements LibraryPass {
  /** Beyond this, a thread's column of texels no longer fits its registers. */
  private static final int LARGEST_FUSED = 8;

  private static final int LARGEST = 16_384;

  /** The tile of blur-line.comp, along its axis and across it. */
  private static final int SPAN = 64;

  private static final int LINES = 8;

  /** The formats whose values lose next to nothing in half floats. */
  private static final Set<Format> COARSE =
      Set.of(
          Format.R8,
          Format.RG8,
          Format.RGBA8,
          Format.SRGBA8,
          Format.R16F,
          Format.RG16F,
          Format.RGBA16F,
          Format.R11F_G11F_B10F);

  public GaussianBlur() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "gaussian-blur";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Image input = Image.of(arguments, "input");
    Image output = Image.stored(arguments, "output").asLargeAs(input);
    int radius = Options.whole(arguments, "radius", 4, 0, LARGEST);
    Sampler.Wrap edges =
        Image.edges(arguments, Sampler.Wrap.CLAMP, Sampler.Wrap.REPEAT, Sampler.Wrap.MIRROR);
    boolean isCoarse = COARSE.contains(input.format());

    List<ComputePass> passes;
    if (radius <= LARGEST_FUSED && !output.overlaps(input)) {
      passes = List.of(fused(graph, output, radius, isCoarse).bind("source", input.texels(edges)));
    } else {
      TextureSpec spec =
          TextureSpec.of2d(
              input.width(), input.height(), isCoarse ? Format.RGBA16F : Format.RGBA32F);
      Image between = new Image("between", graph.transientTexture("between", spec).unzeroed());
      passes =
          List.of(
              line(graph, between, radius, true).bind("source", input.texels(edges)),
              line(graph, output, radius, false).bind("source", between.texels(edges)));
    }
    passes.forEach(pass -> Options.forward(arguments, "sigma", pass, radius / 2.0, 0, 1e6));
  }

  private ComputePass fused(GraphBuilder graph, Image output, int radius, boolean isCoarse) {
    Macros shape = macros.over("THREADS=128 ROWS=4 BATCHES=3 STACK=2 HALVES=" + (isCoarse ? 1 : 0));
    return EffectShader.of(GaussianBlur.class, "blur-fused.comp")
        .define(shape)
        .define("RADIUS", radius)
        .define("FORMAT", output.format())
        .dispatch(graph, "blur")
        .bind("target", output.texture())
        .groups(
            output.tiles(
                shape.get("THREADS") - 2 * radius, shape.get("ROWS") * shape.get("BATCHES")));
  }

  private static ComputePass line(
      GraphBuilder graph, Image output, int radius, boolean isVertical) {
    return EffectShader.of(GaussianBlur.class, "blur-line.comp")
        .define("SPAN", SPAN)
        .define("LINES", LINES)
        .flag("VERTICAL", isVertical)
        .define("FORMAT", output.format())
        .dispatch(graph, isVertical ? "columns" : "rows")
        .bind("target", output.texture())
        .set("radius", radius)
        .groups(isVertical ? output.tiles(LINES, SPAN) : output.tiles(SPAN, LINES));
  }
}
