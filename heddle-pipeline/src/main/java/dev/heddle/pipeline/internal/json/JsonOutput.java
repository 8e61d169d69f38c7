package dev.heddle.pipeline.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.DataType.Member;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextureData;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;

/** Writes buffers and textures as JSON, with an element or a row of texels on each line. */
public final class JsonOutput {
  private static final int SCALARS_IN_A_LINE = 16;

  private interface Item {
    void write(int index) throws IOException;
  }

  private final Writer out;
  private String indent = "";

  private JsonOutput(OutputStream stream) {
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
  }

  /** Writes an array of elements, or where the buffer has fields, an object of them and it. */
  public static void writeBuffer(BufferData data, OutputStream stream) throws IOException {
    JsonOutput json = new JsonOutput(stream);
    if (data.layout().hasFields()) {
      json.block(data);
    } else {
      json.elements(data);
    }
    json.out.append('\n').flush();
  }

  /** Writes nested arrays of texels, as a shader reads them. */
  public static void writeTexture(TextureData data, OutputStream stream) throws IOException {
    writeTexture(data, data.spec().format().channels(), stream);
  }

  /** Writes the first channels of each texel. */
  public static void writeTexture(TextureData data, int channels, OutputStream stream)
      throws IOException {
    JsonOutput json = new JsonOutput(stream);
    json.grid(data.axes(channels), channels > 1 ? 2 : 1, 0, data.channelText(channels));
    json.out.append('\n').flush();
  }

  private void block(BufferData data) throws IOException {
    List<Member> fields = data.layout().fields().members();
    list(
        "{}",
        fields.size() + 1,
        1,
        i -> {
          if (i < fields.size()) {
            member(fields.get(i), data.bytes(), 0);
          } else {
            name(data.layout().arrayName());
            elements(data);
          }
        });
  }

  private void elements(BufferData data) throws IOException {
    DataType element = data.layout().element();
    int count = data.length();
    int perLine = element instanceof Scalar ? SCALARS_IN_A_LINE : 1;
    list("[]", count, perLine, i -> value(element, data.bytes(), data.offset(i)));
  }

  /** Writes the array at an index among those of its depth. The innermost axes share a line. */
  private void grid(List<Integer> axes, int axesInLine, int index, IntFunction<String> channels)
      throws IOException {
    if (axes.isEmpty()) {
      number(channels.apply(index));
      return;
    }
    int count = axes.get(0);
    List<Integer> inner = axes.subList(1, axes.size());
    int perLine = axes.size() > axesInLine ? 1 : count;
    list("[]", count, perLine, i -> grid(inner, axesInLine, index * count + i, channels));
  }

  private void value(DataType type, ByteBuffer bytes, int at) throws IOException {
    if (type instanceof Scalar scalar) {
      number(ScalarText.format(scalar, bytes, at));
    } else if (type instanceof DataType.Vector vector) {
      line(vector.length(), i -> value(vector.scalar(), bytes, at + i * vector.scalar().size()));
    } else if (type instanceof DataType.Matrix matrix) {
      Scalar scalar = matrix.scalar();
      line(
          matrix.rows(),
          row -> line(matrix.columns(), i -> value(scalar, bytes, at + matrix.offset(row, i))));
    } else if (type instanceof DataType.Array array) {
      line(array.length(), i -> value(array.element(), bytes, at + i * array.stride()));
    } else if (type instanceof DataType.Struct struct) {
      List<Member> members = struct.members();
      list("{}", members.size(), members.size(), i -> member(members.get(i), bytes, at));
    }
  }

  private void member(Member member, ByteBuffer bytes, int structAt) throws IOException {
    name(member.name());
    value(member.type(), bytes, structAt + member.offset());
  }

  private void name(String name) throws IOException {
    out.write('"');
    out.write(JsonStringEncoder.getInstance().quoteAsString(name));
    out.write("\": ");
  }

  private void number(String text) throws IOException {
    out.write(ScalarText.asJson(text));
  }

  private void line(int count, Item item) throws IOException {
    list("[]", count, count, item);
  }

  private void list(String brackets, int count, int perLine, Item item) throws IOException {
    boolean wraps = count > perLine;
    String outer = indent;
    indent = wraps ? outer + "  " : outer;
    out.write(brackets.charAt(0));
    for (int i = 0; i < count; i++) {
      if (wraps && i % perLine == 0) {
        out.append(i > 0 ? ",\n" : "\n").write(indent);
      } else if (i > 0) {
        out.write(", ");
      }
      item.write(i);
    }
    indent = outer;
    if (wraps) {
      out.append('\n').write(indent);
    }
    out.write(brackets.charAt(1));
  }
}
