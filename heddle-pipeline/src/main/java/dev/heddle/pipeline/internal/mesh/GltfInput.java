package dev.heddle.pipeline.internal.mesh;

import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.Material;
import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.GltfModel;
import de.javagl.jgltf.model.GltfModels;
import de.javagl.jgltf.model.MeshModel;
import de.javagl.jgltf.model.MeshPrimitiveModel;
import de.javagl.jgltf.model.NodeModel;
import de.javagl.jgltf.model.io.GltfAsset;
import de.javagl.jgltf.model.io.GltfAssetReader;
import de.javagl.jgltf.model.io.GltfReference;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.source.ReadFiles;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.mesh.Geometry.Vertex;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/** Reads the scene of a glTF 2.0 file as one mesh, with each vertex where its node puts it. */
public final class GltfInput {
  /** The library's remarks would go to standard error. A logger forgets its level unless held. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("de.javagl.jgltf");

  /** The extensions that a file may require and that leave its geometry readable. */
  private static final String HARMLESS =
      "KHR_mesh_quantization|KHR_lights_punctual|\\w+_(materials|texture)_\\w+";

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  private final GlTF gltf;
  private final GltfModel model;
  private final Geometry mesh = new Geometry();

  private record Placed(NodeModel node, Matrix4f parent) {}

  /** The vertices of some primitives, and the index of the first in the whole mesh. */
  private record Shared(GltfVertices source, int first) {}

  private GltfInput(GlTF gltf, GltfModel model) {
    this.gltf = gltf;
    this.model = model;
  }

