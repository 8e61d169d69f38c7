package dev.heddle.benchmarks.workloads;

import dev.heddle.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntUnaryOperator;
import org.joml.Vector3d;

/** The benchmarks' data: direct buffers of 32-bit words, and checks on them. */
final class Words {
  /** The threads in a group of every shader here. */
  static final int GROUP = 256;

  private Words() {}

  static ByteBuffer zeroed(int count) {
    return ByteBuffer.allocateDirect(count * Integer.BYTES).order(ByteOrder.nativeOrder());
  }

  static ByteBuffer random(int count) {
    return randomise(zeroed(count));
  }

  static ByteBuffer randomise(ByteBuffer words) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    for (int at = 0; at < words.capacity(); at += Integer.BYTES) {
      words.putInt(at, random.nextInt());
    }
    return words;
  }

  static int get(ByteBuffer words, int index) {
    return words.getInt(index * Integer.BYTES);
  }

  /** Returns some words of a buffer, from a byte on. */
  static ByteBuffer read(Buffer<Byte> buffer, long first, int count) {
    ByteBuffer bytes = zeroed(count);
    buffer.read(first, bytes);
    return bytes.clear();
  }

  /** Returns the three floats from a byte on. */
  static Vector3d vector(ByteBuffer floats, int at) {
    return new Vector3d(floats.getFloat(at), floats.getFloat(at + 4), floats.getFloat(at + 8));
  }

  /** Does to one word what step.comp does. */
  static int step(int state, int addend, int salt) {
    return state * 1664525 + (addend ^ salt);
  }

  /** Throws unless each word is what the function gives for its index. */
  static void check(String who, ByteBuffer actual, IntUnaryOperator expected) {
    for (int i = 0; i < actual.capacity() / Integer.BYTES; i++) {
      check(who, i, get(actual, i), expected.applyAsInt(i));
    }
  }

  static void check(String who, int index, int actual, int expected) {
    if (actual != expected) {
      throw new IllegalStateException(
          String.format("%s gave %08x for word %d, not %08x", who, actual, index, expected));
    }
  }
}
