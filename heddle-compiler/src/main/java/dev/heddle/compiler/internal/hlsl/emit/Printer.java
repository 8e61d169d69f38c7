package dev.heddle.compiler.internal.hlsl.emit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Prints functions and names their variables. No variable hides another, nor a global name that the
 * function uses, so statements can be moved without a thought for names.
 */
public final class Printer {
  public static final int COLUMNS = Page.COLUMNS;

  private final Page page = new Page();
  private final Set<String> globals;
  private final Set<String> usersNames;
  private final Map<Local, String> names = new HashMap<>();
  private final Set<String> inScope = new HashSet<>();
  private final Deque<String> declared = new ArrayDeque<>();
  private final ExprPrinter expressions;
  private Map<String, Integer> suffixes = new HashMap<>();

  private Printer(Set<String> globals, Set<String> usersNames) {
    this.globals = globals;
    this.usersNames = usersNames;
    this.expressions =
        new ExprPrinter(
            page, local -> requireNonNull(names.get(local), local.wish()), this::mention);
  }

  /** Returns the text of a function. */
  public static String function(
      String result, String name, List<Stmt.Declare> parameters, List<Stmt> body) {
    Printer first = new Printer(new HashSet<>(), new HashSet<>());
    String text = first.print(result, name, parameters, body);
    // Only now are all the names known that a variable must avoid.
    return first.names.entrySet().stream()
            .allMatch(named -> first.allows(named.getKey(), named.getValue()))
        ? text
        : new Printer(first.globals, first.usersNames).print(result, name, parameters, body);
  }

  private boolean allows(Local local, String name) {
    return !globals.contains(name) && (local.isUsers() || !usersNames.contains(name));
  }

  /** Returns the text of a constant expression that follows some other text on its line. */
  public static String after(String start, Expr expr) {
    Printer printer = new Printer(new HashSet<>(), new HashSet<>());
    printer.page.add(start);
    printer.expressions.print(expr);
    return printer.page.toString();
  }

  /** Returns {@code float name[2]} for the type {@code float[2]}. */
  public static String declarator(String type, String name) {
    int lengths = type.indexOf('[');
    return lengths < 0
        ? type + " " + name
        : type.substring(0, lengths) + " " + name + type.substring(lengths);
  }

  /** Returns a comment that cannot run on into the next line. */
  public static String comment(String text) {
    int end = text.length();
    while (end > 0 && (text.charAt(end - 1) == '\\' || text.charAt(end - 1) <= ' ')) {
      end--;
    }
    return text.substring(0, end);
  }

  private String print(String result, String name, List<Stmt.Declare> parameters, List<Stmt> body) {
    page.add(result + " " + name + "(");
    for (int i = 0; i < parameters.size(); i++) {
      Stmt.Declare parameter = parameters.get(i);
      if (i > 0) {
        page.indented(
            () ->
                page.add(",")
                    .gap(parameter.type().length() + parameter.local().wish().length() + 4));
      }
      declare(parameter, true);
    }
    page.add(") ");
    block(body);
    return page.toString();
  }

  /** Notes the names in a word or a type. */
  private void mention(String text) {
    int lengths = text.indexOf('[');
    if (lengths < 0) {
      globals.add(text.substring(text.lastIndexOf(' ') + 1));
    } else {
      globals.addAll(List.of(text.split("\\W+")));
    }
  }

  private void scoped(Runnable work) {
    int outer = declared.size();
    Map<String, Integer> outerSuffixes = suffixes;
    suffixes = new HashMap<>(suffixes);
    work.run();
    suffixes = outerSuffixes;
    while (declared.size() > outer) {
      inScope.remove(declared.pop());
    }
  }

  private void block(List<Stmt> body) {
    page.add("{");
    scoped(() -> page.indented(() -> statements(body)));
    page.newLine().add("}");
  }

