package dev.heddle.hlsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.Gpu;
import dev.heddle.Kernel;
import dev.heddle.Sampler;
import dev.heddle.Size;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the host does around the dispatch of a {@link Case}. A word with a point is a float.
 *
 * <pre>
 * threads N                                the size of the one group
 * buffer NAME WORD...                      raw bytes
 * counter NAME N
 * texture NAME SHAPE WxHxD FORMAT [LEVELS] see {@link #pattern}
 * sampler NAME FILTER WRAP                 of a texture
 * set NAME WORD...
 * expect NAME WORD...                      all of a buffer or texture, afterwards
 * expect-counter NAME N
 * </pre>
 */
final class HostSteps implements AutoCloseable {
  private final Gpu gpu;
  private final List<Step> steps;
  private final Map<String, Buffer<?>> buffers = new HashMap<>();
  private final Map<String, Texture> textures = new HashMap<>();

  record Step(String verb, String name, List<String> values) {
    static Step parse(String line) {
      List<String> words = List.of(line.split(" +"));
      return new Step(words.get(1), words.get(2), words.subList(3, words.size()));
    }

    int[] words() {
      return values.stream().mapToInt(HostSteps::word).toArray();
    }
  }

  HostSteps(Gpu gpu, List<String> lines) {
    this.gpu = gpu;
    this.steps = lines.stream().map(Step::parse).toList();
  }

  /** Returns the bits of a number. */
  static int word(String number) {
    return number.contains(".")
        ? Float.floatToIntBits(Float.parseFloat(number))
        : Long.decode(number.replace("u", "")).intValue();
  }

  static ByteBuffer bytes(int[] words) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words);
    return bytes;
  }

  static int[] wordsOf(Buffer<?> buffer) {
    int[] words = new int[(int) buffer.byteSize() / 4];
    ByteBuffer bytes = bytes(words);
    buffer.read(0, bytes);
    bytes.rewind().asIntBuffer().get(words);
    return words;
  }

  static int threads(List<String> lines) {
    return lines.stream()
        .map(Step::parse)
        .filter(step -> step.verb.equals("threads"))
        .mapToInt(step -> word(step.name))
        .findFirst()
        .orElse(1);
  }

  /** Runs one group, and returns the expectations that it did not meet. */
  List<String> dispatch(Kernel kernel) {
    steps.forEach(step -> prepare(kernel, step));
    kernel.dispatchGroups(1, 1, 1);
    List<String> faults = new ArrayList<>();
    for (Step step : steps) {
      if (step.verb.startsWith("expect") && !Arrays.equals(read(step), step.words())) {
        faults.add(step + " found " + spell(read(step), step.values));
      }
    }
    return faults;
  }

  private void prepare(Kernel kernel, Step step) {
    String name = step.name;
    switch (step.verb) {
      case "buffer" -> {
        buffers.put(name, kernel.newBuffer(name, bytes(step.words())));
        kernel.bind(name, buffers.get(name));
      }
      case "counter" -> buffers.get(name).setCounter(step.words()[0]);
      case "texture" -> {
        textures.put(name, texture(step.values));
        kernel.bind(name, textures.get(name));
      }
      case "sampler" -> {
        Sampler sampler =
            Sampler.of(
                Sampler.Filter.valueOf(step.values.get(0)),
                Sampler.Wrap.valueOf(step.values.get(1)));
        kernel.bind(name, textures.get(name).withSampler(sampler));
      }
      case "set" -> {
        if (step.values.get(0).contains(".")) {
          kernel.set(name, step.values.stream().mapToDouble(Double::parseDouble).toArray());
        } else {
          kernel.set(name, step.words());
        }
      }
      default -> assertThat(step.verb).isIn("threads", "expect", "expect-counter");
    }
  }

  static TextureSpec spec(List<String> values) {
    int[] size = Stream.of(values.get(1).split("x")).mapToInt(Integer::parseInt).toArray();
    int levels = values.size() > 3 ? word(values.get(3)) : 1;
    return new TextureSpec(
        TextureSpec.Shape.valueOf(values.get(0)),
        size[0],
        size[1],
        size[2],
        Format.named(values.get(2)),
        levels);
  }

  private Texture texture(List<String> values) {
    Texture texture = gpu.newTexture(spec(values));
    Format format = texture.spec().format();
    for (int level = 0; level < texture.spec().mipLevels(); level++) {
      Texture view = texture.level(level);
      int[] pattern = pattern(view.size(), format.channels(), level);
      if (holdsIntegers(texture)) {
        view.write(
            format == Format.RGBA8UI
                ? IntStream.of(pattern).map(value -> value & 0xff).toArray()
                : pattern);
      } else {
        FloatBuffer floats = FloatBuffer.allocate(pattern.length);
        IntStream.of(pattern).forEach(floats::put);
        view.write(floats.flip());
      }
    }
    return texture;
  }

  /** Each value spells its place in decimal digits: channel, level, z, y, x. */
  static int[] pattern(Size size, int channels, int level) {
    int width = (int) size.x();
    int height = (int) size.y();
    return IntStream.range(0, width * height * (int) size.z())
        .map(i -> 1000 * level + 100 * (i / width / height) + 10 * (i / width % height) + i % width)
        .flatMap(texel -> IntStream.range(0, channels).map(channel -> 10000 * channel + texel))
        .toArray();
  }

  private static boolean holdsIntegers(Texture texture) {
    return texture.spec().format().name().endsWith("I");
  }

  private int[] read(Step step) {
    Texture texture = textures.get(step.name);
    if (texture == null) {
      Buffer<?> buffer = buffers.get(step.name);
      return step.verb.equals("expect") ? wordsOf(buffer) : new int[] {(int) buffer.readCounter()};
    }
    if (holdsIntegers(texture)) {
      return texture.readInts();
    }
    float[] floats = texture.readFloats();
    return IntStream.range(0, floats.length).map(i -> Float.floatToIntBits(floats[i])).toArray();
  }

  private static String spell(int[] words, List<String> like) {
    return IntStream.range(0, words.length)
        .mapToObj(
            i ->
                i < like.size() && like.get(i).contains(".")
                    ? String.valueOf(Float.intBitsToFloat(words[i]))
                    : String.valueOf(words[i]))
        .collect(joining(" "));
  }

  @Override
  public void close() {
    buffers.values().forEach(Buffer::close);
    textures.values().forEach(Texture::close);
  }
}
