package dev.heddle.kernels.internal.voxels;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.GraphTexture;
import dev.heddle.LibraryPass;
import dev.heddle.Size;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Macros;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.primitives.Scan;
import java.util.List;
import java.util.Map;

/**
 * Turns a density field into an indexed mesh, by marching cubes.
 *
 * @param macros in place of the usual ones, for tests and for tuning
 */
public record VoxelMesh(Macros macros) implements LibraryPass {
  /** An array of {@code struct Vertex { vec3 position; uint material; vec3 normal; }}. */
  public static final BufferLayout VERTICES =
      Buffers.structs(
          "Vertex",
          32,
          new DataType.Member("position", 0, Buffers.VEC3),
          new DataType.Member("material", 12, Scalar.UINT),
          new DataType.Member("normal", 16, Buffers.VEC3));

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
    Words vertices = Buffers.of(arguments, "vertices", VERTICES);
    Words indices = Buffers.uints(arguments, "indices");
    Words draw = Buffers.uints(arguments, "draw").atLeast(DRAW_WORDS, "a draw takes");
    Buffers.allApart(vertices, indices, draw);
    Macros shape = macros.over(SHAPE);
    Passes passes = new Passes(graph, field, shape);

    GraphBuffer cases = graph.buffer("cases", CASES);
    EffectShader.of(VoxelMesh.class, "cases.comp")
        .dispatch(graph, "derive cases")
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
      Options.forward(arguments, "level", pass, 0, -FARTHEST, FARTHEST);
    }
    Options.forward(arguments, "offset", place, new int[3], -FARTHEST_OFFSET, FARTHEST_OFFSET);
    Options.forward(arguments, "origin", place, new float[3], -FARTHEST, FARTHEST);
    Options.forward(arguments, "spacing", place, 1, 1e-9, 1e9);
  }

  /** Adds the dispatches of the shaders that include {@code grid.glslinc}. */
  private record Passes(GraphBuilder graph, Field field, Macros shape) {
    ComputePass add(String name, Map<String, Boolean> switches) {
      EffectShader shader = EffectShader.of(VoxelMesh.class, name + ".comp").define(shape);
      for (Map.Entry<String, Boolean> entry : switches.entrySet()) {
        shader = shader.flag(entry.getKey(), entry.getValue());
      }
      Size samples = field.samples();
      return shader
          .dispatch(graph, name)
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
