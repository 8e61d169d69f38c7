package dev.heddle.pipeline.internal.document;

import dev.heddle.DrawPass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.yaml.Place;
import dev.heddle.pipeline.internal.yaml.Value;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the items of {@code passes}. */
final class PassReader {
  private final Path file;
  private final References references;
  private final Set<String> variables = new LinkedHashSet<>();
  private final Map<String, Place> names = new HashMap<>();

  PassReader(Path file, References references, Set<String> params) {
    this.file = file;
    this.references = references;
    variables.addAll(params);
    variables.addAll(PipelineFile.BUILT_IN.keySet());
  }

  List<PassEntry> readAll(List<Value> items) {
    return IntStream.range(0, items.size()).mapToObj(i -> read(items.get(i), i + 1)).toList();
  }

  private PassEntry read(Value value, int number) {
    Section section = section(value);
    Fields fields = new Fields(section, value);
    Placed<String> name =
        fields
            .optional("name", Values::word)
            .orElse(new Placed<>(section.firstKey() + " " + number, value.place()));
    Place earlier = names.put(Values.name(name.value(), name.place()), name.place());
    if (earlier != null) {
      throw name.place()
          .error(
              ErrorId.AMBIGUOUS_NAME,
              "the pass on line %d is named '%s' too; rename one"
                  .formatted(earlier.line(), name.value()));
    }
    return new PassEntry(
        name.value(),
        value.place(),
        work(section, fields),
        fields.named("bind", entry -> new Placed<>(references.bound(given(entry)), entry.place())),
        fields.named("set", entry -> new Placed<>(expression(given(entry)), entry.place())),
        fields.flag("once"),
        fields.optional("repeat", this::expression));
  }

  /** A missing space or a decimal comma makes a key with no value, which is best named as that. */
  private static Value given(Value.Entry entry) {
    if (entry.value() instanceof Value.Empty) {
      String hint =
          entry.key().contains(":")
              ? "; put a space after the colon"
              : Values.isSize(entry.key())
                  ? "; write decimals with a point, and put a list in [ ]"
                  : "";
      throw entry
          .place()
          .error(ErrorId.WRONG_TYPE, ScalarText.quote(entry.key()) + " has no value" + hint);
    }
    return entry.value();
  }

  private static Section section(Value value) {
    Map<String, Value.Entry> entries = Values.entries(value);
    Optional<Section> section =
        Section.PASSES.stream().filter(kind -> entries.containsKey(kind.firstKey())).findFirst();
    if (section.isEmpty()) {
      Fields.refuseUnknown(
          "a pass",
          entries.values(),
          Section.PASSES.stream().flatMap(kind -> kind.keys().stream()).distinct().toList());
      throw value
          .place()
          .error(
              ErrorId.INVALID_PIPELINE,
              "a pass needs one of the keys "
                  + Names.list(Section.PASSES.stream().map(Section::firstKey).toList()));
    }
    return section.get();
  }

  private Work work(Section section, Fields fields) {
    return switch (section) {
      case SHADER -> dispatch(fields);
      case DRAW -> draw(fields);
      case USE -> new Work.Library(fields.required("use", Values::word));
      case COPY ->
          new Work.Copy(
              fields.required("copy", references::view), fields.required("to", references::view));
      case CLEAR ->
          new Work.Clear(
              fields.required("clear", references::view),
              fields.optional("value", PassReader::texel).orElse(List.of()));
      case COUNTER -> counter(fields);
      case MIPS -> new Work.Mips(fields.required("mips", references::view));
      default -> throw new IllegalArgumentException(section + " is no pass");
    };
  }

  private Work dispatch(Fields fields) {
    String key = fields.oneOf("threads", "groups", "indirect");
    Work.Launch launch =
        switch (key) {
          case "threads" -> new Work.Threads(fields.required(key, this::amount));
          case "groups" -> new Work.Groups(fields.required(key, this::amount));
          default -> new Work.Indirect(fields.required(key, references::element));
        };
    if (fields.has("swap") && !fields.has("repeat")) {
      throw fields.error(
          "swap",
          "'swap' acts between repeats, so it needs 'repeat'; between frames, use 'history'");
    }
    return new Work.Dispatch(
        fields.required("shader", path -> Values.path(path, file)),
        fields.optional("kernel", Values::word),
        CompilationReader.read(fields, file),
        launch,
        fields.optional("swap", PassReader::swaps).orElse(List.of()));
  }

