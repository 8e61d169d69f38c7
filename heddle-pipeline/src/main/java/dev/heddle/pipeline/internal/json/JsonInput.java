package dev.heddle.pipeline.internal.json;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.DataType.Member;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.model.Constant;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.ConstantData;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Raster;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads buffers, textures and constants from JSON. */
public final class JsonInput {
  private JsonInput() {}

  /** Reads an array of elements, an object of a block's members, or a block's only element. */
  public static BufferData readBuffer(Path file, BufferLayout layout) throws IOException {
    return JsonValues.read(file, json -> new BufferReader(json, layout).read());
  }

  /** Reads a buffer from a text, and tells a listener of each scalar. */
  static BufferData readBuffer(String text, BufferLayout layout, JsonValues.Listener listener)
      throws IOException {
    return JsonValues.read(text, listener, json -> new BufferReader(json, layout).read());
  }

  /** Reads nested arrays of texels. */
  public static Raster readTexture(Path file, TextureTarget target) throws IOException {
    GridReader grid = JsonValues.read(file, json -> new GridReader(json, target.texel()).read());
    return Raster.ofArray(grid.axes, target.texel(), grid.samples.first(grid.size), target);
  }

  /** Reads a constant. A block or struct may give just some of its members. */
  public static List<ConstantData> readConstants(Path file, Constant whole) throws IOException {
    return JsonValues.read(
        file,
        json -> {
          if (!(whole.type() instanceof DataType.Struct struct)) {
            return List.of(constant(json, whole));
          }
          List<ConstantData> values = new ArrayList<>();
          json.members(
              struct,
              member -> {
                int offset = whole.offset() + member.offset();
                values.add(constant(json, new Constant(whole.block(), offset, member.type())));
              });
          return values;
        });
  }

  private static ConstantData constant(JsonValues json, Constant constant) throws IOException {
    ByteBuffer bytes = HostMemory.allocate(constant.type().size());
    json.value(constant.type(), bytes, 0);
    return new ConstantData(constant, bytes);
  }

  private static final class BufferReader {
    private final JsonValues json;
    private final BufferLayout layout;
    private final HostMemory bytes = new HostMemory();
    private int length;

    BufferReader(JsonValues json, BufferLayout layout) {
      this.json = json;
      this.layout = layout;
    }

    BufferData read() throws IOException {
      boolean isSingle = layout.fixedLength() == 1;
      if (json.isObject() && !(isSingle && layout.element() instanceof DataType.Struct)) {
        block();
      } else if (isSingle && !json.isArray()) {
        element(0);
      } else {
        elements();
      }
      return new BufferData(layout, bytes.first(layout.byteSize(length)));
    }

    private void block() throws IOException {
      Member array = new Member(layout.arrayName(), layout.offset(), layout.element());
      List<Member> members = new ArrayList<>(layout.fields().members());
      members.add(array);
      DataType.Struct block = new DataType.Struct(layout.fields().name(), members);
      Set<String> given =
          json.members(
              block,
              member -> {
                if (!member.equals(array)) {
                  json.value(member.type(), bytes.reserve(layout.offset()), member.offset());
                } else if (layout.fields().name().isEmpty() && layout.fixedLength() == 1) {
                  element(0);
                } else {
                  elements();
                }
              });
      JsonValues.requireAll(block, given);
    }

    private void elements() throws IOException {
      json.items("an array of " + layout.element().glsl(), this::element);
    }

    private void element(int index) throws IOException {
      length = index + 1;
      json.value(
          layout.element(), bytes.reserve(layout.byteSize(length)), (int) layout.byteSize(index));
    }
  }

  /** Takes the shape from the first array at each depth, and holds all others to it. */
  private static final class GridReader {
    private static final int UNKNOWN = -1;

    private final JsonValues json;
    private final Scalar scalar;
    private final List<Integer> axes = new ArrayList<>();
    private final HostMemory samples = new HostMemory();
    private long size;

    GridReader(JsonValues json, Scalar scalar) {
      this.json = json;
      this.scalar = scalar;
    }

    GridReader read() throws IOException {
      array(0);
      return this;
    }

    private void array(int depth) throws IOException {
      if (depth == axes.size()) {
        axes.add(UNKNOWN);
      }
      int count = json.items("an array", index -> item(depth + 1));
      int before = axes.set(depth, count);
      if (before != UNKNOWN && before != count) {
        throw new HeddleException(
            ErrorId.LAYOUT_MISMATCH,
            "this array has %s, but those before it have %d"
                .formatted(DataErrors.count(count, "item"), before));
      }
    }

    private void item(int depth) throws IOException {
      if (depth < axes.size() || (size == 0 && json.isArray())) {
        array(depth);
      } else {
        json.value(scalar, samples.reserve(size + scalar.size()), (int) size);
        size += scalar.size();
      }
    }
  }
}
