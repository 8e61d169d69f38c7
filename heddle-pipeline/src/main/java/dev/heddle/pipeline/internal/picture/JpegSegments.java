package dev.heddle.pipeline.internal.picture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.heddle.pipeline.internal.data.HostMemory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the segments of a JPEG file say, and stb passes over. */
public final class JpegSegments {
  private static final byte MARKER = (byte) 0xff;
  private static final char START_OF_IMAGE = 0xffd8;
  private static final char START_OF_SCAN = 0xffda;
  private static final char END_OF_IMAGE = 0xffd9;
  private static final char APP1 = 0xffe1;
  private static final ByteBuffer EXIF = US_ASCII.encode("Exif\0\0");
  private static final Map<Character, String> METADATA =
      Map.of(
          APP1,
          "its EXIF or XMP data",
          (char) 0xffe2,
          "its colour profile",
          (char) 0xffed,
          "its IPTC data",
          (char) 0xfffe,
          "its comment");

  private record Segment(char marker, ByteBuffer data) {}

  private final List<Segment> segments = new ArrayList<>();
  private final boolean hasEnd;

  JpegSegments(ByteBuffer encoded) {
    ByteBuffer jpeg = encoded.duplicate().order(ByteOrder.BIG_ENDIAN);
    int at = Short.BYTES;
    while (at < jpeg.limit() - Integer.BYTES && jpeg.getChar(at) != START_OF_SCAN) {
      int length = 1;
      if (jpeg.get(at) == MARKER && jpeg.get(at + 1) != MARKER) {
        length = Math.min(Short.BYTES + jpeg.getChar(at + Short.BYTES), jpeg.limit() - at);
        ByteBuffer data = jpeg.slice(at + Integer.BYTES, Math.max(0, length - Integer.BYTES));
        segments.add(new Segment(jpeg.getChar(at), data));
      }
      at += length;
    }
    // The segments before the scan may hold a thumbnail, which has an end of its own.
    hasEnd = IntStream.range(at, jpeg.limit() - 1).anyMatch(i -> jpeg.getChar(i) == END_OF_IMAGE);
  }

  static boolean isJpeg(ByteBuffer encoded) {
    return encoded.duplicate().order(ByteOrder.BIG_ENDIAN).getChar(0) == START_OF_IMAGE;
  }

  /** Returns what a file holds that a new one would not. */
  public static List<String> extras(Path file) throws IOException {
    return new JpegSegments(HostMemory.read(file))
        .segments.stream()
            .flatMap(segment -> Stream.ofNullable(METADATA.get(segment.marker())))
            .distinct()
            .toList();
  }

  boolean hasEnd() {
    return hasEnd;
  }

  /** Returns EXIF's number for how the picture is turned. */
  int orientation() {
    for (Segment segment : segments) {
      ByteBuffer data = segment.data();
      if (segment.marker() == APP1 && data.mismatch(EXIF) == EXIF.limit()) {
        byte[] tiff = new byte[data.limit() - EXIF.limit()];
        data.get(EXIF.limit(), tiff);
        try {
          Directory tags = new TIFFReader().read(new ByteArrayImageInputStream(tiff));
          return ImageIoInput.orientation(tags);
        } catch (IOException damaged) {
          // A viewer too shows such a picture as it is stored.
          return 1;
        }
      }
    }
    return 1;
  }
}
