package dev.heddle.kernels.internal.voxels;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.GraphTexture;
import dev.heddle.LibraryPass;
import dev.heddle.Size;
import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.ShaderSource;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.Layouts;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.primitives.Scan;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Turns a density field into an indexed mesh, by marching cubes.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record VoxelMesh(Macros macros) implements LibraryPass {
  /** An array of {@code struct Vertex { vec3 position; uint material; vec3 normal; }}. */
  public static final BufferLayout VERTICES =
      BufferLayout.of(
          new DataType.Struct(
              "Vertex",
              List.of(
                  new DataType.Member("position", 0, new DataType.Vector(Scalar.FLOAT, 3)),
                  new DataType.Member("material", 12, Scalar.UINT),
                  new DataType.Member("normal", 16, new DataType.Vector(Scalar.FLOAT, 3)))),
          32);

  private static final String SHAPE =
      "SIGNS_X=1 SIGNS_Y=16 SIGNS_Z=8 BATCH=8 THREADS=128 GROUPS=8192";
  private static final int CASES = 256;
  private static final int DRAW_WORDS = 4;

  /** Up to here, a float tells a vertex from the sample that it keeps clear of. */
  private static final int FARTHEST_OFFSET = 1 << 15;

  private static final double FARTHEST = 1e18;

  public VoxelMesh() {
    this(Macros.NONE);
  }

  @Override
  public String name() {
    return "voxel-mesh";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Field field = Field.of(arguments);
    Words vertices = vertices(arguments);
    Words indices = Words.of(arguments, "indices").like(Scalar.UINT, "an index is a");
    Words draw =
        Words.of(arguments, "draw")
            .like(Scalar.UINT, "a count is a")
            .atLeast(DRAW_WORDS, "a draw takes")
            .apartFrom(vertices, indices.apartFrom(vertices));
    Macros shape = macros.over(SHAPE);
    Passes passes = new Passes(graph, field, shape);

    GraphBuffer cases = graph.buffer("cases", CASES);
    graph
        .dispatch("derive cases", ShaderSource.resource(VoxelMesh.class, "cases.comp"))
        .bind("Cases", cases)
        .threads(CASES)
        .once();
    long runs = field.runs().volume();
    GraphBuffer signs = graph.transientBuffer("signs", runs).unzeroed();
    GraphBuffer edges = graph.transientBuffer("edges", runs).unzeroed();
    GraphBuffer counts = graph.transientBuffer("counts", 2 * runs + 1).unzeroed();
    GraphBuffer starts = graph.transientBuffer("starts", counts.length()).unzeroed();

    boolean isBelow = arguments.choice("solid", List.of("above", "below")).equals("below");
    ComputePass mark =
        passes
            .add("signs", Map.of("SOLID_BELOW", isBelow))
            .bind("density", field.density())
            .bind("Signs", signs)
            .threads(field.runs());
    passes
        .add("count", Map.of())
        .bind("Signs", signs)
        .bind("Cases", cases)
        .bind("Edges", edges)
        .bind("Counts", counts)
        .threads(field.runs());
    graph.use("sum", new Scan()).bind("input", counts).bind("output", starts);

    GraphTexture materials = field.materials();
    ComputePass place =
        passes
            .addFor(
                vertices.length(),
                "vertices",
                Map.of("SOLID_BELOW", isBelow, "HAS_MATERIALS", materials != null))
            .bind("density", field.density())
            .bind("Edges", edges)
            .bind("Starts", starts)
            .bind("Needed", arguments.needed("vertices", vertices.length()))
            .bind("Vertices", vertices.raw());
    if (materials != null) {
      place.bind("materials", materials);
    }
    passes
        .addFor(
            indices.length() / 3,
            "triangles",
            Map.of(
                "CLOCKWISE",
                arguments.flag("clockwise"),
                "COUNTS_VERTICES",
                draw.length() > DRAW_WORDS))
        .set("vertexRoom", vertices.length())
        .bind("Signs", signs)
        .bind("Cases", cases)
        .bind("Edges", edges)
        .bind("Starts", starts)
        .bind("Needed", arguments.needed("indices", indices.length()))
        .bind("Indices", indices.raw())
        .bind("Draw", draw.raw());

    for (ComputePass pass : List.of(mark, place)) {
      Options.forward(arguments, "level", pass, "level", 0, -FARTHEST, FARTHEST);
    }
    Options.forward(
        arguments, "offset", place, "offset", new int[3], -FARTHEST_OFFSET, FARTHEST_OFFSET);
    Options.forward(arguments, "origin", place, "origin", new float[3], -FARTHEST, FARTHEST);
    Options.forward(arguments, "spacing", place, "spacing", 1, 1e-9, 1e9);
  }

  private static Words vertices(LibraryPass.Arguments arguments) {
    Words vertices = Words.of(arguments, "vertices").orLike(VERTICES);
    if (!Layouts.agree(vertices.layout(), VERTICES)
        || vertices.layout().stride() != VERTICES.stride()) {
      throw vertices.error(
          ErrorId.LAYOUT_MISMATCH,
          "must be " + VERTICES.describe() + ", but is " + vertices.layout().describe());
    }
    return vertices;
  }

  /** Adds the dispatches of the shaders that include {@code grid.glslinc}. */
  private record Passes(GraphBuilder graph, Field field, Macros shape) {
    ComputePass add(String name, Map<String, Boolean> switches) {
      Map<String, Integer> defines = new TreeMap<>(shape.values());
      switches.forEach((macro, isOn) -> defines.put(macro, isOn ? 1 : 0));
      CompileOptions options = CompileOptions.defaults();
      for (Map.Entry<String, Integer> define : defines.entrySet()) {
        options = options.define(define.getKey(), define.getValue().toString());
      }
      Size samples = field.samples();
      return graph
          .dispatch(name, ShaderSource.resource(VoxelMesh.class, name + ".comp"), null, options)
          .set("samples", List.of(samples.x(), samples.y(), samples.z()))
          .set("margin", field.margin());
    }

    /** Adds a pass whose threads stride over as many items as there are, up to some room. */
    ComputePass addFor(long room, String name, Map<String, Boolean> switches) {
      long groups = Math.min(shape.tiles(room, "THREADS"), shape.get("GROUPS"));
      return add(name, switches).set("room", room).groups(new Size(groups, 1, 1));
    }
  }
}
