package dev.heddle.pipeline.internal.document;

import dev.heddle.compiler.ErrorId;
import dev.heddle.pipeline.internal.yaml.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads an entry of {@code params}. */
final class ParamReader {
  private ParamReader() {}

  static Param read(Value.Entry entry) {
    String name = Values.name(entry.key(), entry.place());
    if (PipelineFile.BUILT_IN.containsKey(name)) {
      throw entry
          .place()
          .error(
              ErrorId.AMBIGUOUS_NAME,
              "every pipeline has $" + name + "; give this parameter another name");
    }
    // A bare value is short for {value: ...}.
    Fields fields =
        new Fields(
            Section.PARAM,
            entry.value() instanceof Value.Entries
                ? entry.value()
                : new Value.Entries(
                    Map.of("value", new Value.Entry("value", entry.place(), entry.value())),
                    entry.place()));
    List<Value> components = fields.required("value", ParamReader::components);
    boolean isBool = components.get(0) instanceof Value.Text first && Literals.isBool(first.text());
    for (String key : List.of("min", "max")) {
      if (isBool && fields.has(key)) {
        throw fields.error(key, "a parameter that is true or false has no '" + key + "'");
      }
    }
    Param param =
        new Param(
            name,
            entry.place(),
            isBool,
            components.stream()
                .map(part -> isBool ? (Values.bool(part) ? 1.0 : 0.0) : Values.number(part))
                .toList(),
            bounds(fields, "min", components.size(), Double.NEGATIVE_INFINITY),
            bounds(fields, "max", components.size(), Double.POSITIVE_INFINITY));
    IntStream.range(0, components.size())
        .forEach(i -> components.get(i).place().run(() -> param.check(i, param.value().get(i))));
    return param;
  }

  private static List<Value> components(Value value) {
    List<Value> items = value instanceof Value.Entries ? List.of() : Values.items(value);
    if (items.isEmpty()) {
      throw Values.expected("a number, true or false, or a list of those", value);
    }
    return items;
  }

  private static List<Double> bounds(Fields fields, String key, int length, double otherwise) {
    List<Double> given =
        fields
            .optional(key, ParamReader::components)
            .map(all -> all.stream().map(Values::number).toList())
            .orElse(List.of(otherwise));
    if (given.size() != 1 && given.size() != length) {
      throw fields.error(
          key, "'%s' has %d numbers, but the value has %d".formatted(key, given.size(), length));
    }
    return given.size() == length ? given : Collections.nCopies(length, given.get(0));
  }
}
