package dev.heddle.kernels.internal.particles;

import dev.heddle.DrawPass;
import dev.heddle.GraphBuilder;
import dev.heddle.GraphTexture;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.points.PointKernels;
import java.util.List;

/** Draws the live particles as soft billboards, in the order of their list, over a texture. */
public record ParticleDraw() implements LibraryPass {
  @Override
  public String name() {
    return "particle-draw";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Pool pool = Pool.of(arguments);
    LiveList list = LiveList.of(arguments, pool.positions());
    GraphTexture target = arguments.texture("target");
    boolean isAdditive = arguments.choice("blend", List.of("additive", "alpha")).equals("additive");
    boolean isLess = arguments.choice("depth-test", List.of("less", "greater")).equals("less");
    PointKernels kernels =
        new PointKernels(graph, arguments, Pool.class, Macros.NONE)
            .with("HAS_SPRITE", arguments.has("sprite"));
    DrawPass pass =
        kernels
            .draw("draw", "billboards.glsl")
            .primitive(DrawPass.Primitive.TRIANGLE_STRIP)
            .blend(isAdditive ? DrawPass.Blend.ADDITIVE : DrawPass.Blend.ALPHA)
            .indirect(list.count().raw(), (long) LiveList.DRAW_WORD * Integer.BYTES)
            .target("colour", target)
            .set("texels", List.of(target.size().x(), target.size().y()))
            .set("isAdditive", isAdditive)
            .bind("List", list.slots().raw());
    pool.bindTo(pass);
    if (arguments.has("sprite")) {
      pass.bind("sprite", arguments.texture("sprite"));
    }
    if (arguments.has("depth")) {
      pass.depth(arguments.texture("depth"))
          .depthTest(isLess ? DrawPass.Compare.LESS : DrawPass.Compare.GREATER)
          .depthWrites(false);
    }
    Look.forward(kernels, pass);
    kernels.forwardVector(pass, "eye", 0, 0, 5);
    kernels.forwardVector(pass, "look-at", 0, 0, 0);
    kernels.forwardVector(pass, "up", 0, 1, 0);
    kernels.forward(pass, "fov", 60.0, 0.01, 179);
    kernels.forward(pass, "near", 0.1, 1e-6, PointKernels.FAR);
    kernels.forward(pass, "far", 1000.0, 1e-6, PointKernels.FAR);
    kernels.forward(pass, "stretch", 0.0, 0, 10);
  }
}
