package dev.heddle.pipeline.internal.assembly;

import dev.heddle.Pass;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.document.Expression;
import dev.heddle.pipeline.internal.document.Literals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Gives a library pass its values, which no reflection types, and keeps them up to date. */
final class LibraryValues {
  private final Pass<?> pass;
  private final Variables variables;

  LibraryValues(Pass<?> pass, Variables variables) {
    this.pass = pass;
    this.variables = variables;
  }

  void set(String name, Expression value) {
    if (value instanceof Expression.Dollar dollar
        && variables.get(dollar).length() == 1
        && !isBool(variables.get(dollar))) {
      Variable variable = variables.get(dollar);
      keep(value, () -> pass.set(name, variable.get(0)));
    } else {
      keep(value, () -> pass.set(name, toObject(value)));
    }
  }

  /** Does something now, and again whenever a variable in a value changes. */
  private void keep(Expression value, Runnable update) {
    value.place().run(update);
    dollars(value).map(variables::get).distinct().forEach(variable -> variable.onChange(update));
  }

  static Stream<Expression.Dollar> dollars(Expression value) {
    if (value instanceof Expression.Row row) {
      return row.items().stream().flatMap(LibraryValues::dollars);
    } else if (value instanceof Expression.Members struct) {
      return struct.members().values().stream().flatMap(LibraryValues::dollars);
    }
    return value instanceof Expression.Dollar dollar ? Stream.of(dollar) : Stream.of();
  }

  private Object toObject(Expression value) {
    if (value instanceof Expression.Row row) {
      return row.items().stream().map(this::toObject).toList();
    } else if (value instanceof Expression.Members struct) {
      Map<String, Object> members = new LinkedHashMap<>();
      struct.members().forEach((name, member) -> members.put(name, toObject(member)));
      return members;
    } else if (value instanceof Expression.Dollar dollar) {
      Variable variable = variables.get(dollar);
      List<Object> components =
          DoubleStream.of(variable.toArray())
              .<Object>mapToObj(
                  number -> isBool(variable) ? (Object) (number != 0) : (Object) number)
              .toList();
      return components.size() == 1 ? components.get(0) : components;
    }
    String text = ((Expression.Literal) value).text();
    if (Literals.isBool(text)) {
      return Boolean.valueOf(text);
    }
    return ScalarText.isValue(text) ? (Object) Literals.toDouble(text) : text;
  }

  private static boolean isBool(Variable variable) {
    return variable.param != null && variable.param.isBool();
  }
}
