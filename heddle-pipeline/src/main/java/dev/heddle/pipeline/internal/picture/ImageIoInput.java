package dev.heddle.pipeline.internal.picture;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.plugins.hdr.HDRImageReadParam;
import com.twelvemonkeys.imageio.plugins.hdr.HDRImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.hdr.tonemap.NullToneMapper;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.heddle.Size;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Raster;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Reads TIFF, WebP, HDR and BMP through TwelveMonkeys and the JDK, with their samples as they are
 * stored.
 */
public final class ImageIoInput {
  private static final int RGBA = 4;
  private static final int ALPHA = 3;
  private static final int NARROWEST_RUN = 8;
  private static final int HDR_RUNS = 0x02020000;
  private static final int HDR_BIAS = 128 + Byte.SIZE;
  private static final int WHITE_IS_ZERO = 0;
  private static final int YCBCR = 6;
  private static final int UNSIGNED = 1;
  private static final int SIGNED = 2;
  private static final int FLOATS = 3;

  /** In a TIFF page's type, the bits for a thumbnail and for a mask. */
  private static final int NO_PICTURE = 0b101;

  /** The photometric interpretations that are read: both kinds of grey, RGB, palette and YCbCr. */
  private static final Set<Integer> READ_SPACES = Set.of(WHITE_IS_ZERO, 1, 2, 3, YCBCR);

  private static final Map<Integer, String> OTHER_SPACES =
      Map.of(
          4, "a transparency mask",
          5, "CMYK",
          8, "CIELAB",
          9, "ICCLab",
          10, "ITULab",
          32803, "a camera's raw mosaic",
          32844, "LogL",
          32845, "LogLuv",
          34892, "a camera's linear raw");

  private interface Reading {
    Raster read(ImageReader reader, byte[] file) throws IOException;
  }

  private ImageIoInput() {}

  /** Reads a TIFF file. Its pages are the slices of a texture. */
  public static Raster readTiff(Path file, TextureTarget target) throws IOException {
    return read(
            file,
            "TIFF",
            new TIFFImageReaderSpi().createReaderInstance(),
            (r, bytes) -> pages(r, bytes, target))
        .sliced(target);
  }

  /** Reads a WebP picture that is not animated. */
  public static Raster readWebp(Path file, TextureTarget target) throws IOException {
    return read(
            file,
            "WebP",
            new WebPImageReaderSpi().createReaderInstance(),
            (reader, bytes) -> {
              // The library would make up the end of a lossless picture that is cut short.
              Map<String, ByteBuffer> chunks = WebpChunks.of(bytes);
              if (chunks.containsKey("ANMF")) {
                throw new IOException("it is animated; save one frame");
              }
              BufferedImage image = reader.read(0, asStored(reader, 0));
              ByteBuffer alpha = chunks.get("ALPH");
              if (alpha != null && chunks.containsKey("VP8 ")) {
                WebpAlpha.restore(alpha, image);
              }
              return raster(image, UNSIGNED, target);
            })
        .sliced(target);
  }

  /** Reads a BMP picture. */
  static Raster readBmp(Path file, TextureTarget target) throws IOException {
    return read(
            file,
            "BMP",
            ImageIO.getImageReadersByFormatName("bmp").next(),
            (reader, bytes) -> {
              Pictures.checkSize(reader.getWidth(0), reader.getHeight(0));
              BufferedImage image = reader.read(0);
              return raster(image, UNSIGNED, target);
            })
        .sliced(target);
  }

  /** Reads a Radiance picture. */
  public static Raster readHdr(Path file, TextureTarget target) throws IOException {
    return read(
            file,
            "Radiance HDR",
            new HDRImageReaderSpi().createReaderInstance(),
            (reader, bytes) -> {
              HDRImageReadParam stored = (HDRImageReadParam) asStored(reader, 0);
              if (!hasRuns(reader)) {
                return plainHdr(reader);
              }
              stored.setToneMapper(new NullToneMapper());
              BufferedImage image = reader.read(0, stored);
              return raster(image, FLOATS, target);
            })
        .sliced(target);
  }

  /** Returns the number by which TIFF and EXIF say how a picture is turned. */
  static int orientation(Directory tags) {
    return number(tags, TIFF.TAG_ORIENTATION, 1);
  }

