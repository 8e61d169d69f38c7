package dev.heddle.pipeline.internal.mesh;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.DataType.Member;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Parts;
import dev.heddle.pipeline.internal.mesh.Geometry.Vertex;
import dev.heddle.pipeline.internal.mesh.VertexLayout.Attribute;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills a buffer with the indices of a mesh, with one attribute, or with whole vertices. */
public final class MeshInput {
  private static final String INDICES = "indices";
  private static final String MATERIAL = "material";
  private static final List<String> MEMBERS =
      Stream.concat(Stream.of(Attribute.values()).map(Attribute::word), Stream.of(MATERIAL))
          .toList();

  private MeshInput() {}

  /**
   * Reads the part with a name. With none, integers are indices, floats are positions, and the
   * members of a struct say by their names what they are.
   */
  public static BufferData readBuffer(Geometry mesh, String part, BufferLayout layout) {
    DataType element = layout.element();
    ScalarRun run = new ScalarRun(element, ScalarRun.Order.ROWS);
    if (part.isEmpty()
        && element instanceof DataType.Struct struct
        && struct.memberNames().stream().anyMatch(name -> Attribute.named(name).isPresent())) {
      return vertices(mesh, struct.members(), layout);
    } else if (part.equals(INDICES) || (part.isEmpty() && !run.scalar(0).isFloat())) {
      return indices(mesh.indices(), run, layout);
    }
    if (part.isEmpty()
        && element instanceof DataType.Struct struct
        && !String.join("", struct.memberNames()).matches("xyzw?")) {
      throw mismatch(
          "the members of %s are none of a mesh's: %s"
              .formatted(struct.glsl(), Names.list(MEMBERS)));
    }
    String name = part.isEmpty() ? Attribute.POSITION.word() : part;
    if (!name.equals(MATERIAL) && Attribute.named(name).isEmpty()) {
      throw Parts.unknown(
          "part", name, Stream.concat(MEMBERS.stream(), Stream.of(INDICES)).toList());
    }
    // A buffer of floats has the components of each vertex in a row.
    int inRow =
        element instanceof Scalar ? Attribute.named(name).map(a -> a.components).orElse(1) : 1;
    DataType type = inRow == 1 ? element : new DataType.Array(element, inRow, layout.stride());
    BufferData data = allocate(layout, (long) mesh.vertices().size() * inRow);
    fill(mesh, new Member(name, 0, type), data, inRow);
    return data;
  }

  private static BufferData vertices(Geometry mesh, List<Member> members, BufferLayout layout) {
    BufferData data = allocate(layout, mesh.vertices().size());
    members.stream().filter(m -> !m.isPadding()).forEach(member -> fill(mesh, member, data, 1));
    return data;
  }

  private static void fill(Geometry mesh, Member member, BufferData data, int inRow) {
    List<Vertex> vertices = mesh.vertices();
    if (Names.fold(member.name()).equals(MATERIAL) && VertexLayout.isInteger(member.type())) {
      for (int i = 0; i < vertices.size(); i++) {
        data.bytes().putInt(data.offset(i) + member.offset(), vertices.get(i).material());
      }
      return;
    }
    Attribute attribute =
        Attribute.named(member.name())
            .orElseThrow(() -> Names.unknown("a mesh's vertex", "member", member.name(), MEMBERS));
    ScalarRun run = new ScalarRun(member.type(), ScalarRun.Order.ROWS);
    if (run.length() < attribute.components
        || run.length() > 4
        || !IntStream.range(0, run.length()).allMatch(i -> run.scalar(i).isFloat())) {
      throw mismatch(
          "a mesh's %s is %d to 4 floats, not %s"
              .formatted(attribute.word(), attribute.components, member.type().glsl()));
    }
    float[] value = new float[4];
    for (int i = 0; i < vertices.size(); i++) {
      Arrays.fill(value, 0);
      value[3] = attribute == Attribute.POSITION || attribute == Attribute.COLOR_0 ? 1 : 0;
      if (!vertices.get(i).source().read(attribute, vertices.get(i), value) && !mesh.isStray(i)) {
        throw mismatch("the file gives vertex %d no %s".formatted(i, attribute.word()));
      }
      for (int component = 0; component < run.length(); component++) {
        Scalar scalar = run.scalar(component);
        if (!scalar.holds(value[component])) {
          throw mismatch(
              "vertex %d has %s, which does not fit the type %s"
                  .formatted(i, value[component], scalar.glsl()));
        }
        int at = data.offset(i * inRow) + member.offset() + run.offset(component);
        scalar.put(data.bytes(), at, value[component]);
      }
    }
  }

  private static BufferData indices(int[] indices, ScalarRun run, BufferLayout layout) {
    int each = run.length();
    if ((each != 1 && each != 3)
        || IntStream.range(0, each).anyMatch(i -> run.scalar(i).isFloat())) {
      throw mismatch("a mesh's indices are uint or uvec3, not " + layout.element().glsl());
    } else if (indices.length == 0) {
      throw mismatch("the file has no triangles, and so no indices");
    }
    BufferData data = allocate(layout, indices.length / each);
    for (int i = 0; i < indices.length; i++) {
      Scalar scalar = run.scalar(i % each);
      long index = indices[i];
      if (!scalar.holds(index)) {
        throw mismatch("the index " + index + " does not fit the type " + scalar.glsl());
      }
      scalar.put(data.bytes(), data.offset(i / each) + run.offset(i % each), index);
    }
    return data;
  }

  private static BufferData allocate(BufferLayout layout, long length) {
    return new BufferData(layout, HostMemory.allocate(layout.byteSize(length)));
  }

  private static HeddleException mismatch(String message) {
    return new HeddleException(ErrorId.LAYOUT_MISMATCH, message);
  }
}
