package dev.heddle.pipeline.internal.exr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.HostMemory;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One image of an OpenEXR file: its attributes, and the chunks of its first level. Whatever form it
 * has, {@link #asPlainFile} gives it in the one form that tinyexr is asked to read.
 */
public final class ExrPart {
  /** The scalar of each pixel type, by its number. */
  public static final List<Scalar> PIXEL_TYPES = List.of(Scalar.UINT, Scalar.HALF, Scalar.FLOAT);

  private static final int MAGIC = 20_000_630;
  private static final int VERSION = 2;
  private static final int TILED = 0x200;
  private static final int LONG_NAMES = 0x400;
  private static final int DEEP = 0x800;
  private static final int MULTI_PART = 0x1000;
  private static final int SHORT_NAME = 31;
  private static final int TILE_MODE_AT = 8;

  /** The rows in a chunk of each compression, by its number. DWAA and DWAB are the last two. */
  private static final List<Integer> CHUNK_ROWS = List.of(1, 1, 1, 16, 32, 16, 32, 32, 32, 256);

  private static final int DWAA = 8;

  private final ByteBuffer file;
  private final int flags;
  private final Map<String, Attribute> attributes;
  private final int tableAt;

  private record Attribute(String type, ByteBuffer value) {}

  /** Some pixels, and the integers before them that say where they belong. */
  private record Chunk(int[] place, ByteBuffer data) {}

  /**
   * A channel.
   *
   * @param isPerceptual whether its values already go evenly with how bright they look
   */
  public record Channel(String name, Scalar type, boolean isPerceptual, boolean isSubsampled) {}

  private ExrPart(ByteBuffer file, int flags, Map<String, Attribute> attributes, int tableAt) {
    this.file = file;
    this.flags = flags;
    this.attributes = attributes;
    this.tableAt = tableAt;
  }

  /** Returns the parts of a file. Most have one. */
  public static List<ExrPart> allOf(ByteBuffer file) {
    if (file.limit() < Long.BYTES || file.getInt(0) != MAGIC) {
      throw invalid("it does not start like one");
    }
    return guarded(
        () -> {
          ByteBuffer in = HostMemory.slice(file, 0, file.limit()).position(Integer.BYTES);
          int flags = in.getInt();
          List<Map<String, Attribute>> headers = new ArrayList<>(List.of(header(in)));
          if ((flags & MULTI_PART) != 0) {
            for (Map<String, Attribute> next = header(in); !next.isEmpty(); next = header(in)) {
              headers.add(next);
            }
          }
          List<ExrPart> parts = new ArrayList<>();
          int tableAt = in.position();
          for (Map<String, Attribute> header : headers) {
            ExrPart part = new ExrPart(file, flags, header, tableAt);
            parts.add(part);
            tableAt += headers.size() > 1 ? part.value("chunkCount").getInt() * Long.BYTES : 0;
          }
          return parts;
        });
  }

  /** Returns the error for a file that cannot be read. */
  public static HeddleException invalid(String reason) {
    return new HeddleException(
        ErrorId.INVALID_DATA, "cannot read this as an OpenEXR picture: " + reason);
  }

  /** Returns its name, which the only part of a file need not have. */
  public String name() {
    return attributes.containsKey("name") ? UTF_8.decode(value("name")).toString() : "";
  }

  public List<Channel> channels() {
    return guarded(
        () -> {
          List<Channel> channels = new ArrayList<>();
          ByteBuffer in = value("channels");
          for (String name = text(in); !name.isEmpty(); name = text(in)) {
            Scalar type = PIXEL_TYPES.get(in.getInt());
            boolean isPerceptual = (in.getInt() & 1) != 0;
            int across = in.getInt();
            int down = in.getInt();
            channels.add(new Channel(name, type, isPerceptual, across != 1 || down != 1));
          }
          return channels;
        });
  }

  public long width() {
    return 1L + window(2) - window(0);
  }

  public long height() {
    return 1L + window(3) - window(1);
  }

  /** Tells whether the pixels cover other than a whole picture that starts at the origin. */
  public boolean hasWindow() {
    return window(0) != 0 || window(1) != 0 || !value("dataWindow").equals(value("displayWindow"));
  }

  public boolean hasLevels() {
    return isTiled() && guarded(() -> (value("tiles").get(TILE_MODE_AT) & 0xf) != 0);
  }

  /** Returns this with the attributes that only another has, but for those of its encoding. */
  public ExrPart withAttributesOf(ExrPart other) {
    Map<String, Attribute> all = new LinkedHashMap<>(other.attributes);
    all.keySet().removeAll(List.of("tiles", "preview", "dwaCompressionLevel"));
    attributes.forEach(all::putIfAbsent);
    for (String encoding : List.of("channels", "compression", "dataWindow", "displayWindow")) {
      all.put(encoding, attribute(encoding));
    }
    return new ExrPart(file, flags, all, tableAt);
  }

  /** Returns a file of one part and one level, top row first and with no DWA compression. */
  public ByteBuffer asPlainFile() {
    return guarded(
        () -> {
          checkIsReadable();
          Map<String, Attribute> plain = new LinkedHashMap<>(attributes);
          plain.keySet().removeAll(List.of("type", "chunkCount"));
          plain.put("lineOrder", new Attribute("lineOrder", ByteBuffer.allocate(1)));
          if (isDwa()) {
            plain.put("compression", new Attribute("compression", ByteBuffer.allocate(1)));
          }
          if (isTiled()) {
            ByteBuffer oneLevel = ByteBuffer.allocate(TILE_MODE_AT + 1);
            oneLevel.put(0, value("tiles"), 0, TILE_MODE_AT);
            plain.put("tiles", new Attribute("tiledesc", oneLevel));
          }
          return assemble(plain, chunks());
        });
  }

  private void checkIsReadable() {
    if (attributes.containsKey("type") ? type().startsWith("deep") : (flags & DEEP) != 0) {
      throw invalid("it is deep; flatten it first");
    } else if (compression() >= CHUNK_ROWS.size()) {
      throw invalid("it has HTJ2K or a later compression; save it with ZIP, PIZ or DWAA");
    } else if (channels().stream().anyMatch(Channel::isSubsampled)) {
      throw invalid("it has subsampled channels, as luminance with chroma does; save it as RGB");
    }
  }

  private List<Chunk> chunks() {
    int chunkWidth = isTiled() ? value("tiles").getInt(0) : (int) width();
    int chunkHeight =
        isTiled() ? value("tiles").getInt(Integer.BYTES) : CHUNK_ROWS.get(compression());
    if (chunkWidth < 1 || chunkHeight < 1) {
      throw damaged();
    }
    int across = (int) ((width() - 1) / chunkWidth + 1);
    int count = across * (int) ((height() - 1) / chunkHeight + 1);
    List<Chunk> stored = IntStream.range(0, count).mapToObj(this::chunk).toList();
    if (!isDwa()) {
      return stored;
    }
    List<Channel> channels = channels();
    return IntStream.range(0, count)
        .parallel()
        .mapToObj(
            i -> {
              int wide = (int) Math.min(chunkWidth, width() - (long) (i % across) * chunkWidth);
              int high = (int) Math.min(chunkHeight, height() - (long) (i / across) * chunkHeight);
              Chunk chunk = stored.get(i);
              ByteBuffer pixels = Dwa.decode(chunk.data(), channels, wide, high);
              return isTiled()
                  ? List.of(new Chunk(chunk.place(), pixels))
                  : rows(chunk.place()[0], high, pixels);
            })
        .flatMap(List::stream)
        .toList();
  }

  private static List<Chunk> rows(int first, int count, ByteBuffer pixels) {
    int size = pixels.limit() / count;
    return IntStream.range(0, count)
        .mapToObj(row -> new Chunk(new int[] {first + row}, pixels.slice(row * size, size)))
        .toList();
  }

  private Chunk chunk(int index) {
    int at = Math.toIntExact(file.getLong(tableAt + index * Long.BYTES));
    if (at < tableAt) {
      throw damaged();
    }
    ByteBuffer in = HostMemory.slice(file, at, file.limit() - at);
    in.position((flags & MULTI_PART) != 0 ? Integer.BYTES : 0);
    int[] place = new int[isTiled() ? 4 : 1];
    for (int i = 0; i < place.length; i++) {
      place[i] = in.getInt();
    }
    return new Chunk(place, take(in, in.getInt()));
  }

  private ByteBuffer assemble(Map<String, Attribute> plain, List<Chunk> chunks) {
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    plain.forEach(
        (name, attribute) -> {
          int size = attribute.value().limit();
          ByteBuffer value = ByteBuffer.allocate(Integer.BYTES + size);
          value.order(ByteOrder.LITTLE_ENDIAN).putInt(size).put(attribute.value().duplicate());
          header.writeBytes((name + "\0" + attribute.type() + "\0").getBytes(UTF_8));
          header.writeBytes(value.array());
        });
    header.write(0);
    boolean hasLongNames =
        (flags & LONG_NAMES) != 0 || plain.keySet().stream().anyMatch(n -> n.length() > SHORT_NAME);
    long at = Long.BYTES + header.size() + (long) chunks.size() * Long.BYTES;
    ByteBuffer out = HostMemory.allocate(at + chunks.stream().mapToLong(ExrPart::size).sum());
    out.putInt(MAGIC).putInt(VERSION | (isTiled() ? TILED : 0) | (hasLongNames ? LONG_NAMES : 0));
    out.put(header.toByteArray());
    for (Chunk chunk : chunks) {
      out.putLong(at);
      at += size(chunk);
    }
    for (Chunk chunk : chunks) {
      IntStream.of(chunk.place()).forEach(out::putInt);
      out.putInt(chunk.data().limit()).put(chunk.data());
    }
    return out.flip();
  }

  private static long size(Chunk chunk) {
    return (chunk.place().length + 1L) * Integer.BYTES + chunk.data().limit();
  }

  private boolean isTiled() {
    return (flags & MULTI_PART) != 0 ? type().equals("tiledimage") : (flags & TILED) != 0;
  }

  private boolean isDwa() {
    return compression() >= DWAA;
  }

  private int compression() {
    return Byte.toUnsignedInt(value("compression").get());
  }

  private String type() {
    return UTF_8.decode(value("type")).toString();
  }

  private int window(int index) {
    return guarded(() -> value("dataWindow").getInt(index * Integer.BYTES));
  }

  private ByteBuffer value(String name) {
    ByteBuffer value = attribute(name).value();
    return HostMemory.slice(value, 0, value.limit());
  }

  private Attribute attribute(String name) {
    Attribute attribute = attributes.get(name);
    if (attribute == null) {
      throw invalid("its header lacks the attribute '" + name + "'");
    }
    return attribute;
  }

  private static Map<String, Attribute> header(ByteBuffer in) {
    Map<String, Attribute> header = new LinkedHashMap<>();
    for (String name = text(in); !name.isEmpty(); name = text(in)) {
      header.put(name, new Attribute(text(in), take(in, in.getInt())));
    }
    return header;
  }

  /** Reads a text that a zero ends. */
  static String text(ByteBuffer in) {
    int length = 0;
    while (in.get(in.position() + length) != 0) {
      length++;
    }
    return UTF_8.decode(take(in, length + 1).limit(length)).toString();
  }

  /** Returns the next bytes, and moves past them. */
  static ByteBuffer take(ByteBuffer in, int length) {
    ByteBuffer taken = HostMemory.slice(in, in.position(), length);
    in.position(in.position() + length);
    return taken;
  }

  static HeddleException damaged() {
    return invalid("it is damaged or cut short");
  }

  /** The sizes and offsets in a file are checked by the buffers that they index. */
  private static <T> T guarded(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (IndexOutOfBoundsException | BufferUnderflowException | ArithmeticException e) {
      throw damaged();
    }
  }
}
