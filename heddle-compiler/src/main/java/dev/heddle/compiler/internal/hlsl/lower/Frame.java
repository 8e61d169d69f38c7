package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Local;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One function while it is translated: its variables, and the parts that do the work. */
final class Frame {
  final Unit unit;
  final Code code;
  final RangeAnalysis ranges = new RangeAnalysis();
  final Values values = new Values(this);
  final Converter converter = new Converter(this);
  final Arithmetic arithmetic = new Arithmetic(this);
  final Paths paths = new Paths(this);
  final Places places = new Places(this);
  final Assignments assignments = new Assignments(this);
  final Calls calls = new Calls(this);
  final Intrinsics intrinsics = new Intrinsics(this);
  final Buffers buffers = new Buffers(this);
  final Textures textures = new Textures(this);

  /** Whether the function has been translated before, for other resources. */
  final boolean isCopy;

  /** The resources that each {@code return} so far has given, or null before the first. */
  @Nullable List<Handle> returned;

  private final Map<Variable, Home> homes = new HashMap<>();
  private final Set<Variable> written = new HashSet<>();
  private Purity effect = Purity.STABLE;

  /**
   * Where a variable is.
   *
   * @param variable itself, or the shared array that a parameter stands for
   * @param term its name, and the resources that it holds at present
   * @param depth the branches and loops around its declaration
   * @param blocks the blocks of any sort around it
   */
  record Home(Variable variable, Term term, int depth, int blocks) {}

  Frame(Unit unit, boolean isCopy) {
    this.unit = unit;
    this.code = new Code(unit);
    this.isCopy = isCopy;
  }

  /** Makes a local variable or parameter, and returns its declaration if it holds numbers. */
  Stmt.@Nullable Declare declare(
      Variable variable, String type, @Nullable Expr initializer, List<Handle> handles) {
    Local local = new Local(variable.name(), true);
    boolean isConst = variable.has("const") && initializer != null;
    Purity purity =
        isConst
            ? (initializer != null && initializer.purity() == Purity.CONSTANT
                ? Purity.CONSTANT
                : Purity.STABLE)
            : variable.isWritten() ? Purity.READS : Purity.STABLE;
    boolean hasData = variable.type().hasData();
    homes.put(
        variable,
        new Home(
            variable,
            new Term(
                variable.type(),
                hasData ? Expr.of(local, purity) : Expr.NONE,
                new ArrayList<>(handles)),
            code.depth(),
            code.blocks()));
    return hasData
        ? new Stmt.Declare(
            (unit.precision.covers(variable) ? "precise " : "") + (isConst ? "const " : "") + type,
            local,
            initializer)
        : null;
  }

  void alias(Variable parameter, Variable global) {
    homes.put(parameter, home(global));
  }

  Home home(Variable variable) {
    Home home =
        variable.storage().isGlobal()
            ? new Home(variable, unit.globals.use(variable), -1, -1)
            : homes.get(variable);
    double[] known = home == null ? Folder.foldChecked(new Value.Ref(variable)) : null;
    if (known != null && variable.type() instanceof Numeric number && !number.isMatrix()) {
      return new Home(variable, new Term(number, Numbers.of(number, known)), -1, -1);
    } else if (home == null) {
      throw unit.at.unsupported(
          "a static variable or a default that is computed from the local '"
              + variable.name()
              + "'");
    } else if (home.variable().storage().isGlobal()) {
      affect(home.term().expr().purity());
    }
    return home;
  }

  /** Notes that the function assigns to a variable or a resource. */
  void noteWrite(Value target) {
    if (Value.root(target) instanceof Value.Ref ref
        && !home(ref.variable()).variable().storage().isGlobal()) {
      written.add(ref.variable());
    } else {
      affect(Purity.WRITES);
    }
  }

  boolean writes(Variable variable) {
    return written.contains(variable);
  }

  /** Notes what the function does beyond its own variables. */
  void affect(Purity purity) {
    effect = effect.and(purity);
  }

  Purity effect() {
    return effect;
  }
}
