package dev.heddle.pipeline.internal.mesh;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.names.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Where the members that glTF knows lie in a vertex.
 *
 * @param material the offset of an integer that chooses the material
 * @param others the names of the members that have no place in a file
 */
record VertexLayout(Map<Attribute, Integer> offsets, OptionalInt material, List<String> others) {
  /** A vector of floats, under its name in glTF. A member may have more components. */
  enum Attribute {
    POSITION(3, "position|pos"),
    NORMAL(3, "normal"),
    COLOR_0(3, "colou?r"),
    TEXCOORD_0(2, "(uv|texcoord)0?");

    final int components;
    private final String names;

    Attribute(int components, String names) {
      this.components = components;
      this.names = names;
    }

    private boolean fits(DataType type) {
      return type instanceof DataType.Vector vector
          && vector.scalar() == Scalar.FLOAT
          && vector.length() >= components;
    }
  }

  static VertexLayout of(BufferLayout layout) {
    List<DataType.Member> members =
        layout.element() instanceof DataType.Struct struct
            ? struct.members()
            : List.of(new DataType.Member("position", 0, layout.element()));
    Map<Attribute, Integer> offsets = new EnumMap<>(Attribute.class);
    OptionalInt material = OptionalInt.empty();
    List<String> others = new ArrayList<>();
    for (DataType.Member member : members) {
      String name = Names.fold(member.name());
      Optional<Attribute> attribute =
          Stream.of(Attribute.values())
              .filter(a -> name.matches(a.names) && a.fits(member.type()))
              .filter(a -> !offsets.containsKey(a))
              .findFirst();
      if (attribute.isPresent()) {
        offsets.put(attribute.get(), member.offset());
      } else if (name.equals("material") && isInteger(member.type())) {
        material = OptionalInt.of(member.offset());
      } else if (!member.isPadding()) {
        others.add(member.name());
      }
    }
    if (!offsets.containsKey(Attribute.POSITION)) {
      throw new HeddleException(
          ErrorId.LAYOUT_MISMATCH,
          "a mesh's first buffer holds its vertices: vectors of three floats, or structs with such"
              + " a 'position'; this one is "
              + layout.describe());
    }
    return new VertexLayout(offsets, material, others);
  }

  static boolean isInteger(DataType type) {
    return type == Scalar.UINT || type == Scalar.INT;
  }
}