  private Work draw(Fields fields) {
    boolean isIndirect = fields.oneOf("vertices", "indirect").equals("indirect");
    if (isIndirect && fields.has("instances")) {
      throw fields.error("instances", "the buffer of 'indirect' gives the instances; keep one");
    } else if (fields.has("depth-writes") && !fields.has("depth") && !fields.has("depth-test")) {
      throw fields.error("depth-writes", "'depth-writes' needs 'depth' or 'depth-test'");
    }
    return new Work.Draw(
        fields.required("draw", path -> Values.path(path, file)),
        fields.optional("version", Values::word),
        CompilationReader.read(fields, file),
        fields.named("targets", entry -> new Placed<>(target(given(entry)), entry.place())),
        fields.optional("depth", this::target),
        fields.optional("depth-test", word -> Values.choice(word, DrawPass.Compare.values())),
        fields.optional("depth-writes", Values::bool).orElse(true),
        fields
            .optional("primitive", word -> Values.choice(word, DrawPass.Primitive.values()))
            .orElse(DrawPass.Primitive.TRIANGLES),
        fields
            .optional("cull", word -> Values.choice(word, DrawPass.Cull.values()))
            .orElse(DrawPass.Cull.NONE),
        fields
            .optional("blend", word -> Values.choice(word, DrawPass.Blend.values()))
            .orElse(DrawPass.Blend.NONE),
        isIndirect
            ? new Work.Indirect(fields.required("indirect", references::element))
            : new Work.Vertices(
                fields.required("vertices", this::amount),
                fields.optional("instances", this::amount)));
  }

  private Work.Target target(Value value) {
    return new Work.Target(
        references.part(Section.TARGET, value),
        value instanceof Value.Entries
            ? new Fields(Section.TARGET, value)
                .optional("clear", PassReader::texel)
                .orElse(List.of())
            : List.of());
  }

  private Amount amount(Value value) {
    return value instanceof Value.Text text && text.text().startsWith("$")
        ? (Expression.Dollar) expression(value)
        : references.amount(value);
  }

  private Work counter(Fields fields) {
    Reference buffer = fields.required("counter", references::whole);
    return fields.oneOf("value", "to").equals("to")
        ? new Work.CopyCounter(buffer, fields.required("to", references::element))
        : new Work.SetCounter(buffer, fields.required("value", ResourceReader::counter));
  }

  private static List<Double> texel(Value value) {
    List<Value> channels = Values.items(value);
    if (channels.isEmpty() || channels.size() > 4) {
      throw Values.expected("a number for each channel", value);
    }
    return channels.stream().map(Values::number).toList();
  }

  /** Reads a pair, or a list of pairs. */
  private static List<Work.Swap> swaps(Value value) {
    List<Value> items = value instanceof Value.Items list ? list.items() : List.of();
    if (!items.isEmpty() && items.stream().allMatch(Value.Items.class::isInstance)) {
      return items.stream().flatMap(pair -> swaps(pair).stream()).toList();
    } else if (items.size() != 2) {
      throw Values.expected("two bindings, as in [from, to]", value);
    }
    return List.of(
        new Work.Swap(
            Values.word(items.get(0)).value(), Values.word(items.get(1)).value(), value.place()));
  }

  private Expression expression(Value value) {
    Place place = value.place();
    if (value instanceof Value.Items list && !list.items().isEmpty()) {
      return new Expression.Row(list.items().stream().map(this::expression).toList(), place);
    } else if (value instanceof Value.Entries mapping) {
      Map<String, Expression> members = new LinkedHashMap<>();
      mapping.entries().forEach((name, entry) -> members.put(name, expression(given(entry))));
      return new Expression.Members(Collections.unmodifiableMap(members), place);
    }
    String text = Values.text(value, "a value or a $parameter");
    if (!text.startsWith("$")) {
      return new Expression.Literal(place.blame(() -> Literals.normalized(text)), place);
    }
    String name = text.substring(1);
    if (!variables.contains(name)) {
      throw place.error(
          ErrorId.UNKNOWN_NAME,
          "this pipeline has no parameter " + ScalarText.quote(name) + Names.hint(name, variables));
    }
    return new Expression.Dollar(name, place);
  }
}