  private void statements(List<Stmt> body) {
    boolean isAfterLabel = false;
    boolean isGapDue = false;
    boolean isFirst = true;
    for (Stmt statement : body) {
      if (statement instanceof Stmt.Comment comment && comment.text().isEmpty()) {
        isGapDue = !isFirst;
      } else if (statement instanceof Stmt.Comment comment
          && comment.isTrailing()
          && !comment.text().contains("\n")) {
        page.add(" ").add(comment(comment.text()));
      } else {
        if (isGapDue) {
          page.emptyLine();
        }
        if (isAfterLabel && !(statement instanceof Stmt.Label)) {
          page.indented(() -> line(statement));
        } else {
          line(statement);
        }
        isAfterLabel |= statement instanceof Stmt.Label;
        isGapDue = false;
        isFirst = false;
      }
    }
  }

  private void line(Stmt statement) {
    page.newLine();
    if (statement instanceof Stmt.Comment comment) {
      page.add(comment(comment.text()));
    } else if (statement instanceof Stmt.Block block) {
      block(block.body());
    } else if (statement instanceof Stmt.If branch) {
      branch(branch);
    } else if (statement instanceof Stmt.Loop loop) {
      scoped(() -> loop(loop));
    } else if (statement instanceof Stmt.Switch choice) {
      around("switch (", choice.selector(), ") ");
      block(choice.body());
    } else if (statement instanceof Stmt.Label label) {
      around(label.value() == null ? "default" : "case ", label.value(), ":");
    } else if (statement instanceof Stmt.Jump jump) {
      around(jump.keyword() + (jump.value() == null ? "" : " "), jump.value(), ";");
    } else {
      header(List.of(statement));
      page.add(";");
    }
  }

  private void around(String before, @Nullable Expr expr, String after) {
    page.add(before);
    if (expr != null) {
      expressions.print(expr);
    }
    page.add(after);
  }

  private void header(List<Stmt> statements) {
    for (int i = 0; i < statements.size(); i++) {
      page.add(i == 0 ? "" : ", ");
      if (statements.get(i) instanceof Stmt.Declare declare) {
        declare(declare, i == 0);
      } else {
        expressions.print(((Stmt.Evaluate) statements.get(i)).expr());
      }
    }
  }

  private void declare(Stmt.Declare declare, boolean withType) {
    mention(declare.type());
    String name =
        Identifiers.unique(
            declare.local().wish(),
            suffixes,
            free -> allows(declare.local(), free) && inScope.add(free));
    if (declare.local().isUsers()) {
      usersNames.add(declare.local().wish());
    }
    declared.push(name);
    names.put(declare.local(), name);
    page.add(withType ? declarator(declare.type(), name) : name);
    around(declare.initializer() == null ? "" : " = ", declare.initializer(), "");
  }

  private void branch(Stmt.If branch) {
    around(branch.attribute() + "if (", branch.condition(), ") ");
    block(branch.then());
    List<Stmt> code =
        branch.otherwise().stream()
            .filter(
                statement ->
                    !(statement instanceof Stmt.Comment comment) || comment.text().startsWith("#"))
            .toList();
    if (code.size() == 1
        && code.get(0) instanceof Stmt.If next
        && branch.otherwise().get(branch.otherwise().size() - 1) instanceof Stmt.If) {
      // Comments before an `else if` go to the top of its body.
      List<Stmt> then =
          new ArrayList<>(branch.otherwise().subList(0, branch.otherwise().size() - 1));
      then.addAll(next.then());
      page.add(" else ");
      branch(new Stmt.If(next.attribute(), next.condition(), then, next.otherwise()));
    } else if (!branch.otherwise().isEmpty()) {
      page.add(" else ");
      block(branch.otherwise());
    }
  }

  private void loop(Stmt.Loop loop) {
    page.add(loop.attribute() + loop.keyword() + " ");
    if (loop.keyword().equals("for")) {
      page.add("(");
      header(loop.start());
      around(
          loop.condition() == null ? ";" : "; ",
          loop.condition(),
          loop.step().isEmpty() ? ";" : "; ");
      header(loop.step());
      page.add(") ");
    } else if (loop.keyword().equals("while")) {
      around("(", loop.condition(), ") ");
    }
    block(loop.body());
    if (loop.keyword().equals("do")) {
      around(" while (", loop.condition(), ");");
    }
  }
}
