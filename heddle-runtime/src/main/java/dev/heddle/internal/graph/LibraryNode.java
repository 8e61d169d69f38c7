package dev.heddle.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.heddle.DeviceInfo;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphTexture;
import dev.heddle.LibraryPass;
import dev.heddle.Pass;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.internal.NullArguments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One use of a {@link LibraryPass}, which stands for the passes that it declares. */
public final class LibraryNode extends Node<LibraryNode> {
  private static final int DEEPEST = 32;

  private final LibraryPass unit;
  private final int depth;
  private final Map<String, Object> given = new LinkedHashMap<>();
  private final Set<String> asked = new LinkedHashSet<>();

  /** The arguments that decide which passes there are. */
  private final Set<String> read = new HashSet<>();

  private final Map<String, Forward[]> forwards = new HashMap<>();
  private final Map<String, Bounds> limits = new HashMap<>();
  private List<BufferLayout> layouts = List.of();
  private @Nullable Scope scope;
  private boolean isCurrent;

  /** A constant that takes the value of an argument. */
  public record Forward(Pass<?> pass, String constant) {}

  /** What each component of an argument must lie within. */
  public record Bounds(double least, double most) {}

  /** A number that can be set again with no allocation. */
  private static final class Cell {
    double value;

    @Override
    public String toString() {
      return Double.toString(value);
    }
  }

  LibraryNode(GraphImpl graph, String name, LibraryPass unit, int depth) {
    super(graph, name);
    this.unit = unit;
    this.depth = depth;
    if (depth > DEEPEST) {
      throw error(
          ErrorId.LIMIT_EXCEEDED,
          null,
          "lies within more than " + DEEPEST + " library passes; does one use itself?");
    }
  }

  /** Returns what the unit has declared, if it has been asked to. */
  @Nullable Scope scope() {
    return scope;
  }

  /** Returns what the unit declares for its present arguments. */
  Scope expanded() {
    if (scope == null || !isCurrent) {
      Scope earlier = scope;
      Scope next = new Scope(graph, name() + "/", depth + 1);
      asked.clear();
      read.clear();
      forwards.clear();
      limits.clear();
      scope = next;
      isCurrent = true;
      try {
        blame(null, () -> unit.addTo(next, new Given()));
        given.keySet().forEach(this::checkAsked);
        layouts = layouts();
      } catch (RuntimeException e) {
        isCurrent = false;
        throw e;
      } finally {
        if (earlier != null) {
          next.adopt(earlier);
          earlier.release();
        }
      }
    }
    return requireNonNull(scope);
  }

  /** Returns the shaders' constants that an argument goes to, unless it decides on the passes. */
  public Optional<List<Forward>> forwardsOf(String name) {
    List<Forward> all = new ArrayList<>();
    for (Forward each : forwards.getOrDefault(name, new Forward[0])) {
      Optional<List<Forward>> ends =
          each.pass instanceof LibraryNode inner
              ? inner.forwardsOf(each.constant)
              : Optional.of(List.of(each));
      if (ends.isEmpty()) {
        return ends;
      }
      all.addAll(ends.get());
    }
    return read.contains(name) ? Optional.empty() : Optional.of(all);
  }

  /** Returns the limits of an argument, those of the library passes that it goes to included. */
  public Stream<Bounds> boundsOf(String name) {
    return Stream.concat(
        Stream.ofNullable(limits.get(name)),
        Stream.of(forwards.getOrDefault(name, new Forward[0]))
            .flatMap(
                each ->
                    each.pass instanceof LibraryNode inner
                        ? inner.boundsOf(each.constant)
                        : Stream.of()));
  }

  private List<BufferLayout> layouts() {
    return given.values().stream()
        .filter(BufferRef.class::isInstance)
        .map(ref -> ((BufferRef) ref).buffer.layout)
        .toList();
  }

  /** Tells whether a buffer has changed its type since the unit declared its passes. */
  boolean hasOtherLayouts() {
    return !layouts.equals(layouts());
  }

  void expandAgain() {
    isCurrent = false;
  }

  private void checkAsked(String name) {
    if (!asked.contains(name)) {
      throw error(
          ErrorId.UNKNOWN_NAME,
          name,
          "uses "
              + unit.name()
              + ", which has no argument '"
              + name
              + "'"
              + Names.hint(name, asked));
    }
  }

  @Override
  public LibraryNode set(String name, int value) {
    return set(name, (double) value);
  }

  @Override
  public LibraryNode set(String name, double value) {
    synchronized (graph.lock) {
      graph.checkOpen();
      Object before = given.get(NullArguments.refuse(name, "name"));
      checkBounds(name, value);
      Cell number = before instanceof Cell same ? same : new Cell();
      if (before != number || number.value != value) {
        number.value = value;
        give(name, number);
      }
    }
    return this;
  }

