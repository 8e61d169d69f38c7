package dev.heddle.pipeline.internal.document;

import dev.heddle.pipeline.internal.yaml.Place;
import java.util.List;
import java.util.Map;

/** What a pass gives to a constant. */
public sealed interface Expression {
  Place place();

  /** A number, a bool or a word, kept as text until its type is known. */
  record Literal(String text, Place place) implements Expression {}

  /** A parameter or one of {@link PipelineFile#BUILT_IN}, without its dollar sign. */
  record Dollar(String name, Place place) implements Expression, Amount {}

  /** Components, rows or elements. */
  record Row(List<Expression> items, Place place) implements Expression {}

  /** Some members of a struct or block. */
  record Members(Map<String, Expression> members, Place place) implements Expression {}
}
