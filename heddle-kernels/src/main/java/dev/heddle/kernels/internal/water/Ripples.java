package dev.heddle.kernels.internal.water;

import dev.heddle.ComputePass;
import dev.heddle.Format;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.image.Image;

/**
 * Steps of the damped wave equation on a height field, with drops.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record Ripples(Macros macros) implements LibraryPass {

  /** Every group looks at every drop once. */
  private static final int MOST_DROPS = 4096;

  /** The stencil is stable up to the square root of 3/4. */
  private static final double FASTEST = 0.85;

  public Ripples() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "ripples";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Image current = heights(arguments, "current");
    Image previous = heights(arguments, "previous").asLargeAs(current).apartFrom(current);
    if (arguments.has("next")) {
      Image next = heights(arguments, "next").asLargeAs(current).apartFrom(current);
      step(graph, arguments, 0, current, previous, next);
      return;
    }
    int steps = Options.whole(arguments, "steps", 2, 2, 64);
    if (steps % 2 != 0) {
      throw new HeddleException(
          ErrorId.OUT_OF_RANGE,
          "'steps' must be even, not " + steps + "; for a single step, bind 'next'");
    }
    for (int step = 0; step < steps; step += 2) {
      step(graph, arguments, step, current, previous, previous);
      step(graph, arguments, step + 1, previous, current, current);
    }
  }

  private static Image heights(LibraryPass.Arguments arguments, String role) {
    return Image.stored(arguments, role).within(Format.R32F, Format.R16F);
  }

  private void step(
      GraphBuilder graph,
      LibraryPass.Arguments arguments,
      int index,
      Image current,
      Image previous,
      Image next) {
    Macros shape = macros.over("WIDTH=16 HEIGHT=8 COLUMNS=2 ROWS=4");
    Sampler.Wrap edges = Image.edges(arguments, Sampler.Wrap.CLAMP, Sampler.Wrap.REPEAT);
    int drops = index == 0 ? capacity(arguments) : 0;
    boolean isInPlace = next.overlaps(previous);
    ComputePass pass =
        EffectShader.of(Ripples.class, "ripples.comp")
            .define(shape)
            .define("DROPS", drops)
            .flag("IN_PLACE", isInPlace)
            .flag("REPEAT", edges == Sampler.Wrap.REPEAT)
            .define("FORMAT", next.format())
            .dispatch(graph, "step " + (index + 1))
            .bind("current", current.texels(edges))
            .bind("next", next.texture())
            .groups(
                next.tiles(
                    shape.get("WIDTH") * shape.get("COLUMNS"),
                    shape.get("HEIGHT") * shape.get("ROWS")));
    if (!isInPlace) {
      pass.bind("previous", previous.texels(edges));
    }
    if (drops > 0) {
      pass.bind("Drops", Words.of(arguments, "drops").raw());
    }
    if (index == 0 && arguments.has("drops")) {
      Options.forward(arguments, "drop-count", pass, drops, 0, drops);
    }
    Options.forward(arguments, "damping", pass, 0.995, 0, 1);
    Options.forward(arguments, "speed", pass, 0.7, 0, FASTEST);
  }

  /** Returns how many drops the buffer holds: as vectors or structs, or as four floats each. */
  private static int capacity(LibraryPass.Arguments arguments) {
    if (!arguments.has("drops")) {
      return 0;
    }
    Words drops = Buffers.vectors(arguments, "drops");
    if (drops.length() > MOST_DROPS) {
      throw drops.error(
          ErrorId.LIMIT_EXCEEDED, "has " + drops.length() + " drops, and may have " + MOST_DROPS);
    }
    return (int) drops.length();
  }
}
