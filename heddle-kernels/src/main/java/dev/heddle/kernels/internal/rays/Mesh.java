package dev.heddle.kernels.internal.rays;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.internal.packing.Layouts;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.EffectShader;
import dev.heddle.kernels.internal.Options;
import dev.heddle.kernels.internal.Words;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The arguments that hold triangles.
 *
 * @param vertexWords the words from one position to the next
 * @param triangleWords the words from one triangle's indices to the next's
 */
record Mesh(
    Words vertices,
    int vertexWords,
    @Nullable Words indices,
    int triangleWords,
    @Nullable Words length) {
  static final int GROUP = 256;

  /** The stack of a walk is as deep as a tree of so many can be. */
  private static final int MOST_TRIANGLES = 1 << 25;

  private static final int WIDEST_VERTEX = 1024;
  private static final BufferLayout UINTS = BufferLayout.of(Scalar.UINT, Integer.BYTES);
  private static final BufferLayout TRIPLES =
      BufferLayout.of(new DataType.Vector(Scalar.UINT, 3), 16);

  static Mesh of(LibraryPass.Arguments arguments) {
    Words vertices = Words.of(arguments, "vertices").orLike(Scalar.FLOAT);
    Words indices = arguments.has("indices") ? Words.of(arguments, "indices").orLike(UINTS) : null;
    Mesh mesh =
        new Mesh(
            vertices,
            vertexWords(arguments, vertices),
            indices,
            indices == null ? 3 : triangleWords(indices),
            Buffers.count(arguments, "length"));
    Words corners = indices == null ? vertices : indices;
    if (words(vertices) % mesh.vertexWords != 0) {
      throw vertices.error(
          ErrorId.WRONG_LENGTH,
          "has " + words(vertices) + " words, which are not vertices of " + mesh.vertexWords);
    } else if (mesh.length == null && mesh.corners() % mesh.triangleWords != 0) {
      throw corners.error(
          ErrorId.WRONG_LENGTH,
          "has " + mesh.corners() + " corners, which are not whole triangles");
    } else if (mesh.triangles() > MOST_TRIANGLES) {
      throw corners.error(
          ErrorId.LIMIT_EXCEEDED,
          "has " + mesh.triangles() + " triangles, and may have " + MOST_TRIANGLES);
    }
    return mesh;
  }

  private static int vertexWords(LibraryPass.Arguments arguments, Words vertices) {
    BufferLayout layout = vertices.layout();
    ScalarRun run = new ScalarRun(layout.element(), ScalarRun.Order.COLUMNS);
    boolean isPlain = layout.element() == Scalar.FLOAT && layout.stride() == Float.BYTES;
    boolean startsWithPosition =
        run.length() >= 3
            && IntStream.range(0, 3)
                .allMatch(i -> run.scalar(i) == Scalar.FLOAT && run.offset(i) == i * Float.BYTES);
    if (layout.offset() > 0 || !(isPlain || startsWithPosition)) {
      throw vertices.error(
          ErrorId.LAYOUT_MISMATCH,
          "must be floats, or elements that start with three, but is " + layout.describe());
    }
    return Options.whole(
        arguments, "stride", isPlain ? 3 : layout.stride() / Float.BYTES, 3, WIDEST_VERTEX);
  }

  private static int triangleWords(Words indices) {
    BufferLayout layout = indices.layout();
    if (layout.offset() == 0 && Layouts.agree(layout, UINTS)) {
      return 3;
    } else if (Layouts.agree(layout, TRIPLES)) {
      return 4;
    }
    throw indices.error(
        ErrorId.LAYOUT_MISMATCH, "must be an array of uint or uvec3, but is " + layout.describe());
  }

  private static long words(Words buffer) {
    return buffer.raw().length() / Integer.BYTES;
  }

  private long corners() {
    return indices == null ? words(vertices) / vertexWords : words(indices);
  }

  long triangles() {
    return corners() / triangleWords;
  }

  /** Adds a pass of a shader that includes {@code mesh.glslinc}. */
  ComputePass read(GraphBuilder graph, String name, EffectShader shader, long groups) {
    ComputePass pass =
        shader
            .flag("HAS_INDICES", indices != null)
            .flag("HAS_LENGTH", length != null)
            .dispatch(graph, name, groups)
            .set("triangleCount", triangles())
            .set("vertexCount", words(vertices) / vertexWords)
            .set("vertexWords", vertexWords)
            .set("triangleWords", triangleWords)
            .bind("Vertices", vertices.raw());
    if (indices != null) {
      pass.bind("Indices", indices.raw());
    }
    return length == null ? pass : pass.bind("Length", length.raw());
  }
}
