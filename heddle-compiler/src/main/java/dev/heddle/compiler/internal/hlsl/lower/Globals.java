package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Listing;
import dev.heddle.compiler.internal.hlsl.emit.Printer;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.syntax.Notes;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Declares the global variables that a kernel uses, and collects the code that starts them. */
final class Globals {
  private final Unit unit;
  private final Map<Variable, Term> terms = new HashMap<>();
  private final Map<Variable, String> members = new HashMap<>();
  private final Map<Integer, List<Stmt>> starts = new TreeMap<>();

  Globals(Unit unit) {
    this.unit = unit;
  }

  Term use(Variable variable) {
    Term term = terms.get(variable);
    if (term == null) {
      Purity purity =
          variable.storage() == Variable.Storage.SHARED
                  || (variable.isWritten() && !variable.has("const"))
              ? Purity.READS
              : Purity.STABLE;
      String name = variable.type().hasData() ? unit.names.global(variable.name()) : "";
      term =
          new Term(
              variable.type(),
              name.isEmpty() ? Expr.NONE : Expr.word(name, purity),
              Handle.unset(variable.type()));
      terms.put(variable, term);
      term =
          variable.storage() == Variable.Storage.UNIFORM
              ? uniform(variable, term, name)
              : own(variable, term, name);
      terms.put(variable, term);
    }
    return term;
  }

  /** Returns where a variable of any sort is, given its name. */
  Place place(Variable variable, Term name) {
    if (unit.tables.typeOf(variable).isPresent()) {
      return new Place.Flat(variable.type(), name.expr(), null, 0);
    }
    return members.containsKey(variable) && !variable.isWritten()
        ? Place.stored(unit.forms.uniform(variable.type()), name.expr())
        : Places.direct(name);
  }

  /** Returns the name in its GLSL block of a uniform whose numbers the kernel uses. */
  @Nullable String member(Variable uniform) {
    return members.get(uniform);
  }

  /** Returns what must run before the kernel's function, in the order of the declarations. */
  List<Stmt> start() {
    return starts.values().stream().flatMap(List::stream).toList();
  }

  private Term uniform(Variable variable, Term term, String name) {
    if (!name.isEmpty()) {
      members.put(variable, name);
      warnOfInitializer(variable, "a uniform", "set it, or declare it 'static const'");
    }
    if (!name.isEmpty() && variable.isWritten()) {
      // Each thread writes a copy of its own.
      String member = unit.names.global(name + "Initial");
      members.put(variable, member);
      unit.listing.add(
          Listing.Section.VARIABLES,
          variable.traits().order(),
          Notes.NONE,
          Printer.declarator(unit.types.name(variable.type()), name) + ";");
      starts.put(
          variable.traits().order(),
          List.of(
              new Stmt.Evaluate(
                  term.expr()
                      .assign(
                          unit.forms.unpack(
                              unit.forms.uniform(variable.type()),
                              Expr.word(member, Purity.STABLE))))));
    }
    return new Term(
        term.type(), term.expr(), unit.resources.of(variable).stream().map(Handle::of).toList());
  }

  private Term own(Variable variable, Term term, String name) {
    Type flat = unit.tables.typeOf(variable).orElse(null);
    if (flat != null) {
      String start = "const " + Printer.declarator(unit.types.name(flat), name) + " = ";
      declare(
          Listing.Section.CONSTANTS_AND_TYPES,
          variable,
          Printer.after(start, unit.tables.initializer(variable)));
      return term.with(Expr.word(name, Purity.CONSTANT));
    }
    Frame frame = new Frame(unit, false);
    String declarator =
        name.isEmpty() ? "" : Printer.declarator(frame.values.typeOf(variable), name);

    if (variable.storage() == Variable.Storage.SHARED) {
      warnOfInitializer(
          variable,
          "groupshared",
          "have one thread assign it, then call GroupMemoryBarrierWithGroupSync()");
      declare(
          Listing.Section.VARIABLES, variable, declarator.isEmpty() ? "" : "shared " + declarator);
      return term;
    }
    Code.Prepared first = frame.code.prepare(() -> initialValue(frame, variable));
    if (first.term().handles().stream().anyMatch(Handle::isChoice)) {
      throw variable.at().unsupported("a static resource that is chosen at run time");
    }
    Expr value = first.term().expr();
    Expr result = term.expr();
    if (name.isEmpty() || !first.before().isEmpty() || value.purity() != Purity.CONSTANT) {
      declare(Listing.Section.VARIABLES, variable, declarator);
      first
          .before()
          .addAll(name.isEmpty() ? List.of() : List.of(new Stmt.Evaluate(result.assign(value))));
      starts.put(variable.traits().order(), first.before());
    } else if (variable.has("const") || !variable.isWritten()) {
      declare(
          Listing.Section.CONSTANTS_AND_TYPES,
          variable,
          Printer.after("const " + declarator + " = ", value));
      result = Expr.word(name, Purity.CONSTANT);
    } else {
      declare(Listing.Section.VARIABLES, variable, Printer.after(declarator + " = ", value));
    }
    return new Term(term.type(), result, new ArrayList<>(first.term().handles()));
  }

  private void warnOfInitializer(Variable variable, String sort, String advice) {
    if (variable.initializer() != null) {
      String message = "'%s' is %s, so its initialiser is ignored; %s";
      unit.warnings.add(variable.at().warning(message.formatted(variable.name(), sort, advice)));
    }
  }

  private Term initialValue(Frame frame, Variable variable) {
    Type type = variable.type();
    Value initializer = variable.initializer();
    if (initializer == null) {
      return new Term(type, unit.zeros.of(type), Handle.unset(type));
    }
    boolean isKnown =
        type instanceof Numeric number && !number.isMatrix() && Folder.fold(initializer) != null;
    Term value =
        isKnown
            ? new Term(type, frame.values.constant(initializer))
            : frame.values.translate(initializer);
    return unit.precision.covers(variable) && value.expr().purity() != Purity.CONSTANT
        ? frame.code.exact(value)
        : value;
  }

  private void declare(Listing.Section section, Variable variable, String text) {
    if (!text.isEmpty()) {
      unit.listing.add(section, variable.traits().order(), variable.traits().notes(), text + ";");
    }
  }
}
