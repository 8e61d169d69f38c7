package dev.heddle.kernels.internal.terrain;

import dev.heddle.ComputePass;
import dev.heddle.Format;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.image.Image;
import java.util.List;

/**
 * A patch of fractal noise, alone or as detail over a coarse map, with its exact normals.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record HeightMap(Macros macros) implements LibraryPass {
  public HeightMap() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "height-map";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Image height = Image.stored(arguments, "height").within(Format.R32F, Format.R16F);
    Image normals =
        arguments.has("normals")
            ? Image.stored(arguments, "normals").withChannels(3).asLargeAs(height).apartFrom(height)
            : null;
    Image coarse = arguments.has("coarse") ? Image.of(arguments, "coarse").apartFrom(height) : null;

    Macros shape = macros.over("WIDTH=32 HEIGHT=4 ROWS=8");
    EffectShader shader =
        EffectShader.of(HeightMap.class, "height-map.comp")
            .define(shape)
            .choice(arguments.choice("noise", List.of("gradient", "ridged", "value")))
            .define("FORMAT", height.format())
            .flag("HAS_NORMALS", normals != null)
            .flag("UNSIGNED", normals != null && normals.isUnsigned())
            .flag("HAS_COARSE", coarse != null);
    if (normals != null) {
      shader = shader.define("NORMALS_FORMAT", normals.format());
    }
    if (coarse != null) {
      boolean isMasked = arguments.flag("masked");
      coarse.withChannels(isMasked ? 2 : 1);
      shader = shader.flag("MASKED", isMasked);
    }

    ComputePass pass =
        shader
            .dispatch(graph, "noise")
            .bind("heights", height.texture())
            .groups(height.tiles(shape.get("WIDTH"), shape.get("HEIGHT") * shape.get("ROWS")));
    if (normals != null) {
      pass.bind("normals", (coarse == null ? normals : normals.apartFrom(coarse)).texture());
    }
    if (coarse != null) {
      pass.bind("coarse", coarse.texels(Sampler.Wrap.CLAMP));
      Options.forward(
          arguments, "coarse-origin", pass, List.of(0, 0), -Patch.FARTHEST, Patch.FARTHEST);
      Options.forward(arguments, "coarse-spacing", pass, 16, 1e-6, 1e6);
      Options.forward(arguments, "coarse-scale", pass, 1, -1e6, 1e6);
    }
    Patch.place(arguments, pass);
    Options.forward(arguments, "seed", pass, 0, 0, 0xFFFF_FFFFL);
    Options.forward(arguments, "octaves", pass, 8, 1, 16);
    Options.forward(arguments, "wavelength", pass, 256, 1e-3, Patch.FARTHEST);
    Options.forward(arguments, "amplitude", pass, 1, 0, 1e6);
    Options.forward(arguments, "lacunarity", pass, 2, 1, 4);
    Options.forward(arguments, "gain", pass, 0.5, 0, 1);
  }
}
