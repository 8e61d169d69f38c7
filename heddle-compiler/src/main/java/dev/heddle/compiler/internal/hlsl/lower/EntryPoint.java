package dev.heddle.compiler.internal.hlsl.lower;

import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Listing;
import dev.heddle.compiler.internal.hlsl.emit.Printer;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.lex.Token;
import dev.heddle.compiler.internal.hlsl.tree.Folder;
import dev.heddle.compiler.internal.hlsl.tree.Routine;
import dev.heddle.compiler.internal.hlsl.tree.SideEffects;
import dev.heddle.compiler.internal.hlsl.tree.Value;
import dev.heddle.compiler.internal.hlsl.tree.Variable;
import dev.heddle.compiler.internal.hlsl.types.Conversions;
import dev.heddle.compiler.internal.hlsl.types.Kind;
import dev.heddle.compiler.internal.hlsl.types.Numeric;
import dev.heddle.compiler.internal.hlsl.types.StructType;
import dev.heddle.compiler.internal.hlsl.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes a kernel's group size and {@code main}, which calls the kernel's function. */
final class EntryPoint {
  private static final int MOST_THREADS = 1024;
  private static final int MOST_LAYERS = 64;
  private static final Numeric ID = Numeric.vector(Kind.UINT, 3);
  private static final Map<String, Term> SEMANTICS =
      Map.of(
          "SV_DISPATCHTHREADID", new Term(ID, Expr.word("gl_GlobalInvocationID", Purity.STABLE)),
          "SV_GROUPID", new Term(ID, Expr.word("gl_WorkGroupID", Purity.STABLE)),
          "SV_GROUPTHREADID", new Term(ID, Expr.word("gl_LocalInvocationID", Purity.STABLE)),
          "SV_GROUPINDEX",
              new Term(Numeric.UINT, Expr.word("gl_LocalInvocationIndex", Purity.STABLE)));

  private EntryPoint() {}

  static void write(Unit unit, Routine kernel, Routine.Definition definition) {
    Token at = definition.at();
    if (!kernel.result().equals(Type.VOID)) {
      throw at.error("kernel " + at + " must return void");
    }
    Frame frame = new Frame(unit, false);
    unit.listing.add(Listing.Section.GROUP_SIZE, groupSize(frame, definition));
    SideEffects effects = new SideEffects();
    for (Variable variable : unit.program.statics()) {
      // An initialiser runs even if the kernel never reads its variable.
      if (variable.initializer() != null && effects.of(variable.initializer())) {
        unit.globals.use(variable);
      }
    }
    List<Expr> arguments = new ArrayList<>();
    List<Stmt> prepare =
        frame.code.capture(
            () ->
                definition
                    .parameters()
                    .forEach(parameter -> arguments.add(argument(frame, parameter))));
    String function =
        unit.functions.callee(at, new Functions.Use(kernel, List.of(), Map.of())).name();
    List<Stmt> body = new ArrayList<>(unit.globals.start());
    body.addAll(prepare);
    body.add(new Stmt.Evaluate(Expr.call(function, Purity.WRITES, arguments)));
    unit.listing.add(Listing.Section.FUNCTIONS, Printer.function("void", "main", List.of(), body));
  }

  private static String groupSize(Frame frame, Routine.Definition definition) {
    List<Long> sizes = new ArrayList<>();
    StringJoiner layout = new StringJoiner(", ", "layout(", ") in;");
    for (Value size : definition.groupSize()) {
      double[] known = Folder.fold(size);
      if (known == null) {
        throw definition
            .at()
            .error(
                "the sizes in numthreads are constants; a global is constant only if it is 'static"
                    + " const'");
      }
      layout.add(
          Printer.after(
              "local_size_" + "xyz".charAt(sizes.size()) + " = ", frame.values.constant(size)));
      sizes.add((long) known[0]);
    }
    if (sizes.stream().anyMatch(size -> size < 1 || size > MOST_THREADS)
        || sizes.get(2) > MOST_LAYERS
        || sizes.get(0) * sizes.get(1) * sizes.get(2) > MOST_THREADS) {
      throw definition
          .at()
          .error(
              "numthreads is "
                  + sizes
                  + ", but a group has 1 to "
                  + MOST_THREADS
                  + " threads, and at most "
                  + MOST_LAYERS
                  + " along z");
    }
    return layout.toString();
  }

  /** Tells the analysis of a kernel's function that a thread lies within its group. */
  static void boundThreadIds(RangeAnalysis ranges, Routine.Definition definition) {
    List<Long> sizes = definition.groupSize().stream().map(size -> ranges.of(size).max()).toList();
    for (Variable parameter : definition.parameters()) {
      String semantic = withoutIndex(parameter.traits().semantic());
      for (int i = 0; i < Math.min(parameter.type().components(), sizes.size()); i++) {
        if (semantic.equals("SV_GROUPTHREADID")) {
          ranges.assume(parameter, i, new Interval(0, sizes.get(i) - 1));
        } else if (semantic.equals("SV_GROUPINDEX")) {
          ranges.assume(
              parameter, i, new Interval(0, sizes.get(0) * sizes.get(1) * sizes.get(2) - 1));
        }
      }
    }
  }

  private static String withoutIndex(String semantic) {
    return semantic.endsWith("0") ? semantic.substring(0, semantic.length() - 1) : semantic;
  }

  private static Expr argument(Frame frame, Variable parameter) {
    if (parameter.has("uniform") || parameter.type().resources() > 0) {
      throw parameter
          .at()
          .unsupported("uniform parameters of a kernel; make " + parameter.at() + " a global");
    } else if (parameter.storage().isOutput()) {
      throw parameter.at().error("a kernel has no 'out' parameters");
    }
    return input(frame, parameter.at(), parameter.type(), parameter.traits().semantic()).expr();
  }

  private static Term input(Frame frame, Token at, Type type, String semantic) {
    if (type instanceof StructType struct && struct.hasData()) {
      return frame.converter.compose(
          type,
          struct.dataFields().stream()
              .map(field -> input(frame, at, field.type(), field.semantic()))
              .toList());
    }
    Term input = SEMANTICS.get(withoutIndex(semantic));
    if (input == null) {
      throw at.error(
          "a kernel's parameter needs one of the semantics SV_DispatchThreadID, SV_GroupID,"
              + " SV_GroupThreadID and SV_GroupIndex");
    } else if (!Conversions.isImplicit(input.type(), type)) {
      throw at.error("this semantic gives " + input.type() + ", which does not convert to " + type);
    }
    return frame.converter.convert(input, type);
  }
}
