package dev.heddle.export.internal.glsl;

import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/** Fits a kernel's push constants to Godot: at most 128 bytes, and a multiple of 16. */
final class PushBlock {
  private static final int MOST_BYTES = 128;
  private static final int MULTIPLE = 16;

  private PushBlock() {}

  static void lower(Code code, DataType.Struct block, IntSupplier freeBinding) {
    Optional<MatchResult> found = code.find("\\bpush_constant\\b").findFirst();
    int open = found.map(word -> code.bare().indexOf('{', word.end())).orElse(-1);
    if (open < 0) {
      return;
    }
    DataType.Member last = block.members().get(block.members().size() - 1);
    int end = last.offset() + extent(last.type());
    if (end > MOST_BYTES) {
      // The host finds each constant's place by name, so the layout may change.
      code.replace("\\b(std430)\\b(?=[^;{]*\\bpush_constant\\b)", "std140");
      code.replace("\\bpush_constant\\b[^;{]*\\b(std430)\\b", "std140");
      code.replace("\\b(push_constant)\\b", "set = 0, binding = " + freeBinding.getAsInt());
    } else if (roundUp(end, Integer.BYTES) % MULTIPLE != 0) {
      int close = code.after(open) - 1;
      String body = code.text().substring(open, close);
      String padding =
          "layout(offset = "
              + (roundUp(end, MULTIPLE) - Integer.BYTES)
              + ") uint "
              + code.unused("heddle_padding")
              + ";";
      String indent =
          body.lines()
              .skip(1)
              .filter(line -> !line.isBlank())
              .findFirst()
              .orElse("")
              .replaceFirst("\\S.*", "");
      code.apply(
          Stream.of(
              new Code.Edit(
                  close, close, body.endsWith("\n") ? indent + padding + "\n" : padding + " ")));
    }
  }

  /** Returns the bytes that a member keeps for itself, with the gap at its end. */
  private static int extent(DataType type) {
    if (type instanceof DataType.Array array) {
      return array.length() * array.stride();
    }
    return type instanceof Scalar || type instanceof DataType.Vector
        ? type.size()
        : roundUp(type.size(), alignment(type));
  }

  private static int alignment(DataType type) {
    if (type instanceof DataType.Struct struct) {
      return struct.members().stream().mapToInt(member -> alignment(member.type())).max().orElse(1);
    } else if (type instanceof DataType.Array array) {
      return alignment(array.element());
    } else if (type instanceof DataType.Matrix matrix) {
      return Math.max(matrix.rowStride(), matrix.columnStride());
    }
    return type instanceof DataType.Vector vector
        ? vector.scalar().size() * (vector.length() == 2 ? 2 : 4)
        : type.size();
  }

  private static int roundUp(int bytes, int multiple) {
    return (bytes + multiple - 1) / multiple * multiple;
  }
}
