package dev.heddle.compiler.internal.hlsl.lower;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.internal.hlsl.emit.Listing;
import dev.heddle.compiler.internal.hlsl.emit.Printer;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.lex.Limit;
import dev.heddle.compiler.internal.hlsl.lex.Token;
import dev.heddle.compiler.internal.hlsl.syntax.Notes;
import dev.heddle.compiler.internal.hlsl.tree.Routine;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Translates each function when it is first called, and again for each other set of resources. */
final class Functions {
  private final Unit unit;
  private final Map<Use, Callee> callees = new HashMap<>();
  private final Set<Routine> translated = new HashSet<>();
  private final Deque<Routine> callers = new ArrayDeque<>();
  private final Set<Routine> active = new HashSet<>();
  private final Set<String> prototypes = new HashSet<>();

  /**
   * A function with what is built into one copy of it.
   *
   * @param handles the resources of all parameters, none of them a choice
   * @param aliases the shared arrays that parameters stand for, by position
   */
  record Use(Routine routine, List<Handle> handles, Map<Integer, Variable> aliases) {}

  /**
   * A function in GLSL.
   *
   * @param directions of the parameters that it has there, by their positions in HLSL
   * @param changedHandles the resources that it leaves in {@code out} parameters
   */
  record Callee(
      String name,
      String prototype,
      Purity effect,
      Map<Integer, Variable.Storage> directions,
      List<Handle> result,
      Map<Integer, List<Handle>> changedHandles) {}

  Functions(Unit unit) {
    this.unit = unit;
  }

  Callee callee(Token at, Use use) {
    Routine routine = use.routine();
    Routine.Definition definition = routine.definition();
    if (definition == null) {
      throw at.error("'" + routine + "' is declared but never defined");
    }
    Callee callee = callees.get(use);
    if (callee == null) {
      if (!active.add(routine)) {
        throw at.error("this call of '" + routine + "' is recursive, which HLSL does not allow");
      }
      Limit.FUNCTION_COPIES.check(callees.size() - translated.size(), at);
      callers.push(routine);
      callee = translate(use, definition);
      active.remove(callers.pop());
      callees.put(use, callee);
    }
    boolean comesLater =
        !callers.isEmpty()
            && requireNonNull(callers.element().definition()).order() < definition.order();
    if (comesLater && prototypes.add(callee.prototype())) {
      unit.listing.add(
          Listing.Section.PROTOTYPES, definition.order(), Notes.NONE, callee.prototype());
    }
    return callee;
  }

  private Callee translate(Use use, Routine.Definition definition) {
    Routine routine = use.routine();
    unit.at = definition.at();
    Frame frame = new Frame(unit, !translated.add(routine));
    List<Variable> parameters = definition.parameters();
    Map<Integer, Stmt.Declare> declared = new TreeMap<>();
    List<List<Handle>> given = new ArrayList<>();
    int next = 0;
    for (int i = 0; i < parameters.size(); i++) {
      Variable parameter = parameters.get(i);
      given.add(use.handles().subList(next, next + parameter.type().resources()));
      next += parameter.type().resources();
      Variable alias = use.aliases().get(i);
      Stmt.Declare declare =
          frame.declare(parameter, frame.values.typeOf(parameter), null, given.get(i));
      if (alias != null) {
        frame.alias(parameter, alias);
      } else if (declare != null) {
        declared.put(i, declare);
      }
    }
    if (routine.equals(unit.kernel)) {
      EntryPoint.boundThreadIds(frame.ranges, definition);
    }
    List<Stmt> body = new Statements(frame).body(definition, routine.result());

    Map<Integer, Variable.Storage> directions = new HashMap<>();
    Map<Integer, List<Handle>> changed = new HashMap<>();
    for (int i = 0; i < parameters.size(); i++) {
      Variable parameter = parameters.get(i);
      // What is never written need not be copied back, and so may be constant or shared.
      boolean isOutput =
          parameter.storage() == Variable.Storage.OUT
              || (parameter.storage().isOutput() && frame.writes(parameter));
      Stmt.Declare declare = declared.get(i);
      if (declare != null) {
        directions.put(i, isOutput ? parameter.storage() : Variable.Storage.IN);
        String qualifier =
            isOutput ? parameter.storage().name().toLowerCase(Locale.ROOT) + " " : "";
        declared.put(i, new Stmt.Declare(qualifier + declare.type(), declare.local(), null));
      }
      List<Handle> left = frame.home(parameter).term().handles();
      if (parameter.storage().isOutput() && !left.equals(given.get(i))) {
        changed.put(i, left);
      }
    }
    String result =
        (unit.precision.covers(routine) && routine.result().hasData() ? "precise " : "")
            + unit.types.name(routine.result());
    String name =
        unit.names.function(
            wish(use, frame.isCopy),
            declared.keySet().stream()
                .map(i -> unit.types.name(parameters.get(i).type()))
                .toList());
    String text = Printer.function(result, name, List.copyOf(declared.values()), body);
    unit.listing.add(
        Listing.Section.FUNCTIONS,
        definition.order(),
        frame.isCopy ? Notes.NONE : definition.notes(),
        text);
    List<Handle> returned =
        frame.returned == null ? Handle.unset(routine.result()) : frame.returned;
    return new Callee(
        name,
        text.substring(0, text.indexOf(" {")) + ";",
        frame.effect(),
        directions,
        returned,
        changed);
  }

  /** A further copy is named after the first thing that is built into it. */
  private static String wish(Use use, boolean isCopy) {
    Stream<String> builtIn =
        Stream.concat(
            use.handles().stream()
                .flatMap(handle -> handle.arms().stream())
                .map(arm -> Resources.plainName(arm.value())),
            use.aliases().values().stream().map(Variable::name));
    return use.routine().name()
        + (isCopy ? builtIn.findFirst().map(name -> "_" + name).orElse("") : "");
  }
}
