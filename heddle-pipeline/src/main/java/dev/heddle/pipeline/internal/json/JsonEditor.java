package dev.heddle.pipeline.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextEditor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Puts a buffer's values into the JSON file that it was read from. */
public final class JsonEditor {
  private JsonEditor() {}

  /** Tells whether a file has a place for each value. An array alone has none for fields. */
  public static boolean canEdit(Path file, BufferLayout layout) throws IOException {
    return !layout.hasFields() || JsonValues.holdsObject(file);
  }

  /** Returns what a file holds that a new one would not. */
  public static List<String> extras(Path file) throws IOException {
    return JsonValues.hasComments(file) ? List.of("its comments") : List.of();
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
