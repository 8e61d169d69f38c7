package dev.heddle.kernels.internal.terrain;

import dev.heddle.DrawPass;
import dev.heddle.Format;
import dev.heddle.GraphBuilder;
import dev.heddle.GraphTexture;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.image.Image;
import java.util.List;

/** Draws a height map in perspective, as grass, rock and snow under a sky, in linear light. */
public final class TerrainDraw implements LibraryPass {
  private static final int USUAL_CELLS = 1024;

  @Override
  public String name() {
    return "terrain-draw";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Image target = Image.of(arguments, "target");
    Image height = Image.of(arguments, "height").apartFrom(target);
    Image normals =
        Image.of(arguments, "normals").withChannels(3).asLargeAs(height).apartFrom(target);
    boolean isOver = arguments.flag("over");
    boolean isLess = arguments.choice("depth-test", List.of("less", "greater")).equals("less");
    int sides = Math.max(1, Math.max(height.width(), height.height()) - 1);
    int cells = Options.whole(arguments, "cells", Math.min(sides, USUAL_CELLS), 1, 8192);

    if (!isOver) {
      DrawPass sky = EffectShader.of(TerrainDraw.class, "sky.glsl").draw(graph, "sky");
      view(arguments, sky.vertices(3), target);
    }
    DrawPass ground =
        EffectShader.of(TerrainDraw.class, "ground.glsl")
            .flag("UNSIGNED", normals.isUnsigned())
            .flag("HAS_LIGHT", arguments.has("light"))
            .draw(graph, "ground")
            .bind("heights", height.texture())
            .bind("normals", normals.texture())
            .set("cells", cells)
            .primitive(DrawPass.Primitive.TRIANGLE_STRIP)
            .vertices(2L * (cells + 1))
            .instances(cells)
            .depthTest(isLess ? DrawPass.Compare.LESS : DrawPass.Compare.GREATER);
    if (arguments.has("light")) {
      ground.bind(
          "light", Image.of(arguments, "light").withChannels(2).apartFrom(target).texture());
    }
    if (isOver || arguments.has("depth")) {
      GraphTexture depth =
          Image.of(arguments, "depth").within(Format.DEPTH32F).asLargeAs(target).texture();
      if (isOver) {
        ground.depth(depth);
      } else {
        ground.depth(depth, isLess ? 1 : 0);
      }
    }
    view(arguments, ground, target);
    Patch.place(arguments, ground);
    Options.forward(arguments, "near", ground, 1, 1e-4, Patch.FARTHEST);
    Options.forward(arguments, "far", ground, 1e5, 1e-4, Patch.FARTHEST);
    Options.forward(arguments, "tree-line", ground, 30, -Patch.FARTHEST, Patch.FARTHEST);
    Options.forward(arguments, "snow-line", ground, 60, -Patch.FARTHEST, Patch.FARTHEST);
  }

  /** Gives a pass what view.glslinc declares for the camera and the air. */
  private static void view(LibraryPass.Arguments arguments, DrawPass pass, Image target) {
    pass.target("colour", target.texture())
        .set("aspect", (double) target.width() / target.height());
    Options.forward(arguments, "eye", pass, List.of(0, 100, 0), -Patch.FARTHEST, Patch.FARTHEST);
    Options.forward(
        arguments, "look-at", pass, List.of(256, 0, 256), -Patch.FARTHEST, Patch.FARTHEST);
    Options.forward(arguments, "fov", pass, 60, 0.01, 179);
    Options.forward(arguments, "haze", pass, 0.001, 0, 1e3);
    Options.forward(arguments, "mist-level", pass, 0, -Patch.FARTHEST, Patch.FARTHEST);
    Options.forward(arguments, "mist-depth", pass, 20, 1e-3, Patch.FARTHEST);
    Options.forward(arguments, "mist", pass, 0, 0, 1e3);
    Patch.sun(arguments, pass);
  }
}
