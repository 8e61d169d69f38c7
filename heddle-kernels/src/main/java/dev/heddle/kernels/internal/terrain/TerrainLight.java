package dev.heddle.kernels.internal.terrain;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.image.Image;

/** How much of the sun and of the sky each place on a height map sees. */
public final class TerrainLight implements LibraryPass {
  @Override
  public String name() {
    return "terrain-light";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Image height = Image.of(arguments, "height");
    Image light = Image.stored(arguments, "light").withChannels(2).apartFrom(height);
    ComputePass pass =
        EffectShader.of(TerrainLight.class, "terrain-light.comp")
            .define("FORMAT", light.format())
            .dispatch(graph, "horizons")
            .bind("heights", height.texture())
            .bind("light", light.texture())
            .threads(light.texture());
    Patch.spacing(arguments, pass);
    Patch.sun(arguments, pass);
    Options.forward(arguments, "softness", pass, 2.3, 0.05, 60);
  }
}
