package dev.heddle.pipeline.internal.mesh;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.compiler.internal.names.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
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
record VertexLayout(
    Map<Attribute, Integer> offsets, boolean hasAlpha, OptionalInt material, List<String> others) {
  /** A vector of floats, under its name in glTF. A member may have more components. */
  enum Attribute {
    POSITION(3, "position|pos"),
    NORMAL(3, "normal"),
    COLOR_0(3, "colou?r"),
    TEXCOORD_0(2, "(uv|texcoord)0?"),
    TANGENT(3, "tangent");

    final int components;
    private final String names;

    Attribute(int components, String names) {
      this.components = components;
      this.names = names;
    }

    /** Returns the attribute that a member's name stands for. */
    static Optional<Attribute> named(String name) {
      return Stream.of(values()).filter(each -> Names.fold(name).matches(each.names)).findFirst();
    }

    /** Returns its name in the manual. */
    String word() {
      return switch (this) {
        case COLOR_0 -> "color";
        case TEXCOORD_0 -> "uv";
        default -> name().toLowerCase(Locale.ROOT);
      };
    }

    private boolean isWrittenFrom(DataType type) {
      return this != TANGENT
          && type instanceof DataType.Vector vector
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
    boolean hasAlpha = false;
    List<String> others = new ArrayList<>();
    for (DataType.Member member : members) {
      String name = Names.fold(member.name());
      Optional<Attribute> attribute =
          Attribute.named(name)
              .filter(a -> a.isWrittenFrom(member.type()))
              .filter(a -> !offsets.containsKey(a));
      if (attribute.isPresent()) {
        offsets.put(attribute.get(), member.offset());
        hasAlpha |= attribute.get() == Attribute.COLOR_0 && ScalarRun.count(member.type()) == 4;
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
    return new VertexLayout(offsets, hasAlpha, material, others);
  }

  /** Returns how many floats of an attribute a file gets. */
  int components(Attribute attribute) {
    return attribute == Attribute.COLOR_0 && hasAlpha ? 4 : attribute.components;
  }

  static boolean isInteger(DataType type) {
    return type == Scalar.UINT || type == Scalar.INT;
  }
}
