package dev.heddle.compiler.internal.debug;

import dev.heddle.compiler.internal.spirv.Instruction;
import dev.heddle.compiler.internal.spirv.Spv;
import java.util.ArrayList;
import java.util.List;

/** Checks stored floats, and writes messages. */
final class ValueChecks {
  private final Probes probes;
  private final Editor editor;

  ValueChecks(Probes probes) {
    this.probes = probes;
    this.editor = probes.editor;
  }

  /**
   * A constant, such as an infinite distance, is stored on purpose. So is much in shared memory.
   */
  void store(Accesses.Access access, RangeChecks.Place place) {
    if (!probes.checks.contains(Check.NOT_FINITE)
        || access.value() == 0
        || editor.module.find(access.value()) != null
        || access.pointer().storage() == Spv.STORAGE_WORKGROUP) {
      return;
    }
    int worst = editor.number(0);
    for (Shape.Leaf leaf : probes.scalarsOf(access.value())) {
      if (leaf.shape().op() == Spv.OP_TYPE_FLOAT) {
        List<Integer> bits = probes.bits(access.value(), leaf);
        int word =
            bits.size() == 1
                ? bits.get(0)
                : probes.library.call(
                    "likeDouble",
                    editor.emit(
                        Spv.OP_COMPOSITE_CONSTRUCT,
                        editor.vector(editor.uint, 2),
                        bits.get(0),
                        bits.get(1)));
        worst = probes.library.call("worst", worst, word);
      }
    }
    if (worst != editor.number(0)) {
      // What is out of range is not stored.
      int stored =
          editor.emit(Spv.OP_SELECT, editor.uint, place.isValid(), worst, editor.number(0));
      Site site =
          probes.site(Check.NOT_FINITE, access.pointer(), place.path(), Site.Use.WRITE, false);
      probes.library.call("expectFinite", probes.slot(site), stored, place.index());
    }
  }

  /**
   * Writes a message or a failed assertion.
   *
   * @param log the id of the word at which the log starts
   */
  void print(String format, int[] arguments, int log) {
    if (format.equals(DebugInfo.ASSERTION)) {
      if (probes.checks.contains(Check.ASSERT)) {
        int none = editor.number(0);
        probes.library.call(
            "expectBelow",
            probes.slot(Site.of(Check.ASSERT, probes.line, "", "")),
            editor.truth(false),
            none,
            none);
      }
    } else if (probes.checks.contains(Check.PRINTF)) {
      StringBuilder types = new StringBuilder();
      List<Integer> words = new ArrayList<>();
      for (int argument : arguments) {
        List<Shape.Leaf> scalars = probes.scalarsOf(argument);
        scalars.forEach(
            leaf -> {
              words.addAll(probes.bits(argument, leaf));
              types.append(letter(leaf.shape().type()));
            });
        types.append(' ');
      }
      int slot = probes.slot(Site.of(Check.PRINTF, probes.line, format, types.toString().strip()));
      probes.library.call(
          "beginMessage", log, editor.number(Layout.LOG_WORDS), slot, editor.number(words.size()));
      words.forEach(word -> probes.library.call("printWord", word));
    }
  }

  private static char letter(Instruction type) {
    if (type.op() == Spv.OP_TYPE_BOOL) {
      return 'u';
    }
    char letter = type.op() == Spv.OP_TYPE_FLOAT ? 'f' : type.word(3) == 0 ? 'u' : 'i';
    return type.word(2) == Long.SIZE ? Character.toUpperCase(letter) : letter;
  }
}