  @Override
  void setValue(String name, Object value) {
    if (value instanceof Number number) {
      set(name, number.doubleValue());
    } else if (!(value instanceof String && value.equals(given.get(name)))) {
      checkBounds(name, value);
      give(name, value);
    }
  }

  private void checkBounds(String name, Object value) {
    if (value instanceof Cell number) {
      checkBounds(name, number.value);
    } else if (limits.containsKey(name)) {
      Components.of(value).forEach(component -> checkBounds(name, component));
    }
  }

  private void checkBounds(String name, double value) {
    Bounds bounds = limits.get(name);
    if (bounds != null && isCurrent && !(value >= bounds.least && value <= bounds.most)) {
      throw error(
          ErrorId.OUT_OF_RANGE,
          name,
          "needs '%s' to be from %s to %s, not %s"
              .formatted(
                  name,
                  Components.text(bounds.least),
                  Components.text(bounds.most),
                  Components.text(value)));
    }
  }

  @Override
  void bindValue(String name, Object value) {
    give(name, value);
  }

  private void give(String name, Object value) {
    Forward[] targets = isCurrent && !read.contains(name) ? forwards.get(name) : null;
    if (targets == null) {
      isCurrent = false;
      graph.planAgain();
    } else {
      for (Forward target : targets) {
        send(value, target);
      }
    }
    given.put(name, value);
  }

  private static void send(Object value, Forward target) {
    if (value instanceof Cell number) {
      target.pass().set(target.constant(), number.value);
    } else {
      target.pass().set(target.constant(), value);
    }
  }

  @Override
  LibraryNode self() {
    return this;
  }

  @Override
  List<Use> uses() {
    return List.of();
  }

  @Override
  void record(long frame, int repeat) {
    throw new IllegalStateException("only the passes that a unit declares are steps");
  }

  @Override
  public String describe() {
    return unit.name();
  }

  private final class Given implements LibraryPass.Arguments {
    @Override
    public boolean has(String name) {
      asked.add(name);
      read.add(name);
      return given.containsKey(name);
    }

    @Override
    public GraphBuffer buffer(String name) {
      return take(name, GraphBuffer.class, "a buffer");
    }

    @Override
    public GraphTexture texture(String name) {
      return take(name, GraphTexture.class, "a texture");
    }

    @Override
    public double number(String name, double otherwise) {
      return has(name) ? take(name, Cell.class, "a number").value : otherwise;
    }

    @Override
    public boolean flag(String name) {
      boolean isNumber =
          has(name) && given.get(name) instanceof Cell cell && (cell.value == 0 || cell.value == 1);
      return isNumber
          ? number(name, 0) == 1
          : has(name) && take(name, Boolean.class, "true or false");
    }

    @Override
    public Optional<DeviceInfo> device() {
      return graph.deviceInfo();
    }

    @Override
    public String choice(String name, List<String> choices) {
      String chosen = has(name) ? String.valueOf(given.get(name)) : choices.get(0);
      if (!choices.contains(chosen)) {
        throw error(
            ErrorId.WRONG_TYPE,
            name,
            "needs one of " + Names.list(choices) + " for '" + name + "', not '" + chosen + "'");
      }
      return chosen;
    }

    @Override
    public void forward(String name, Pass<?> pass, String constant) {
      asked.add(name);
      Forward target = new Forward(pass, constant);
      forwards.merge(
          name,
          new Forward[] {target},
          (old, more) -> Stream.concat(Stream.of(old), Stream.of(more)).toArray(Forward[]::new));
      Object value = given.get(name);
      if (value != null) {
        blame(name, () -> send(value, target));
      }
    }

    @Override
    public void limit(String name, double least, double most) {
      asked.add(name);
      limits.put(name, new Bounds(least, most));
      Object value = given.get(name);
      if (value != null) {
        checkBounds(name, value);
      }
    }

    @Override
    public GraphBuffer needed(String name, long capacity) {
      BufferRef needed = requireNonNull(scope).buffer(name + " needed", 1);
      graph.overflows.watch(
          needed.buffer, "'" + name + "' (" + buffer(name) + ") of " + LibraryNode.this, capacity);
      return needed;
    }

    @Override
    public String toString() {
      return LibraryNode.this.toString();
    }

    private <T> T take(String name, Class<T> type, String what) {
      if (!has(name)) {
        String near =
            Names.nearest(name, given.keySet())
                .map(other -> "; is '" + other + "' meant to be it?")
                .orElse("");
        throw error(
            ErrorId.UNBOUND_RESOURCE,
            null,
            "uses " + unit.name() + ", which needs " + what + " bound to '" + name + "'" + near);
      } else if (!type.isInstance(given.get(name))) {
        throw error(
            ErrorId.WRONG_TYPE,
            name,
            "uses " + unit.name() + ", which needs " + what + " for '" + name + "'");
      }
      return type.cast(requireNonNull(given.get(name)));
    }
  }
}
