package dev.heddle.compiler.internal.hlsl.lex;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import java.util.Locale;

/** What the translator refuses, so that no input takes it long or exhausts its memory. */
public enum Limit {
  SOURCE_TOKENS(3_000_000, "tokens in a shader and its includes"),
  MACRO_TOKENS(1_000_000, "tokens made by macros, beyond four for each token of source"),
  TOKEN_LENGTH(1_000, "characters in a name or number"),
  INCLUDE_DEPTH(64, "levels of includes"),
  NESTING(256, "levels of nesting"),
  EXPRESSION_DEPTH(10_000, "operators in a chain"),
  BRANCHES(1_000, "branches in a chain of 'else if'"),
  CASES(16_000, "labels in a switch"),
  COMPONENTS(1 << 20, "numbers in one type"),
  TYPE_DEPTH(32, "levels of structs and arrays in one type"),
  RESOURCES(1_024, "resources in one variable"),
  FUNCTION_COPIES(10_000, "extra copies of functions, one for each set of resources passed"),
  EXPANSION(500_000, "values spelt out by casts, initialisers and choices among resources");

  private final int most;
  private final String what;

  Limit(int most, String what) {
    this.most = most;
    this.what = what;
  }

  public boolean isExceededBy(long count) {
    return count > most;
  }

  /** Throws if a count is over this limit. */
  public void check(long count, Token at) {
    if (isExceededBy(count)) {
      HeddleException failure =
          at.error(
              ErrorId.LIMIT_EXCEEDED,
              String.format(Locale.ROOT, "the limit is %,d %s", most, what));
      failure.initCause(new Exceeded(this));
      throw failure;
    }
  }

  /** Tells whether a failure is this limit's. */
  public boolean caused(HeddleException failure) {
    return failure.getCause() instanceof Exceeded cause && cause.limit == this;
  }

  private static final class Exceeded extends Exception {
    private final Limit limit;

    Exceeded(Limit limit) {
      super(limit.name(), null, false, false);
      this.limit = limit;
    }
  }
}
