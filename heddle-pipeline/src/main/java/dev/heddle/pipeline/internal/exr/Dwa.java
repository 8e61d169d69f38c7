package dev.heddle.pipeline.internal.exr;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.SmallFloat;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.exr.ExrPart.Channel;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Decodes a chunk of DWAA or DWAB, which no Java library does.
 *
 * <p>The chunk's own rules give each channel one of three schemes by its name. Colours are cosine
 * blocks much like JPEG's, alpha is run-length coded, and all else is only deflated. Each scheme
 * has streams of its own, which its channels share in turn.
 */
final class Dwa {
  private static final int FIRST_VERSION_WITH_RULES = 2;
  private static final int DEFLATED = 0;
  private static final int COSINE = 1;
  private static final int RUNS = 2;
  private static final int HUFFMAN = 0;
  private static final int ABSENT = -1;

  private final List<Channel> channels;
  private final int width;
  private final int height;

  /** Where each channel starts in a row of the result; the last entry is the row's length. */
  private final int[] starts;

  private final ByteBuffer pixels;

  /** The numbers at the start of a chunk. */
  private enum Field {
    VERSION,
    DEFLATED_BYTES,
    DEFLATED_STORED,
    DETAIL_STORED,
    MEANS_STORED,
    RUNS_STORED,
    RUNS_INFLATED,
    RUNS_BYTES,
    DETAIL_WORDS,
    MEANS_WORDS,
    DETAIL_CODING
  }

  /**
   * How channels of a name and a type are coded.
   *
   * @param colour 0 to 2 for red, green and blue, which are coded together
   */
  private record Rule(String name, boolean ignoresCase, Scalar type, int scheme, int colour) {
    boolean covers(Channel channel) {
      String last = ExrLayer.lastName(channel.name());
      return type == channel.type()
          && (ignoresCase ? name.equalsIgnoreCase(last) : name.equals(last));
    }
  }

  private Dwa(List<Channel> channels, int width, int height) {
    this.channels = channels;
    this.width = width;
    this.height = height;
    starts = new int[channels.size() + 1];
    for (int i = 0; i < channels.size(); i++) {
      starts[i + 1] = HostMemory.checkSize(starts[i] + (long) width * size(i));
    }
    int size = HostMemory.checkSize((long) starts[channels.size()] * height);
    pixels = ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
  }

  /** Returns the pixels as a file with no compression holds them. */
  static ByteBuffer decode(ByteBuffer chunk, List<Channel> channels, int width, int height) {
    Dwa dwa = new Dwa(channels, width, height);
    // A chunk that did not shrink is stored as it is.
    return chunk.limit() == dwa.pixels.limit() ? chunk : dwa.decode(chunk);
  }

  private ByteBuffer decode(ByteBuffer chunk) {
    if (field(chunk, Field.VERSION) != FIRST_VERSION_WITH_RULES) {
      throw ExrPart.invalid("it has another version of DWA than OpenEXR 2.2 and later write");
    }
    ExrPart.take(chunk, Field.values().length * Long.BYTES);
    List<Rule> rules = rules(ExrPart.take(chunk, chunk.getChar() - Short.BYTES));
    ByteBuffer deflated =
        inflate(stream(chunk, Field.DEFLATED_STORED), field(chunk, Field.DEFLATED_BYTES));
    ShortBuffer detail = detail(chunk, stream(chunk, Field.DETAIL_STORED));
    ShortBuffer means =
        means(inflate(stream(chunk, Field.MEANS_STORED), 2 * field(chunk, Field.MEANS_WORDS)));
    ByteBuffer runs =
        expand(
            inflate(stream(chunk, Field.RUNS_STORED), field(chunk, Field.RUNS_INFLATED)),
            field(chunk, Field.RUNS_BYTES));

    List<Rule> chosen = channels.stream().map(channel -> ruleFor(channel, rules)).toList();
    CosineBlocks blocks = new CosineBlocks(means, detail, width, height);
    boolean[] isDone = new boolean[channels.size()];
    for (int[] colours : colourSets(chosen)) {
      short[][] halves = blocks.colour();
      for (int i = 0; i < colours.length; i++) {
        putHalves(colours[i], halves[i]);
        isDone[colours[i]] = true;
      }
    }
    for (int i = 0; i < channels.size(); i++) {
      if (!isDone[i]) {
        switch (chosen.get(i).scheme()) {
          case COSINE -> putHalves(i, blocks.grey(channels.get(i).isPerceptual()));
          case RUNS -> putBytePlanes(i, runs);
          default -> putRows(i, deflated);
        }
      }
    }
    return pixels;
  }

  /** No stream is much longer than the pixels, once they are padded to whole blocks. */
  private int field(ByteBuffer chunk, Field field) {
    long value = chunk.getLong(field.ordinal() * Long.BYTES);
    long padded = (width + 8L) * (height + 8L) * channels.size() * Float.BYTES;
    if (value < 0 || value > Math.min(2 * padded + chunk.limit(), HostMemory.LIMIT / 2)) {
      throw ExrPart.damaged();
    }
    return (int) value;
  }

