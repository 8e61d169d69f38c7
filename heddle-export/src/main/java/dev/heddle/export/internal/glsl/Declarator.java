package dev.heddle.export.internal.glsl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A variable that a statement of GLSL declares, as numbers of tokens.
 *
 * @param first the statement's first token
 * @param end the comma or semicolon after the variable and its value
 */
record Declarator(Tokens tokens, int first, int type, int name, int end) {
  /** Finds the constants and the private variables, global and local, in their order. */
  static List<Declarator> allIn(Tokens tokens) {
    List<Declarator> all = new ArrayList<>();
    for (int first = 0; first < tokens.size(); first++) {
      if (!tokens.is(first - 1, ";", "{", "}", ":")) {
        continue;
      }
      int type = first;
      while (tokens.is(type, "const", "precise", "highp", "mediump", "lowp")) {
        type++;
      }
      int name = afterDimensions(tokens, type);
      while (tokens.isName(type)
          && tokens.isName(name)
          && tokens.is(afterDimensions(tokens, name), "=", ",", ";")) {
        int end = tokens.next(name, ",", ";");
        all.add(new Declarator(tokens, first, type, name, end));
        name = tokens.is(end, ",") ? end + 1 : end;
      }
    }
    return all;
  }

  private static int afterDimensions(Tokens tokens, int word) {
    List<Integer> brackets = tokens.subscripts(word + 1);
    return brackets.get(brackets.size() - 1);
  }

  boolean isConst() {
    return IntStream.range(first, type).anyMatch(token -> tokens.is(token, "const"));
  }

  boolean hasValue() {
    return tokens.is(afterDimensions(tokens, name), "=");
  }

  /** Returns the number of its dimensions, which may follow both its type and its name. */
  int rank() {
    return tokens.subscripts(type + 1).size() + tokens.subscripts(name + 1).size() - 2;
  }

  /** Returns the position after its statement. */
  int statementEnd() {
    return tokens.end(tokens.next(end, ";"));
  }

  /** Returns where its name stands again within its scope, other than after a dot. */
  List<Integer> mentions() {
    return IntStream.range(end, tokens.next(end, "}"))
        .filter(token -> tokens.is(token, tokens.text(name)) && !tokens.is(token - 1, "."))
        .boxed()
        .toList();
  }

  /** Tells whether a parameter or a variable within its scope has the same name. */
  boolean isHidden() {
    List<Integer> mentions = mentions();
    return mentions.stream().anyMatch(at -> tokens.isName(at - 1) || tokens.is(at - 1, "]"))
        || allIn(tokens).stream().anyMatch(other -> mentions.contains(other.name));
  }

  /** Returns the edit that takes it out of its statement, or the statement with it. */
  Code.Edit removal() {
    if (tokens.is(end, ",")) {
      return new Code.Edit(tokens.start(name), tokens.start(end + 1), "");
    }
    return tokens.is(name - 1, ",")
        ? new Code.Edit(tokens.start(name - 1), tokens.start(end), "")
        : new Code.Edit(tokens.start(first), tokens.end(end), "");
  }
}
