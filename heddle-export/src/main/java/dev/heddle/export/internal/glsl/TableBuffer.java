package dev.heddle.export.internal.glsl;

import static java.util.stream.Collectors.joining;

import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The edits that make one variable the member of a read-only storage block.
 *
 * <p>Godot leaves robust access off, so each index is clamped. A dimension that every use indexes
 * gets a spare element of zeros for that to land on; the others must keep their lengths.
 */
final class TableBuffer {
  private static final String CLAMP = "heddleClamp";
  private static final String CLAMP_FUNCTION =
      """
      // Keeps an index within a table.
      uint heddleClamp(uint i_, uint last_) { return min(i_, last_); }
      """;

  /** What the member is called. */
  final String name;

  /** The number of outer dimensions that have a spare element. */
  final int spares;

  private final String source;
  private final Declarator table;
  private final Tokens tokens;
  private final String declaration;
  private final int place;
  private final List<Integer> uses;
  private final boolean isHidden;
  private final boolean keepsConstant;

  TableBuffer(Code code, Declarator table, List<Integer> lengths) {
    this.source = code.text();
    this.table = table;
    this.tokens = table.tokens();
    List<Code.Routine> routines = code.routines();
    Optional<Code.Routine> owner = routineOf(routines, table.name());
    List<Integer> mentions = table.mentions();
    // The value of a global constant cannot come from a buffer.
    uses =
        mentions.stream()
            .filter(token -> !table.isConst() || routineOf(routines, token).isPresent())
            .toList();
    keepsConstant = uses.size() < mentions.size();
    isHidden = table.isHidden();
    String own = tokens.text(table.name());
    name = keepsConstant || owner.isPresent() ? code.unused(own + "Table") : own;
    place = owner.map(Code.Routine::start).orElse(tokens.start(table.first()));
    spares =
        isHidden
            ? 0
            : uses.stream()
                .map(use -> tokens.subscripts(use + 1).size() - 1)
                .reduce(lengths.size(), Math::min);
    declaration =
        IntStream.range(0, lengths.size())
            .mapToObj(i -> "[" + (lengths.get(i) + (i < spares ? 1 : 0)) + "]")
            .collect(joining("", tokens.text(table.type()) + " " + name, ";"));
  }

  private Optional<Code.Routine> routineOf(List<Code.Routine> routines, int token) {
    int at = tokens.start(token);
    return routines.stream().filter(each -> each.start() <= at && at < each.end()).findFirst();
  }

  boolean isUsed() {
    return !uses.isEmpty();
  }

  /** Returns the member's type, from what its block compiles to. */
  DataType typeIn(BufferLayout layout) {
    return table.rank() > 0
        ? new DataType.Array(layout.element(), layout.fixedLength(), layout.stride())
        : layout.element();
  }

  /** Returns the kernel with the block. Indices are clamped once the member's type is known. */
  String text(String block, int binding, Optional<DataType> type) {
    List<Code.Edit> edits = new ArrayList<>();
    type.filter(known -> !isHidden)
        .ifPresent(known -> uses.forEach(use -> clamp(use + 1, known, edits)));
    boolean clamps = !edits.isEmpty();
    // A variable that hides the table is renamed with it, and so still hides it.
    uses.forEach(use -> edits.add(new Code.Edit(tokens.start(use), tokens.end(use), name)));
    String text =
        """
        // The add-on fills this table from the file that the block names.%s
        layout(set = 0, binding = %d, std430) readonly buffer %s {
            %s
        };
        """
            .formatted(spares > 0 ? " It ends in spare zeros." : "", binding, block, declaration);
    edits.add(new Code.Edit(place, place, text + "\n"));
    Code code = new Code(source);
    code.apply(
        Stream.concat(edits.stream(), keepsConstant ? Stream.of() : Stream.of(table.removal())));
    if (clamps && code.routines().stream().noneMatch(routine -> routine.name().equals(CLAMP))) {
      code.declare(CLAMP_FUNCTION, CLAMP);
    }
    return code.text();
  }

  /** Follows the subscripts and members that start at a token. */
  private void clamp(int token, DataType type, List<Code.Edit> edits) {
    if (tokens.is(token, "[") && type instanceof DataType.Array array) {
      int close = tokens.after(token) - 1;
      if (close > token + 2 || !tokens.isNumber(token + 1)) {
        edits.add(new Code.Edit(tokens.end(token), tokens.end(token), CLAMP + "(uint("));
        String last = "), " + (array.length() - 1) + "u)";
        edits.add(new Code.Edit(tokens.start(close), tokens.start(close), last));
      }
      clamp(close + 1, array.element(), edits);
    } else if (tokens.is(token, ".") && type instanceof DataType.Struct struct) {
      struct
          .member(tokens.text(token + 1))
          .ifPresent(member -> clamp(token + 2, member.type(), edits));
    }
  }
}
