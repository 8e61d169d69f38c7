package dev.heddle.export.internal.glsl;

import dev.heddle.compiler.internal.source.Comments;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** GLSL that is being edited. Searches pass over its comments. */
final class Code {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?m)^\\h*+#(?:[^\\\\\\n]++|\\\\\\n?)*+");
  private static final Pattern FUNCTION = Pattern.compile("[^(={]*?(\\w+)\\s*\\([^{}]*\\)\\s*");

  private String text;
  private String bare;

  /** Text in place of a range. */
  record Edit(int start, int end, String text) {}

  /**
   * A function's definition.
   *
   * @param start of the comments right above it, if there are any
   */
  record Routine(String name, int start, int end) {}

  Code(String text) {
    this.text = text;
    this.bare = Comments.blanked(text);
  }

  String text() {
    return text;
  }

  /** Returns the text with spaces for its comments. */
  String bare() {
    return bare;
  }

  Stream<MatchResult> find(String regex) {
    return Pattern.compile(regex).matcher(bare).results();
  }

  /** Makes some edits that do not overlap. */
  void apply(Stream<Edit> edits) {
    StringBuilder edited = new StringBuilder();
    int at = 0;
    for (Edit edit :
        edits.sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end)).toList()) {
      edited.append(text, at, edit.start).append(edit.text);
      at = edit.end;
    }
    text = edited.append(text, at, text.length()).toString();
    bare = Comments.blanked(text);
  }

  /** Replaces the first group of each match. */
  void replace(String regex, String replacement) {
    apply(find(regex).map(found -> new Edit(found.start(1), found.end(1), replacement)));
  }

  /** Returns a name that the text does not have yet. */
  String unused(String wish) {
    return Stream.iterate(1, i -> i + 1)
        .map(i -> i == 1 ? wish : wish + i)
        .filter(name -> find("\\b" + name + "\\b").findAny().isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** Adds declarations above the first function, or at the top if a global's value has a name. */
  void declare(String declarations, String names) {
    int use =
        Pattern.compile(names)
            .matcher(withoutDirectives())
            .results()
            .findFirst()
            .map(MatchResult::start)
            .orElse(bare.length());
    int at =
        routines().stream()
            .map(Routine::start)
            .findFirst()
            .filter(start -> start <= use)
            .orElseGet(
                () ->
                    find("(?m)^\\h*#\\h*(?:version|extension).*\\n")
                        .reduce((a, b) -> b)
                        .orElseThrow()
                        .end());
    apply(Stream.of(new Edit(at, at, declarations + "\n")));
  }

  /** Returns the position after the bracket that closes one, or the end of the text. */
  int after(int opening) {
    int depth = 0;
    for (int at = opening; at < bare.length(); at++) {
      depth +=
          "([{".indexOf(bare.charAt(at)) >= 0 ? 1 : ")]}".indexOf(bare.charAt(at)) >= 0 ? -1 : 0;
      if (depth == 0) {
        return at + 1;
      }
    }
    return bare.length();
  }

  private String withoutDirectives() {
    return DIRECTIVE.matcher(bare).replaceAll(found -> ";".repeat(found.group().length()));
  }

  List<Routine> routines() {
    String code = withoutDirectives();
    List<Routine> routines = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < code.length(); at++) {
      if (code.charAt(at) == '{') {
        Matcher head = FUNCTION.matcher(code).region(start, at);
        int end = after(at);
        if (head.matches()) {
          int first = at - code.substring(start, at).stripLeading().length();
          routines.add(new Routine(head.group(1), withComments(start, first), end));
        }
        start = end;
        at = end - 1;
      } else if (code.charAt(at) == ';') {
        start = at + 1;
      }
    }
    return routines;
  }

  /** Goes back from a declaration over the line comments above it. */
  private int withComments(int earliest, int declaration) {
    int start = text.lastIndexOf('\n', declaration - 1) + 1;
    if (start < earliest || !text.substring(start, declaration).isBlank()) {
      return declaration;
    }
    while (start > 1) {
      int above = text.lastIndexOf('\n', start - 2) + 1;
      if (above < earliest || !text.substring(above, start).matches("\\h*//[^*]*")) {
        break;
      }
      start = above;
    }
    return start;
  }
}