  /** Reads a {@code .gltf} or {@code .glb} file. */
  public static Geometry read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      GltfAsset asset = parse(in);
      if (!(asset.getGltf() instanceof GlTF gltf)) {
        throw invalid("it is glTF 1.0; export it as 2.0");
      }
      keepOnlyGeometry(gltf);
      for (GltfReference buffer : asset.getReferences()) {
        buffer.getTarget().accept(HostMemory.read(beside(file, buffer.getUri())));
      }
      return new GltfInput(gltf, GltfModels.create(asset)).scene();
    } catch (HeddleException e) {
      throw e;
    } catch (RuntimeException e) {
      // The library checks little, and fails wherever it meets a wrong index or size.
      throw invalid("it is damaged or cut short");
    }
  }

  private static GltfAsset parse(InputStream in) {
    try {
      return new GltfAssetReader().readWithoutReferences(in);
    } catch (IOException e) {
      throw invalid(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  /** Pictures are then neither looked for nor decoded. */
  private static void keepOnlyGeometry(GlTF gltf) {
    for (String extension : orNone(gltf.getExtensionsRequired())) {
      if (!extension.matches(HARMLESS)) {
        throw needs(extension);
      }
    }
    if (orNone(gltf.getExtensionsUsed()).contains("EXT_mesh_gpu_instancing")) {
      throw needs("EXT_mesh_gpu_instancing");
    }
    gltf.setImages(null);
    gltf.setTextures(null);
    gltf.setAnimations(null);
    if (gltf.getMaterials() != null) {
      gltf.getMaterials().replaceAll(GltfInput::nameOnly);
    }
  }

  private static Material nameOnly(Material material) {
    Material plain = new Material();
    plain.setName(material.getName());
    return plain;
  }

  private static Path beside(Path file, String uri) {
    if (uri.matches("(?s)([a-zA-Z][-+.\\w]*:|[/\\\\]).*")) {
      throw invalid("its buffer " + ScalarText.quote(uri) + " is not a file beside it");
    }
    Path buffer =
        file.resolveSibling(URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8));
    ReadFiles.note(buffer);
    if (!Files.isRegularFile(buffer)) {
      throw invalid("its buffer " + ScalarText.quote(uri) + " is missing");
    }
    return buffer;
  }

  private Geometry scene() {
    if (model.getSceneModels().isEmpty()) {
      model.getMeshModels().forEach(each -> add(each, each.getWeights(), new Matrix4f()));
      return mesh;
    }
    Deque<Placed> waiting = new ArrayDeque<>();
    Set<NodeModel> seen = new HashSet<>();
    int scene = requireNonNullElse(gltf.getScene(), 0);
    push(model.getSceneModels().get(scene).getNodeModels(), new Matrix4f(), waiting);
    while (!waiting.isEmpty()) {
      Placed next = waiting.pop();
      NodeModel node = next.node();
      if (!seen.add(node)) {
        throw invalid("a node has two parents, or lies within itself");
      }
      Matrix4f world =
          new Matrix4f(next.parent()).mul(new Matrix4f().set(node.computeLocalTransform(null)));
      for (MeshModel each : node.getMeshModels()) {
        // Joints place a skinned mesh, and not its node. It is read in its bind pose.
        add(
            each,
            node.getWeights() != null ? node.getWeights() : each.getWeights(),
            node.getSkinModel() == null ? world : new Matrix4f());
      }
      push(node.getChildren(), world, waiting);
    }
    return mesh;
  }

  private static void push(List<NodeModel> nodes, Matrix4f parent, Deque<Placed> waiting) {
    for (int i = nodes.size() - 1; i >= 0; i--) {
      waiting.push(new Placed(nodes.get(i), parent));
    }
  }

  private void add(MeshModel each, float @Nullable [] weights, Matrix4f world) {
    Map<List<Object>, Shared> added = new HashMap<>();
    for (MeshPrimitiveModel primitive : each.getMeshPrimitiveModels()) {
      int material = material(primitive);
      Shared shared =
          added.computeIfAbsent(
              List.of(primitive.getAttributes(), primitive.getTargets()),
              same -> addVertices(new GltfVertices(primitive, weights, world), material));
      int count = shared.source().count();
      int[] corners = corners(primitive, count);
      // A mirror would turn each triangle's back to the front.
      int[] order = world.determinant() < 0 ? new int[] {0, 2, 1} : new int[] {0, 1, 2};
      for (int i = 0; i < corners.length; i++) {
        int vertex = corners[i - i % 3 + order[i % 3]];
        if (vertex < 0 || vertex >= count) {
          throw invalid("an index is " + vertex + ", but its vertices number " + count);
        }
        mesh.addCorner(shared.first() + vertex, vertex(shared.source(), vertex, material));
      }
    }
  }

  private Shared addVertices(GltfVertices source, int material) {
    int first = mesh.vertices().size();
    HostMemory.checkSize((first + (long) source.count()) * 3 * Float.BYTES);
    IntStream.range(0, source.count()).forEach(i -> mesh.add(vertex(source, i, material)));
    return new Shared(source, first);
  }

  private static Vertex vertex(GltfVertices source, int index, int material) {
    return new Vertex(source, index, index, index, material);
  }

  /** Returns the material's index, or in a file that Heddle wrote, the number in its name. */
  private int material(MeshPrimitiveModel primitive) {
    int index = model.getMaterialModels().indexOf(primitive.getMaterialModel());
    if (index < 0) {
      return orNone(gltf.getMaterials()).size();
    }
    String name = String.valueOf(gltf.getMaterials().get(index).getName());
    return GlbOutput.GENERATOR.equals(gltf.getAsset().getGenerator())
            && name.matches("Material \\d+")
        ? Integer.parseUnsignedInt(name.substring(name.indexOf(' ') + 1))
        : index;
  }

  /** Returns three vertices for each triangle. Points and lines make none. */
  private static int[] corners(MeshPrimitiveModel primitive, int vertices) {
    AccessorModel indices = primitive.getIndices();
    int[] list =
        indices == null ? IntStream.range(0, vertices).toArray() : GltfVertices.wholes(indices);
    IntStream triangles = IntStream.range(0, list.length - 2);
    return (switch (primitive.getMode()) {
          case GltfConstants.GL_TRIANGLES -> IntStream.range(0, list.length / 3 * 3);
          case GltfConstants.GL_TRIANGLE_STRIP ->
              triangles.flatMap(i -> IntStream.of(i, i + 1 + i % 2, i + 2 - i % 2));
          case GltfConstants.GL_TRIANGLE_FAN ->
              triangles.flatMap(i -> IntStream.of(i + 1, i + 2, 0));
          default -> IntStream.empty();
        })
        .map(i -> list[i])
        .toArray();
  }

  private static <T> List<T> orNone(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }

  private static HeddleException needs(String extension) {
    return invalid("it needs the extension " + ScalarText.quote(extension) + "; export it without");
  }

  static HeddleException invalid(String reason) {
    return new HeddleException(ErrorId.INVALID_DATA, "cannot read this as a glTF file: " + reason);
  }
}