  private ByteBuffer stream(ByteBuffer chunk, Field stored) {
    return ExrPart.take(chunk, field(chunk, stored));
  }

  private static List<Rule> rules(ByteBuffer in) {
    List<Rule> rules = new ArrayList<>();
    while (in.hasRemaining()) {
      String name = ExrPart.text(in);
      int bits = Byte.toUnsignedInt(in.get());
      Scalar type = ExrPart.PIXEL_TYPES.get(in.get());
      rules.add(new Rule(name, (bits & 1) != 0, type, (bits >> 2) & 3, (bits >> 4) - 1));
    }
    return rules;
  }

  private static Rule ruleFor(Channel channel, List<Rule> rules) {
    return rules.stream()
        .filter(rule -> rule.covers(channel))
        .reduce((earlier, later) -> later)
        .orElse(new Rule(channel.name(), false, channel.type(), DEFLATED, ABSENT));
  }

  /** Returns the red, green and blue channel of each layer that has all three. */
  private List<int[]> colourSets(List<Rule> chosen) {
    Map<String, int[]> sets = new LinkedHashMap<>();
    for (int i = 0; i < channels.size(); i++) {
      int[] set =
          sets.computeIfAbsent(
              ExrLayer.layerName(channels.get(i).name()),
              layer -> new int[] {ABSENT, ABSENT, ABSENT});
      if (chosen.get(i).colour() != ABSENT) {
        set[chosen.get(i).colour()] = i;
      }
    }
    sets.values().removeIf(set -> IntStream.of(set).anyMatch(i -> i == ABSENT));
    // Older writers sort the layers by name, and newer ones do not. A file does not say which.
    if (!List.copyOf(sets.keySet()).equals(sets.keySet().stream().sorted().toList())) {
      throw ExrPart.invalid(
          "versions of OpenEXR mix up layers with these names under DWA; save it with ZIP or PIZ");
    }
    return List.copyOf(sets.values());
  }

  private ShortBuffer detail(ByteBuffer chunk, ByteBuffer stored) {
    int words = field(chunk, Field.DETAIL_WORDS);
    return words > 0 && field(chunk, Field.DETAIL_CODING) == HUFFMAN
        ? ShortBuffer.wrap(Huffman.decode(stored, words))
        : inflate(stored, 2 * words).asShortBuffer();
  }

  /** Each byte is stored as its difference from the last, and all low bytes come first. */
  private static ShortBuffer means(ByteBuffer differences) {
    byte[] bytes = new byte[differences.limit()];
    differences.get(bytes);
    for (int i = 1; i < bytes.length; i++) {
      bytes[i] = (byte) (bytes[i - 1] + bytes[i] + Byte.MIN_VALUE);
    }
    short[] words = new short[bytes.length / 2];
    for (int i = 0; i < words.length; i++) {
      words[i] = (short) (Byte.toUnsignedInt(bytes[i]) | (bytes[words.length + i] << Byte.SIZE));
    }
    return ShortBuffer.wrap(words);
  }

  /** A negative count comes before that many bytes, and any other before one that repeats. */
  private static ByteBuffer expand(ByteBuffer runs, int size) {
    byte[] bytes = new byte[size];
    for (int at = 0; at < size; ) {
      int count = runs.get();
      if (count < 0) {
        runs.get(bytes, at, -count);
        at -= count;
      } else {
        Arrays.fill(bytes, at, at + count + 1, runs.get());
        at += count + 1;
      }
    }
    return ByteBuffer.wrap(bytes);
  }

  private static ByteBuffer inflate(ByteBuffer stored, int size) {
    byte[] bytes = new byte[size];
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(stored);
      if (size > 0 && inflater.inflate(bytes) != size) {
        throw ExrPart.damaged();
      }
      return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    } catch (DataFormatException e) {
      throw ExrPart.damaged();
    } finally {
      inflater.end();
    }
  }

  private void putHalves(int channel, short[] halves) {
    boolean isHalf = channels.get(channel).type() == Scalar.HALF;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        short half = halves[y * width + x];
        if (isHalf) {
          pixels.putShort(at(channel, x, y), half);
        } else {
          pixels.putFloat(at(channel, x, y), SmallFloat.fromHalf(half));
        }
      }
    }
  }

  private void putBytePlanes(int channel, ByteBuffer planes) {
    for (int plane = 0; plane < size(channel); plane++) {
      for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
          pixels.put(at(channel, x, y) + plane, planes.get());
        }
      }
    }
  }

  private void putRows(int channel, ByteBuffer rows) {
    for (int y = 0; y < height; y++) {
      rows.get(pixels.array(), at(channel, 0, y), width * size(channel));
    }
  }

  private int at(int channel, int x, int y) {
    return y * starts[channels.size()] + starts[channel] + x * size(channel);
  }

  private int size(int channel) {
    return channels.get(channel).type().size();
  }
}
