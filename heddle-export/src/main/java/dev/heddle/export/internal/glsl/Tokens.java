package dev.heddle.export.internal.glsl;

import dev.heddle.compiler.ShaderSource;
import dev.heddle.compiler.internal.hlsl.lex.Lexer;
import dev.heddle.compiler.internal.hlsl.lex.Token;
import dev.heddle.compiler.internal.source.Origin;
import dev.heddle.compiler.internal.source.SourceFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The tokens of GLSL outside its directives, by number. Before and after them lie semicolons. */
final class Tokens {
  private static final Set<String> BEFORE_EXPRESSIONS = Set.of("return", "else", "do", "case");

  private final int[] lineStarts;
  private final List<Token> tokens = new ArrayList<>();
  private final Set<String> inDirectives = new HashSet<>();

  Tokens(String source) {
    lineStarts =
        IntStream.rangeClosed(0, source.length())
            .filter(at -> at == 0 || source.charAt(at - 1) == '\n')
            .toArray();
    boolean isDirective = false;
    for (Token token :
        Lexer.tokens(new SourceFile((Origin) ShaderSource.text("flat.comp", source), source))) {
      isDirective = token.gap() == Token.Gap.NEW_LINE ? token.is("#") : isDirective;
      if (isDirective) {
        inDirectives.add(token.text());
      } else if (!token.isEnd()) {
        tokens.add(token);
      }
    }
  }

  int size() {
    return tokens.size();
  }

  String text(int token) {
    return token < 0 || token >= size() ? ";" : tokens.get(token).text();
  }

  boolean is(int token, String... any) {
    return List.of(any).contains(text(token));
  }

  /** Tells whether a token is a word that can name a type or a variable. */
  boolean isName(int token) {
    return !is(token, ";")
        && tokens.get(token).isName()
        && !BEFORE_EXPRESSIONS.contains(text(token));
  }

  boolean isNumber(int token) {
    return !is(token, ";") && tokens.get(token).isNumber();
  }

  /** Tells whether a macro mentions a name, or could paste it together. */
  boolean macrosMayUse(String name) {
    return inDirectives.contains(name) || inDirectives.contains("##");
  }

  /** Returns where a token starts in the source. */
  int start(int token) {
    return lineStarts[tokens.get(token).line() - 1] + tokens.get(token).column() - 1;
  }

  int end(int token) {
    return start(token) + text(token).length();
  }

  /** Returns the next token, after all that this one encloses if it opens a bracket. */
  int after(int token) {
    int at = token;
    int depth = 0;
    do {
      depth += is(at, "(", "[", "{") ? 1 : is(at, ")", "]", "}") ? -1 : 0;
      at++;
    } while (depth > 0 && at < size());
    return at;
  }

  /** Returns the first of some symbols from a token on, passing over what brackets enclose. */
  int next(int token, String... any) {
    int at = token;
    while (at < size() && !is(at, any)) {
      at = after(at);
    }
    return at;
  }

  /** Returns the opening brackets of the subscripts that start at a token, and then the next. */
  List<Integer> subscripts(int token) {
    List<Integer> brackets = new ArrayList<>(List.of(token));
    for (int at = token; is(at, "["); brackets.add(at)) {
      at = after(at);
    }
    return brackets;
  }
}
