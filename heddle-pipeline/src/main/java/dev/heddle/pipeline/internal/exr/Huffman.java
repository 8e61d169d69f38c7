package dev.heddle.pipeline.internal.exr;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Decodes OpenEXR's Huffman code for 16-bit words, in which the last symbol starts a run. */
final class Huffman {
  private static final int HEADER_BYTES = 20;
  private static final int MOST_SYMBOLS = (1 << 16) + 1;
  private static final int LONGEST_CODE = 58;

  /** In the table of lengths, a number above the longest stands for several unused symbols. */
  private static final int LONG_GAP = 63;

  private final ByteBuffer in;
  private final int runSymbol;

  /** For each length, its lowest code and its symbols in the order of their codes. */
  private final long[] firstCodes = new long[LONGEST_CODE + 1];

  private final int[][] symbols = new int[LONGEST_CODE + 1][];
  private int current;
  private int bitsLeft;

  private Huffman(ByteBuffer in) {
    this.in = in;
    int first = in.getInt(0);
    runSymbol = in.getInt(Integer.BYTES);
    if (runSymbol < 0 || runSymbol >= MOST_SYMBOLS || in.limit() < HEADER_BYTES) {
      throw ExrPart.damaged();
    }
    in.position(HEADER_BYTES);
    assignCodes(lengths(first));
    bitsLeft = 0;
  }

  static short[] decode(ByteBuffer in, int count) {
    Huffman code = new Huffman(in);
    short[] words = new short[count];
    for (int at = 0; at < count; ) {
      int symbol = code.symbol();
      if (symbol == code.runSymbol) {
        int run = code.bits(Byte.SIZE);
        Arrays.fill(words, at, at + run, words[at - 1]);
        at += run;
      } else {
        words[at++] = (short) symbol;
      }
    }
    return words;
  }

  private int[] lengths(int first) {
    int[] lengths = new int[runSymbol + 1];
    for (int symbol = first; symbol < lengths.length; ) {
      int length = bits(6);
      if (length <= LONGEST_CODE) {
        lengths[symbol++] = length;
      } else {
        symbol += 1 + length - LONGEST_CODE + (length == LONG_GAP ? bits(Byte.SIZE) : 0);
      }
    }
    return lengths;
  }

  /** The longest codes have the lowest values. */
  private void assignCodes(int[] lengths) {
    int[] counts = new int[LONGEST_CODE + 1];
    for (int length : lengths) {
      counts[length]++;
    }
    Arrays.setAll(symbols, length -> new int[counts[length]]);
    for (int length = LONGEST_CODE; length > 1; length--) {
      firstCodes[length - 1] = (firstCodes[length] + counts[length]) / 2;
    }
    for (int symbol = lengths.length - 1; symbol >= 0; symbol--) {
      symbols[lengths[symbol]][--counts[lengths[symbol]]] = symbol;
    }
  }

  private int symbol() {
    long code = 0;
    for (int length = 1; length <= LONGEST_CODE; length++) {
      code = 2 * code + bits(1);
      long rank = code - firstCodes[length];
      if (rank >= 0 && rank < symbols[length].length) {
        return symbols[length][(int) rank];
      }
    }
    throw ExrPart.damaged();
  }

  private int bits(int count) {
    if (bitsLeft < count) {
      current = (current << Byte.SIZE) | Byte.toUnsignedInt(in.get());
      bitsLeft += Byte.SIZE;
    }
    bitsLeft -= count;
    return (current >> bitsLeft) & ((1 << count) - 1);
  }
}
