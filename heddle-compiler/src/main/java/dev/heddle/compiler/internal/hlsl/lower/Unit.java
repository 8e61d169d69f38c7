package dev.heddle.compiler.internal.hlsl.lower;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.internal.hlsl.emit.Expr;
import dev.heddle.compiler.internal.hlsl.emit.Identifiers;
import dev.heddle.compiler.internal.hlsl.emit.Listing;
import dev.heddle.compiler.internal.hlsl.emit.Local;
import dev.heddle.compiler.internal.hlsl.emit.Printer;
import dev.heddle.compiler.internal.hlsl.emit.Purity;
import dev.heddle.compiler.internal.hlsl.emit.Stmt;
import dev.heddle.compiler.internal.hlsl.lex.Limit;
import dev.heddle.compiler.internal.hlsl.lex.Token;
import dev.heddle.compiler.internal.hlsl.tree.Program;
import dev.heddle.compiler.internal.hlsl.tree.Routine;
import dev.heddle.compiler.internal.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the functions of one kernel share while they are translated. */
final class Unit {
  final Listing listing = new Listing();
  final Identifiers names = new Identifiers();
  final GlslTypes types = new GlslTypes(this);
  final Shapes shapes = new Shapes(this);
  final Zeros zeros = new Zeros(this);
  final Helpers helpers = new Helpers(this);
  final StoredForms forms = new StoredForms(this);
  final FlatTables tables = new FlatTables(this);
  final Resources resources = new Resources(this);
  final Globals globals = new Globals(this);
  final Functions functions = new Functions(this);
  final List<Diagnostic> warnings = new ArrayList<>();
  final Program program;
  final Routine kernel;
  final Precision precision;
  final boolean guardsRanges;
  final boolean debugs;
  final List<SourceFile> files = new ArrayList<>();

  /** The last place in the source that was passed, for errors that have no better one. */
  Token at;

  private long spent;

  Unit(Program program, Routine kernel, boolean guardsRanges, boolean debugs) {
    this.program = program;
    this.kernel = kernel;
    this.precision = new Precision(kernel);
    this.debugs = debugs;
    this.at = requireNonNull(kernel.definition()).at();
    this.guardsRanges = guardsRanges;
  }

  /** Counts output that the source does not pay for with its own length. */
  void spend(long values) {
    spent += values;
    Limit.EXPANSION.check(spent, at);
  }

  /** Adds a function of one parameter, or of none where its type is empty, and returns its name. */
  String addHelper(
      String result, String wish, String parameterType, Function<Expr, List<Stmt>> body) {
    Local parameter = new Local("value");
    List<Stmt> statements = body.apply(Expr.of(parameter, Purity.STABLE));
    String name = names.function(wish, List.of(parameterType));
    List<Stmt.Declare> parameters =
        parameterType.isEmpty()
            ? List.of()
            : List.of(new Stmt.Declare(parameterType, parameter, null));
    String text = Printer.function(result, name, parameters, statements);
    String line = text.replaceAll("\n *", " ");
    listing.add(
        Listing.Section.HELPERS,
        statements.size() == 1 && line.length() <= Printer.COLUMNS ? line : text);
    return name;
  }

  /** Returns a directive that gives the GLSL after it the line of a token, in debug mode. */
  Optional<Stmt> lineOf(Token token) {
    if (!debugs) {
      return Optional.empty();
    } else if (!files.contains(token.file())) {
      files.add(token.file());
    }
    String name = files.indexOf(token.file()) + ":" + token.line();
    return Optional.of(new Stmt.Comment("#line 1 \"" + name + "\"", false));
  }
}
