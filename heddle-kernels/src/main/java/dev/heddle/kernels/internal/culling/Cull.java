package dev.heddle.kernels.internal.culling;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.Size;
import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.primitives.Scan;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
  private static final int ROW_OF_GROUPS = 32_768;

  /** Its square is a finite float. */
  private static final float FARTHEST = 1e18f;

  private static final BufferLayout CAMERA =
      BufferLayout.of(
          new DataType.Struct(
              "Camera",
              List.of(
                  new DataType.Member(
                      "viewProjection", 0, new DataType.Matrix(Scalar.FLOAT, 4, 4, 4, 16)),
                  new DataType.Member("eye", 64, new DataType.Vector(Scalar.FLOAT, 3)))),
          80);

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
    Words length = arguments.has("length") ? uints(arguments, "length", 1) : null;
    Words visible = uints(arguments, "visible", 0).apartFrom(bounds.words(), camera, length);
    Words draws =
        uints(arguments, "draws", levels * drawWords)
            .apartFrom(bounds.words(), camera, length, visible);
    Words starts =
        arguments.has("starts")
            ? uints(arguments, "starts", levels)
                .apartFrom(bounds.words(), camera, length, visible, draws)
            : null;

    Macros shape = macros.over(SHAPE + " LEVELS=" + levels);
    long tiles = shape.tiles(bounds.words().length(), "THREADS", "ROWS");
    long tileWords = (long) shape.get("THREADS") * shape.get("ROWS") / Integer.SIZE;
    GraphBuffer marks = graph.transientBuffer("marks", levels * tiles * tileWords).unzeroed();
    GraphBuffer counts = graph.transientBuffer("counts", levels * tiles + 1).unzeroed();
    GraphBuffer sums = graph.transientBuffer("sums", counts.length()).unzeroed();

    Macros choice =
        shape.over(
            "STRIDE="
                + bounds.quads()
                + flag("BOXES", bounds.isBoxes())
                + flag("IN_RADII", arguments.flag("in-radii"))
                + flag("HAS_CAMERA", camera != null)
                + flag("HAS_LENGTH", length != null));
    ComputePass choose =
        dispatch(graph, "choose", choice, tiles, 1)
            .set("capacity", bounds.words().length())
            .bind("Bounds", bounds.words().raw())
            .bind("Marks", marks)
            .bind("Counts", counts);
    if (length != null) {
      choose.bind("Length", length.raw());
    }
    forwardView(arguments, choose, camera, levels);

    graph.use("sum", new Scan()).bind("input", counts).bind("output", sums);

    Macros listing = shape.over("DRAW_WORDS=" + drawWords + flag("HAS_STARTS", starts != null));
    ComputePass list =
        dispatch(graph, "list", listing, tiles, levels)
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
    Options.forward(arguments, "vertices", list, "vertices", new int[levels], 0, most);
    Options.forward(arguments, "first-vertices", list, "firstVertices", new int[levels], 0, most);
  }

  private static void forwardView(
      LibraryPass.Arguments arguments, ComputePass choose, @Nullable Words camera, int levels) {
    if (camera == null) {
      Options.forward(
          arguments,
          "view-projection",
          choose,
          "viewProjection",
          new Matrix4f(),
          -FARTHEST,
          FARTHEST);
      Options.forward(arguments, "eye", choose, "eye", new float[3], -FARTHEST, FARTHEST);
    } else {
      choose.bind("Camera", camera.raw());
    }
    float[] distances = new float[levels];
    Arrays.fill(distances, Float.POSITIVE_INFINITY);
    Options.forward(
        arguments, "distances", choose, "distances", distances, 0, Double.POSITIVE_INFINITY);
    Options.forward(arguments, "distance-scale", choose, "distanceScale", 1, 1e-6, 1e6);
    Options.forward(arguments, "grow", choose, "grow", 0, 0, FARTHEST);
  }

  private static Words uints(LibraryPass.Arguments arguments, String role, int least) {
    return Words.of(arguments, role).like(Scalar.UINT, "it takes a").atLeast(least, "it takes");
  }

  private static String flag(String macro, boolean isOn) {
    return " " + macro + (isOn ? "=1" : "=0");
  }

  private static ComputePass dispatch(
      GraphBuilder graph, String name, Macros macros, long tiles, int layers) {
    CompileOptions options = CompileOptions.defaults();
    for (Map.Entry<String, Integer> macro : new TreeMap<>(macros.values()).entrySet()) {
      options = options.define(macro.getKey(), macro.getValue().toString());
    }
    long rows = Macros.tiles(tiles, ROW_OF_GROUPS);
    return graph
        .dispatch(name, ShaderSource.resource(Cull.class, name + ".comp"), null, options)
        .groups(new Size(Macros.tiles(tiles, rows), rows, layers))
        .set("tiles", tiles);
  }
}