  private static Raster read(Path file, String format, ImageReader reader, Reading reading)
      throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    // Told a length, the library would refuse a flat picture for having shrunk too well.
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      reader.setInput(in);
      return reading.read(reader, bytes);
    } catch (HeddleException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      boolean isWorded = e instanceof IOException && !(e instanceof EOFException);
      throw new HeddleException(
          ErrorId.INVALID_DATA,
          "cannot read this as a %s picture: %s"
              .formatted(format, isWorded ? e.getMessage() : "it is damaged or cut short"));
    } finally {
      reader.dispose();
    }
  }

  /** A Radiance row of runs starts with two twos and its length. The header has been read. */
  private static boolean hasRuns(ImageReader reader) throws IOException {
    int width = reader.getWidth(0);
    ImageInputStream in = (ImageInputStream) reader.getInput();
    in.mark();
    in.setByteOrder(ByteOrder.BIG_ENDIAN);
    boolean hasRuns = in.readInt() == (HDR_RUNS | width) && width >= NARROWEST_RUN;
    in.reset();
    return hasRuns;
  }

  /** Reads three mantissas and an exponent for each pixel. Neither library gets those right. */
  private static Raster plainHdr(ImageReader reader) throws IOException {
    Size size = new Size(reader.getWidth(0), reader.getHeight(0), 1);
    byte[] pixels = new byte[HostMemory.checkSize(size.volume() * RGBA)];
    ((ImageInputStream) reader.getInput()).readFully(pixels);
    ByteBuffer floats = HostMemory.allocate((long) pixels.length * Float.BYTES);
    for (int i = 0; i < pixels.length; i++) {
      int exponent = Byte.toUnsignedInt(pixels[i | ALPHA]);
      float scale = exponent == 0 ? 0 : Math.scalb(1f, exponent - HDR_BIAS);
      floats.putFloat(i % RGBA == ALPHA ? 1 : Byte.toUnsignedInt(pixels[i]) * scale);
    }
    return new Raster(size, RGBA, Scalar.FLOAT, floats.flip(), true);
  }

  private static Raster pages(ImageReader reader, byte[] file, TextureTarget target)
      throws IOException {
    CompoundDirectory all =
        (CompoundDirectory) new TIFFReader().read(new ByteArrayImageInputStream(file));
    List<Raster> pages = new ArrayList<>();
    for (int i = 0; i < all.directoryCount(); i++) {
      if (i == 0 || (number(all.getDirectory(i), TIFF.TAG_SUBFILE_TYPE, 0) & NO_PICTURE) == 0) {
        Pictures.checkSize(reader.getWidth(i), (pages.size() + 1L) * reader.getHeight(i));
        pages.add(page(reader, i, all.getDirectory(i), target));
      }
    }
    Raster first = pages.get(0);
    ByteBuffer samples = HostMemory.allocate((long) pages.size() * first.samples().limit());
    for (Raster page : pages) {
      if (!page.size().equals(first.size())
          || page.scalar() != first.scalar()
          || page.channels() != first.channels()) {
        throw new IOException("its pages differ in size or type; save one of them");
      }
      samples.put(page.samples());
    }
    Size size = new Size(first.size().x(), first.size().y(), pages.size());
    return new Raster(size, first.channels(), first.scalar(), samples.flip(), true);
  }

  private static Raster page(ImageReader reader, int index, Directory tags, TextureTarget target)
      throws IOException {
    int kind = number(tags, TIFF.TAG_SAMPLE_FORMAT, UNSIGNED);
    int meaning = number(tags, TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1);
    if (!READ_SPACES.contains(meaning)) {
      String space = OTHER_SPACES.getOrDefault(meaning, "in the colour space " + meaning);
      throw new IOException("it is " + space + "; save it as RGB");
    } else if (kind == FLOATS && meaning == YCBCR) {
      throw new IOException("it has floats in YCbCr; save it as RGB");
    } else if (kind == FLOATS && meaning == WHITE_IS_ZERO) {
      throw new IOException("it has floats in which white is zero");
    }
    ImageReadParam stored = asStored(reader, index);
    ColorModel model = stored.getDestinationType().getColorModel();
    if (model.getTransferType() == DataBuffer.TYPE_DOUBLE && model.getNumComponents() > 1) {
      throw new IOException("it has several channels of 64 bits; save them as 32-bit floats");
    }
    // As an image, floats would be clamped to 0 to 1.
    java.awt.image.Raster pixels =
        kind == FLOATS ? reader.readRaster(index, stored) : reader.read(index, stored).getRaster();
    // The library takes any second channel for alpha, but a flow field's is data.
    boolean isPair = pixels.getNumBands() == 2 && number(tags, TIFF.TAG_EXTRA_SAMPLES, 0) == 0;
    return raster(pixels, model, kind, isPair, target).upright(orientation(tags));
  }

  /** Asks for the file's own type of pixel, so that no colour profile is applied. */
  private static ImageReadParam asStored(ImageReader reader, int index) throws IOException {
    Pictures.checkSize(reader.getWidth(index), reader.getHeight(index));
    ImageReadParam param = reader.getDefaultReadParam();
    param.setDestinationType(reader.getRawImageType(index));
    return param;
  }

  private static Raster raster(BufferedImage image, int kind, TextureTarget target)
      throws IOException {
    return raster(image.getRaster(), image.getColorModel(), kind, false, target);
  }

  /**
   * Returns pixels as one channel or four.
   *
   * @param isPair whether two bands are red and green, and not grey and alpha
   */
  private static Raster raster(
      java.awt.image.Raster pixels,
      ColorModel model,
      int kind,
      boolean isPair,
      TextureTarget target)
      throws IOException {
    int bands = pixels.getNumBands();
    IndexColorModel palette = model instanceof IndexColorModel indexed ? indexed : null;
    if (bands > RGBA) {
      throw new IOException("it has " + bands + " channels, and a texture at most 4");
    }
    Scalar scalar = palette != null ? Scalar.UINT8 : scalar(pixels, kind);
    double most = scalar == Scalar.UINT8 ? 0xff : scalar == Scalar.UINT16 ? 0xffff : 1;
    // Samples of 4 or 12 bits span the range of the next larger type.
    double scale = most == 1 || palette != null ? 1 : most / ((1 << model.getComponentSize(0)) - 1);
    int channels = palette == null && bands == 1 && Pictures.takesGrey(target) ? 1 : RGBA;
    Size size = new Size(pixels.getWidth(), pixels.getHeight(), 1);
    ByteBuffer samples = HostMemory.allocate(size.volume() * channels * scalar.size());
    double[] row = new double[pixels.getWidth() * bands];
    int[] entry = new int[RGBA];
    for (int y = 0, at = 0; y < pixels.getHeight(); y++) {
      pixels.getPixels(0, y, pixels.getWidth(), 1, row);
      for (int first = 0; first < row.length; first += bands) {
        for (int channel = 0; channel < channels; channel++, at += scalar.size()) {
          double value;
          if (isPair && palette == null) {
            value = channel < bands ? row[first + channel] * scale : channel == ALPHA ? most : 0;
          } else if (channel == ALPHA && bands % 2 == 0) {
            value = row[first + bands - 1] * scale;
          } else if (palette != null) {
            entry[ALPHA] = 0xff;
            value = palette.getComponents((int) row[first], entry, 0)[channel];
          } else {
            value = channel == ALPHA ? most : row[first + (bands > 2 ? channel : 0)] * scale;
          }
          if (scalar.isFloat()) {
            scalar.put(samples, at, value);
          } else {
            scalar.put(samples, at, Math.round(value));
          }
        }
      }
    }
    return new Raster(size, channels, scalar, samples, true);
  }

  private static Scalar scalar(java.awt.image.Raster pixels, int kind) {
    int bits = pixels.getSampleModel().getSampleSize(0);
    if (kind == FLOATS) {
      return pixels.getTransferType() == DataBuffer.TYPE_DOUBLE ? Scalar.DOUBLE : Scalar.FLOAT;
    } else if (bits <= Byte.SIZE) {
      return kind == SIGNED ? Scalar.INT8 : Scalar.UINT8;
    } else if (bits <= Short.SIZE) {
      return kind == SIGNED ? Scalar.INT16 : Scalar.UINT16;
    }
    return kind == SIGNED ? Scalar.INT : Scalar.UINT;
  }

  /** Returns a tag's number, or the first of them if it has one for each channel. */
  private static int number(Directory tags, int tag, int otherwise) {
    Entry entry = tags.getEntryById(tag);
    Object value = entry == null ? null : entry.getValue();
    if (value instanceof int[] numbers && numbers.length > 0) {
      return numbers[0];
    }
    return value instanceof Number number ? number.intValue() : otherwise;
  }
}
