package dev.heddle.pipeline.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.DataType.Member;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.ScalarText;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Streams JSON into the bytes of shader types, and knows where in the data it is. */
final class JsonValues {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
          .build();

  /** Reads something from the current token to its last. */
  interface Reader<T> {
    T read(JsonValues json) throws IOException;
  }

  /** Reads the value at the current token, which belongs to an index or a member. */
  interface Part<K> {
    void read(K key) throws IOException;
  }

  /** Hears of each scalar once it is stored, while the parser is still at its token. */
  interface Listener {
    void stored(JsonParser parser, Scalar type, ByteBuffer bytes, int at) throws IOException;
  }

  private final JsonParser parser;
  private final Listener listener;

  private JsonValues(JsonParser parser, Listener listener) {
    this.parser = parser;
    this.listener = listener;
  }

  /** Reads a file of one value. An error gets the line, column and path at which it arose. */
  static <T> T read(Path file, Reader<T> reader) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return read(FACTORY.createParser(in), (parser, type, bytes, at) -> {}, reader);
    }
  }

  /** Reads a text of one value. */
  static <T> T read(String text, Listener listener, Reader<T> reader) throws IOException {
    return read(FACTORY.createParser(text.toCharArray()), listener, reader);
  }

  private static <T> T read(JsonParser parser, Listener listener, Reader<T> reader)
      throws IOException {
    try {
      if (parser.nextToken() == null) {
        throw new HeddleException(ErrorId.INVALID_DATA, "the file is empty");
      }
      T value = reader.read(new JsonValues(parser, listener));
      if (parser.nextToken() != null) {
        throw new HeddleException(
            ErrorId.INVALID_DATA, "a second value follows the first; put all in one array");
      }
      return value;
    } catch (HeddleException e) {
      throw at(parser.currentTokenLocation(), DataErrors.in(path(parser), e));
    } catch (JsonProcessingException | CharConversionException e) {
      throw at(parser.currentLocation(), malformed(e));
    } finally {
      parser.close();
    }
  }

  /** Tells whether a file that could be read has comments. */
  static boolean hasComments(Path file) throws IOException {
    JsonFactory strict = FACTORY.rebuild().disable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = strict.createParser(in)) {
      parser.nextToken();
      parser.skipChildren().nextToken();
      return false;
    } catch (JsonProcessingException atAComment) {
      return true;
    }
  }

  /** Tells whether any value in a file has digits that a type does not keep. */
  static boolean hasRounded(Path file, Scalar type) throws IOException {
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = FACTORY.createParser(in)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue() && ScalarText.isRounded(parser.getText(), type)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Tells whether a file holds an object. */
  static boolean holdsObject(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = FACTORY.createParser(in)) {
      return parser.nextToken() == JsonToken.START_OBJECT;
    }
  }

  boolean isArray() {
    return parser.hasToken(JsonToken.START_ARRAY);
  }

  boolean isObject() {
    return parser.hasToken(JsonToken.START_OBJECT);
  }

  /** Reads a value of any type. */
  void value(DataType type, ByteBuffer bytes, int at) throws IOException {
    if (type instanceof Scalar scalar) {
      if (isArray() || isObject()) {
        throw expected("a value of type " + scalar.glsl());
      }
      ScalarText.parse(parser.getText().strip(), scalar, bytes, at);
      listener.stored(parser, scalar, bytes, at);
    } else if (isObject() && (type instanceof DataType.Vector || type instanceof DataType.Matrix)) {
      components(type, bytes, at);
    } else if (type instanceof DataType.Vector vector) {
      Scalar scalar = vector.scalar();
      exactly(vector.length(), "value", type, i -> value(scalar, bytes, at + i * scalar.size()));
    } else if (type instanceof DataType.Matrix matrix) {
      exactly(matrix.rows(), "row", type, row -> matrixRow(matrix, row, bytes, at));
    } else if (type instanceof DataType.Array array) {
      DataType element = array.element();
      exactly(array.length(), "value", type, i -> value(element, bytes, at + i * array.stride()));
    } else if (type instanceof DataType.Struct struct) {
      requireAll(
          struct, members(struct, member -> value(member.type(), bytes, at + member.offset())));
    }
  }

  /** Reads each item of an array, and returns their number. */
  int items(String what, Part<Integer> item) throws IOException {
    if (!isArray()) {
      throw expected(what);
    }
    int count = 0;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      item.read(count++);
    }
    return count;
  }

  /** Reads each member of an object, and returns the names of those that it had. */
  Set<String> members(DataType.Struct struct, Part<Member> part) throws IOException {
    if (!isObject()) {
      throw expected("an object with " + Names.list(struct.memberNames()));
    }
    parser.nextToken();
    return fields(struct, part);
  }

  /** Reads an object from its first name to its end. */
  private Set<String> fields(DataType.Struct struct, Part<Member> part) throws IOException {
    Set<String> seen = new HashSet<>();
    for (; !parser.hasToken(JsonToken.END_OBJECT); parser.nextToken()) {
      String name = parser.currentName();
      Member member =
          struct
              .member(name)
              .orElseThrow(
                  () -> Names.unknown(owner(struct), "member", name, struct.memberNames()));
      if (!seen.add(member.name())) {
        throw new HeddleException(ErrorId.INVALID_DATA, "'" + member.name() + "' is given twice");
      }
      parser.nextToken();
      part.read(member);
    }
    return seen;
  }

  /** Refuses an object that left out anything but padding. */
  static void requireAll(DataType.Struct struct, Set<String> given) {
    if (given.size() == struct.members().size()) {
      return;
    }
    List<String> missing =
        struct.members().stream()
            .filter(member -> !member.isPadding() && !given.contains(member.name()))
            .map(Member::name)
            .toList();
    if (!missing.isEmpty()) {
      throw new HeddleException(
          ErrorId.LAYOUT_MISMATCH, owner(struct) + " also needs " + Names.list(missing));
    }
  }

  /**
   * Reads a vector or a matrix as Unity writes it: {@code x} to {@code w}, {@code r} to {@code a},
   * or {@code e} or {@code m} before a row and a column.
   */
  private void components(DataType type, ByteBuffer bytes, int at) throws IOException {
    ScalarRun run = new ScalarRun(type, ScalarRun.Order.ROWS);
    List<Member> members = new ArrayList<>();
    String first =
        parser.nextToken() == JsonToken.FIELD_NAME ? Names.fold(parser.currentName()) : "";
    for (int i = 0; i < run.length(); i++) {
      String name =
          type instanceof DataType.Matrix matrix
              ? (first.startsWith("m") ? "m" : "e") + i / matrix.columns() + i % matrix.columns()
              : (first.length() == 1 && "rgba".contains(first) ? "rgba" : "xyzw")
                  .substring(i, i + 1);
      members.add(new Member(name, run.offset(i), run.scalar(i)));
    }
    DataType.Struct struct = new DataType.Struct(type.glsl(), members);
    requireAll(struct, fields(struct, member -> value(member.type(), bytes, at + member.offset())));
  }

  private void matrixRow(DataType.Matrix matrix, int row, ByteBuffer bytes, int at)
      throws IOException {
    exactly(
        matrix.columns(),
        "column",
        matrix,
        column -> value(matrix.scalar(), bytes, at + matrix.offset(row, column)));
  }

  private void exactly(int length, String noun, DataType type, Part<Integer> item)
      throws IOException {
    if (!isArray()) {
      throw expected("an array of " + DataErrors.count(length, noun) + " for " + type.glsl());
    }
    int count = 0;
    for (; parser.nextToken() != JsonToken.END_ARRAY; count++) {
      if (count < length) {
        item.read(count);
      } else {
        parser.skipChildren();
      }
    }
    if (count != length) {
      throw new HeddleException(
          ErrorId.LAYOUT_MISMATCH,
          type.glsl() + " has " + DataErrors.count(length, noun) + ", not " + count);
    }
  }

  private HeddleException expected(String what) throws IOException {
    String found =
        isArray() ? "an array" : isObject() ? "an object" : ScalarText.quote(parser.getText());
    return new HeddleException(ErrorId.LAYOUT_MISMATCH, "expected " + what + ", found " + found);
  }

  private static String owner(DataType.Struct struct) {
    return struct.name().isEmpty() ? "the buffer" : struct.name();
  }

  /** Returns the path to the current value, such as {@code element [3].velocity[1]}. */
  private static String path(JsonParser parser) {
    StringBuilder path = new StringBuilder();
    for (JsonStreamContext at = parser.getParsingContext(); at != null; at = at.getParent()) {
      if (at.inArray() && at.hasCurrentIndex()) {
        path.insert(0, "[" + at.getCurrentIndex() + "]");
      } else if (at.inObject() && at.hasCurrentName()) {
        path.insert(0, "." + at.getCurrentName());
      }
    }
    return path.isEmpty() ? "" : path.charAt(0) == '.' ? path.substring(1) : "element " + path;
  }

  private static HeddleException malformed(IOException cause) {
    String reason =
        cause instanceof JsonProcessingException json
            ? json.getOriginalMessage()
            : String.valueOf(cause.getMessage());
    // The parser's advice on its own settings means nothing to the file's author.
    String plain =
        reason.replaceFirst(
            "(?s)( \\((start marker|for \\w+ starting)|:? \\(?(enable|consider)|, from `).*", "");
    return new HeddleException(ErrorId.INVALID_DATA, "this is not valid JSON: " + plain);
  }

  private static HeddleException at(JsonLocation place, HeddleException error) {
    return DataErrors.at(Math.max(place.getLineNr(), 0), Math.max(place.getColumnNr(), 0), error);
  }
}
