package dev.heddle.kernels.internal.culling;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.primitives.Scan;
import java.util.Arrays;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * Lists the instances in a frustum by their levels of detail, and writes a draw for each level.
 *
 * @param macros in place of the usual ones, for tests and for tuning. THREADS times ROWS is a power
 *     of two, and at least 32 times the lanes of a wave. BATCH divides ROWS.
 */
public record Cull(Macros macros) implements LibraryPass {
  private static final String SHAPE = "THREADS=256 ROWS=16 BATCH=8 DENSE=4";
  private static final int MOST_LEVELS = 8;

  /** Its square is a finite float. */
  private static final double FARTHEST = 1e18;

  private static final BufferLayout CAMERA =
      Buffers.structs(
          "Camera",
          80,
          new DataType.Member("viewProjection", 0, new DataType.Matrix(Scalar.FLOAT, 4, 4, 4, 16)),
          new DataType.Member("eye", 64, Buffers.VEC3));

  public Cull() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "cull";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Bounds bounds = Bounds.of(arguments);
    int levels = Options.whole(arguments, "levels", 1, 1, MOST_LEVELS);
    int drawWords = arguments.flag("indexed") ? 5 : 4;
    Words camera =
        arguments.has("camera")
            ? Bounds.startingWith(arguments, "camera", CAMERA).atLeast(1, "a camera takes")
            : null;
    Words length = Buffers.count(arguments, "length");
    Words visible = Buffers.uints(arguments, "visible");
    Words draws =
        Buffers.uints(arguments, "draws").atLeast((long) levels * drawWords, "the levels take");
    Words starts =
        arguments.has("starts")
            ? Buffers.uints(arguments, "starts").atLeast(levels, "the levels take")
            : null;
    Buffers.allApart(bounds.words(), camera, length, visible, draws, starts);

    Macros shape = macros.over(SHAPE + " LEVELS=" + levels);
    long tiles = shape.tiles(bounds.words().length(), "THREADS", "ROWS");
    long tileWords = (long) shape.get("THREADS") * shape.get("ROWS") / Integer.SIZE;
    GraphBuffer marks = graph.transientBuffer("marks", levels * tiles * tileWords).unzeroed();
    GraphBuffer counts = graph.transientBuffer("counts", levels * tiles + 1).unzeroed();
    GraphBuffer sums = graph.transientBuffer("sums", counts.length()).unzeroed();

    ComputePass choose =
        EffectShader.of(Cull.class, "choose.comp")
            .define(shape)
            .define("STRIDE", bounds.quads())
            .flag("BOXES", bounds.isBoxes())
            .flag("IN_RADII", arguments.flag("in-radii"))
            .flag("HAS_CAMERA", camera != null)
            .flag("HAS_LENGTH", length != null)
            .dispatch(graph, "choose", tiles)
            .set("tiles", tiles)
            .set("capacity", bounds.words().length())
            .bind("Bounds", bounds.words().raw())
            .bind("Marks", marks)
            .bind("Counts", counts);
    if (length != null) {
      choose.bind("Length", length.raw());
    }
    forwardView(arguments, choose, camera, levels);

    graph.use("sum", new Scan()).bind("input", counts).bind("output", sums);

    ComputePass list =
        EffectShader.of(Cull.class, "list.comp")
            .define(shape)
            .define("DRAW_WORDS", drawWords)
            .flag("HAS_STARTS", starts != null)
            .dispatch(graph, "list")
            .groups(EffectShader.rows(tiles, levels))
            .set("tiles", tiles)
            .set("room", visible.length())
            .bind("Marks", marks)
            .bind("Sums", sums)
            .bind("Visible", visible.raw())
            .bind("Draws", draws.raw())
            .bind("Needed", arguments.needed("visible", visible.length()));
    if (starts != null) {
      list.bind("Starts", starts.raw());
    }
    int most = Integer.MAX_VALUE;
    Options.forward(arguments, "vertices", list, new int[levels], 0, most);
    Options.forward(arguments, "first-vertices", list, new int[levels], 0, most);
  }

  private static void forwardView(
      LibraryPass.Arguments arguments, ComputePass choose, @Nullable Words camera, int levels) {
    if (camera == null) {
      Options.forward(arguments, "view-projection", choose, new Matrix4f(), -FARTHEST, FARTHEST);
      Options.forward(arguments, "eye", choose, new float[3], -FARTHEST, FARTHEST);
    } else {
      choose.bind("Camera", camera.raw());
    }
    float[] distances = new float[levels];
    Arrays.fill(distances, Float.POSITIVE_INFINITY);
    Options.forward(arguments, "distances", choose, distances, 0, Double.POSITIVE_INFINITY);
    Options.forward(arguments, "distance-scale", choose, 1, 1e-6, 1e6);
    Options.forward(arguments, "grow", choose, 0, 0, FARTHEST);
  }
}
