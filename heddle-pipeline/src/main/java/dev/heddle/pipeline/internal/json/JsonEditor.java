package dev.heddle.pipeline.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextEditor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Puts a buffer's values into the JSON file that it was read from. */
public final class JsonEditor {
  private JsonEditor() {}

  /** Tells whether a file has a place for each value. An array alone has none for fields. */
  public static boolean canEdit(Path file, BufferLayout layout) throws IOException {
    return !layout.hasFields() || JsonValues.holdsObject(file);
  }

  /** Returns what a buffer's file holds that a new one would not. */
  public static List<String> extras(Path file, BufferLayout layout) throws IOException {
    AtomicBoolean isRounded = new AtomicBoolean();
    JsonInput.readBuffer(
        new TextEditor(file, UTF_8).text(),
        layout,
        (parser, type, read, at) -> {
          if (ScalarText.isRounded(parser.getText(), type)) {
            isRounded.set(true);
          }
        });
    return extras(file, isRounded.get());
  }

  /**
   * Returns what a texture's file, whose values were read as a type, holds that a new one would
   * not.
   */
  public static List<String> extras(Path file, Scalar sample) throws IOException {
    return extras(file, JsonValues.hasRounded(file, sample));
  }

  private static List<String> extras(Path file, boolean isRounded) throws IOException {
    List<String> extras = new ArrayList<>();
    if (JsonValues.hasComments(file)) {
      extras.add("its comments");
    }
    if (isRounded) {
      extras.add(ScalarText.ROUNDED_DIGITS);
    }
    return extras;
  }

  /** Writes the file again, and changes only the values that differ. */
  public static void edit(Path file, BufferData data, OutputStream out) throws IOException {
    TextEditor editor = new TextEditor(file, UTF_8);
    JsonInput.readBuffer(
        editor.text(),
        data.layout(),
        (parser, type, read, at) -> {
          String old = parser.getText();
          Optional<String> change = TextEditor.change(old, type, read, data.bytes(), at);
          if (change.isPresent()) {
            int start = (int) parser.currentTokenLocation().getCharOffset();
            int end =
                parser.hasToken(JsonToken.VALUE_STRING)
                    ? (int) parser.currentLocation().getCharOffset()
                    : start + old.length();
            editor.replace(start, end, ScalarText.asJson(change.get()));
          }
        });
    editor.writeTo(out);
  }
}
