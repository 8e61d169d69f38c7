package dev.heddle.compiler.internal.spirv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One instruction, in place in its module. Word 0 holds the opcode, as in the specification. */
public record Instruction(int[] module, int at) {
  /** Splits a module whose framing is known to be sound. */
  public static List<Instruction> all(int[] module) {
    List<Instruction> all = new ArrayList<>();
    for (int at = Spv.HEADER_WORDS; at < module.length; at += module[at] >>> 16) {
      all.add(new Instruction(module, at));
    }
    return all;
  }

  public int op() {
    return module[at] & 0xffff;
  }

  public boolean isAccessChain() {
    return op() == Spv.OP_ACCESS_CHAIN || op() == Spv.OP_IN_BOUNDS_ACCESS_CHAIN;
  }

  public int length() {
    return module[at] >>> 16;
  }

  public int word(int index) {
    return module[at + index];
  }

  public int[] wordsFrom(int index) {
    return Arrays.copyOfRange(module, at + index, at + length());
  }

  /** Returns the string that starts at a word. */
  public String string(int index) {
    byte[] bytes = SpirvModule.bytes(wordsFrom(index));
    int end = 0;
    while (end < bytes.length && bytes[end] != 0) {
      end++;
    }
    return new String(bytes, 0, end, UTF_8);
  }

  /** Returns the index of the first word after the string that starts at a word. */
  public int afterString(int index) {
    int last = index;
    while (word(last) >>> 24 != 0) {
      last++;
    }
    return last + 1;
  }
}
