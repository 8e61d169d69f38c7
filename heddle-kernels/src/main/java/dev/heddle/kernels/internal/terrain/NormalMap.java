package dev.heddle.kernels.internal.terrain;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.image.Image;
import java.util.List;

/** The normals of any height map, such as one of water, from the differences of its texels. */
public final class NormalMap implements LibraryPass {
  @Override
  public String name() {
    return "normal-map";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Image height = Image.of(arguments, "height");
    Image normals =
        Image.stored(arguments, "normals").withChannels(3).asLargeAs(height).apartFrom(height);
    Sampler.Wrap edges = Image.edges(arguments, Sampler.Wrap.CLAMP, Sampler.Wrap.REPEAT);
    ComputePass pass =
        EffectShader.of(NormalMap.class, "normal-map.comp")
            .flag("REPEAT", edges == Sampler.Wrap.REPEAT)
            .flag("Z_UP", arguments.choice("up-axis", List.of("y", "z")).equals("z"))
            .flag("UNSIGNED", normals.isUnsigned())
            .define("FORMAT", normals.format())
            .dispatch(graph, "normals")
            .bind("heights", height.texels(edges))
            .bind("normals", normals.texture())
            .threads(normals.texture());
    Patch.spacing(arguments, pass);
    Options.forward(arguments, "scale", pass, 1, -1e6, 1e6);
  }
}
