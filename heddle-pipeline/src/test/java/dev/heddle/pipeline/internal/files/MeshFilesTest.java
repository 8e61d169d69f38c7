package dev.heddle.pipeline.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.DataType.Member;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.mesh.MeshData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeshFilesTest extends Fixtures {
  private static final BufferLayout UINTS = BufferLayout.of(Scalar.UINT, 4);
  private static final BufferLayout VEC2S =
      BufferLayout.of(new DataType.Vector(Scalar.FLOAT, 2), 8);
  private static final String SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

  /** A triangle's positions, its normals, its uvs as normalised bytes, and 16-bit indices. */
  private static final byte[] ARRAYS =
      join(
          bytes(0f, 0f, 0f, 1f, 0f, 0f, 0f, 1f, 0f),
          bytes(0.6f, 0.8f, 0f, 0.6f, 0.8f, 0f, 0.6f, 0.8f, 0f),
          octets(0, 0, 0, 0, 255, 0, 0, 0, 0, 51, 0, 0),
          shorts(0, 1, 2, 0));

  private static final String GLTF =
      """
      {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
       "nodes": [{"translation": [0, 0, 5], "children": [1, 2]}, {"mesh": 0},
                 {"mesh": 0, "scale": [-2, 1, 1]}, {"mesh": 0}],
       "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2},
                                   "indices": 3, "material": 0}]}],
       "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}],
       "images": [{"uri": "missing.png"}],
       "accessors": [
         {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
         {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC3", "count": 3},
         {"bufferView": 1, "componentType": 5121, "normalized": true, "type": "VEC2", "count": 3},
         {"bufferView": 2, "componentType": 5123, "type": "SCALAR", "count": 3}],
       "bufferViews": [{"buffer": 0, "byteLength": 72, "byteStride": 12},
                       {"buffer": 0, "byteOffset": 72, "byteLength": 12, "byteStride": 4},
                       {"buffer": 0, "byteOffset": 84, "byteLength": 6}],
       "buffers": [{"byteLength": 92, "uri": "the%20arrays.bin"}]}
      """;

  private float[] numbers(String name, BufferLayout layout) {
    return floats(direct(read(folder.resolve(name), layout)));
  }

  @Test
  void theElementsOfABufferChooseBetweenPositionsAndIndices() throws IOException {
    Path file = file("a.obj", "\ufeff" + SQUARE + "f -4 -3 -2 -1 # a square\n");
    assertThat(numbers("a.obj", FLOATS)).containsExactly(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    assertThat(numbers("a.obj", BufferLayout.of(new DataType.Vector(Scalar.FLOAT, 4), 16)))
        .endsWith(0, 1, 0, 1);
    assertThat(read(file, UINTS)).isEqualTo(bytes(0, 1, 2, 0, 2, 3));
    assertThat(read(file, BufferLayout.of(new DataType.Vector(Scalar.UINT, 3), 16)))
        .isEqualTo(bytes(0, 1, 2, 0, 0, 2, 3, 0));
  }

  @Test
  void aVertexOnASeamGetsACopyAfterTheOthers() throws IOException {
    Path file = file("a.obj", SQUARE + "vt 0 0\nvt 0.5 1\nf 1/1 2/1 3/1\nf 1/2 3/1 4/2\n");
    assertThat(read(file, UINTS)).isEqualTo(bytes(0, 1, 2, 4, 2, 3));
    assertThat(numbers("a.obj#uv", VEC2S)).containsExactly(0, 0, 0, 0, 0, 0, 0.5f, 1, 0.5f, 1);
    assertThat(numbers("a.obj", FLOATS)).hasSize(15).endsWith(0, 0, 0);
  }

  @ParameterizedTest
  @CsvSource({"1 2 3 4, 1", "4 3 2 1, -1", "3 2 1 4, -1"})
  void aConcaveFaceIsCoveredExactlyAndKeepsItsDirection(String face, int sign) throws IOException {
    // An arrowhead with its notch at the fourth point. Its area is 2.
    Path file = file("a.obj", "v 0 0 0\nv 3 1 0\nv 0 2 0\nv 1 1 0\nf " + face);
    float[] points = numbers("a.obj", FLOATS);
    int[] corners = new int[6];
    direct(read(file, UINTS)).asIntBuffer().get(corners);
    for (int i = 0; i < corners.length; i += 3) {
      float twice = 0;
      for (int k = 0; k < 3; k++) {
        int from = 3 * corners[i + k];
        int to = 3 * corners[i + (k + 1) % 3];
        twice += points[from] * points[to + 1] - points[to] * points[from + 1];
      }
      assertThat(twice).isEqualTo(2f * sign);
    }
  }

  @Test
  void aCloudOfPointsHasColoursAndNormalsButNoIndices() throws IOException {
    Path file = file("a.obj", "v 1 2 3 0.5 0.25 1\nvn 0 1 0\n");
    assertThat(numbers("a.obj#color", FLOATS)).containsExactly(0.5f, 0.25f, 1);
    assertThat(numbers("a.obj#normal", FLOATS)).containsExactly(0, 1, 0);
    assertThat(failure(() -> read(file, UINTS)).message()).contains("no triangles");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.obj        | f 1 2 9 | INVALID_DATA    | face 1 uses vertex 9, but the file has 4
          a.obj        | v 1,5 0 0 | INVALID_DATA  | no valid vertex or face
          a.obj#normal | f 1 2 3 | LAYOUT_MISMATCH | gives vertex 0 no normal
          a.obj#nromal | f 1 2 3 | UNKNOWN_NAME    | did you mean 'normal'?
          """)
  void namesWhatIsWrongOrMissing(String name, String line, ErrorId id, String message)
      throws IOException {
    file("a.obj", SQUARE + line);
    Diagnostic error = failure(() -> numbers(name, VEC3S));
    assertThat(error.id()).isEqualTo(id);
    assertThat(error.message()).contains(message);
  }

  @Test
  void aMemberThatNoMeshHasIsNotLeftZero() throws IOException {
    Path file = file("a.obj", SQUARE);
    assertThat(failure(() -> read(file, BOIDS)).message()).contains("no member 'id'");
  }

  @Test
  void aSceneIsReadAsItsNodesPlaceIt() throws IOException {
    file("the arrays.bin", ARRAYS);
    Path file = file("a.gltf", GLTF);
    assertThat(numbers("a.gltf", FLOATS))
        .containsExactly(
            new float[] {0, 0, 5, 1, 0, 5, 0, 1, 5, 0, 0, 5, -2, 0, 5, 0, 1, 5}, within(0f));
    assertThat(read(file, UINTS)).isEqualTo(bytes(0, 1, 2, 3, 5, 4));
    assertThat(numbers("a.gltf#uv", VEC2S)).startsWith(0, 0, 1, 0, 0, 0.2f);
    float[] normals = numbers("a.gltf#normal", FLOATS);
    assertThat(normals[9]).isCloseTo((float) (-0.3 / Math.hypot(0.3, 0.8)), within(1e-6f));
  }

  @Test
  void arraysMayLieWithinTheText() throws IOException {
    String uri =
        "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(ARRAYS);
    file("a.gltf", GLTF.replace("the%20arrays.bin", uri));
    assertThat(numbers("a.gltf", FLOATS)).hasSize(18);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the%20arrays.bin | other.bin      | 'other.bin' is missing
          the%20arrays.bin | ftp:arrays.bin | is not a file beside it
          "scene": 0       | "extensionsRequired": ["KHR_draco_mesh_compression"] | KHR_draco
          "count": 3}      | "count": 30}   | damaged
          "byteOffset": 36, | "sparse": {"count": 1}, | sparse
          [1, 2]           | [1, 0]         | within itself
          """)
  void refusesASceneThatItCannotRead(String good, String bad, String message) throws IOException {
    file("the arrays.bin", ARRAYS);
    Path file = file("a.gltf", GLTF.replace(good, bad));
    assertThat(failure(() -> read(file, VEC3S)).message()).contains(message);
  }

  @Test
  void aMeshThatHeddleWroteComesBackTheSame() {
    BufferLayout layout =
        BufferLayout.of(
            struct(
                "Vertex",
                new Member("pos", 0, VEC3),
                new Member("material", 12, Scalar.UINT),
                new Member("colour", 16, new DataType.Vector(Scalar.FLOAT, 4))),
            32);
    byte[] vertices = new byte[0];
    for (int i = 0; i < 6; i++) {
      vertices = join(vertices, bytes(0.1f * i, 1f, -2f, i < 3 ? 3 : 7, 1f, 0f, 0.5f, i / 8f));
    }
    byte[] indices = bytes(2, 1, 0, 3, 5, 4);
    MeshData mesh =
        MeshData.of(
            List.of(
                new BufferData(layout, direct(vertices)), new BufferData(UINTS, direct(indices))));
    DataFile glb = DataFile.ofMesh(folder.resolve("a.glb"));
    Path file = commit(glb, outputs -> glb.write(mesh, outputs));
    assertThat(read(file, layout)).isEqualTo(vertices);
    assertThat(read(file, UINTS)).isEqualTo(indices);
    assertThat(warnings).isEmpty();
  }
}
