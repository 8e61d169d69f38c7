package dev.heddle.pipeline.internal.files;

import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.internal.packing.TexelFormat;
import dev.heddle.pipeline.internal.csv.CsvEditor;
import dev.heddle.pipeline.internal.csv.CsvInput;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.Origin;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.json.JsonEditor;
import dev.heddle.pipeline.internal.json.JsonOutput;
import dev.heddle.pipeline.internal.npy.NpyEditor;
import dev.heddle.pipeline.internal.picture.ExrOutput;
import dev.heddle.pipeline.internal.picture.JpegSegments;
import dev.heddle.pipeline.internal.picture.PngChunks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writing of an output over a file that was an input.
 *
 * <p>Reading takes only a part of many files, and a new file would lack the rest. So the old one is
 * edited where its format and the data allow that. Otherwise it is replaced if it has nothing more,
 * and if it has, the output is refused.
 */
record Overwrite(DataFormat format, Origin input) {
  /** Tells whether a buffer goes in by {@link #edit}, and refuses one that would lose anything. */
  boolean canEdit(BufferLayout layout, long length) throws IOException {
    if (format.isMesh()) {
      throw loses(List.of("its nodes and materials"), "");
    }
    if (!(input instanceof Origin.OfBuffer read)) {
      throw loses(List.of("the texture that it holds"), "");
    }
    Path file = input.file();
    boolean hasPlaces = read.hasPlacesFor(layout, length);
    if (hasPlaces
        && switch (format) {
          case CSV -> true;
          case JSON -> JsonEditor.canEdit(file, layout);
          case NPY -> NpyEditor.canEdit(file, layout);
          default -> false;
        }) {
      return true;
    }
    refuseAny(
        switch (format) {
          case CSV -> CsvInput.extras(file, read.layout());
          case JSON -> JsonEditor.extras(file, read.layout());
          case NPY -> NpyEditor.extras(file, read.layout());
          default -> List.of();
        },
        hasPlaces ? "" : ", as the output has not the same type and number of elements");
    return false;
  }

  /** Tells whether a texture goes in by {@link #edit}, and refuses one that would lose anything. */
  boolean canEdit(TextureSpec spec) throws IOException {
    if (!(input instanceof Origin.OfTexture read)) {
      throw loses(List.of("the buffer that it holds"), "");
    }
    Path file = input.file();
    List<String> extras =
        new ArrayList<>(
            switch (format) {
              case CSV -> CsvInput.extras(file, read.sample());
              case JSON -> JsonEditor.extras(file, read.sample());
              case PNG -> PngChunks.extras(file);
              case JPEG -> JpegSegments.extras(file);
              case EXR -> ExrOutput.extras(file);
              default -> List.of();
            });
    if (format != DataFormat.BIN && isCoarser(TexelFormat.of(spec.format()), read.sample())) {
      extras.add(
          "its %d-bit values, which the format %s rounds"
              .formatted(read.sample().size() * Byte.SIZE, spec.format()));
    }
    refuseAny(extras, "");
    return switch (format) {
      case PNG, EXR, NPY, JSON -> true;
      default -> false;
    };
  }

  /** Writes the file with a buffer's values in the place of those that were read. */
  void edit(BufferData data, OutputStream out, Consumer<String> losses) throws IOException {
    Origin.OfBuffer read = (Origin.OfBuffer) input;
    BufferData values = new BufferData(read.layout(), data.bytes());
    if (format.readBuffer(read.file(), "", read.layout()).length() != read.length()) {
      throw loses(List.of("the change in its length since it was read"), "");
    }
    switch (format) {
      case CSV -> CsvEditor.edit(read.file(), values, out);
      case JSON -> JsonEditor.edit(read.file(), values, out);
      default -> NpyEditor.edit(read.file(), values, out, losses);
    }
  }

  /** Writes a picture with the metadata of the old one, or an array in the form of the old one. */
  void edit(
      TextureData data, Origin.@Nullable OfTexture own, OutputStream out, Consumer<String> losses)
      throws IOException {
    Origin.OfTexture read = (Origin.OfTexture) input;
    switch (format) {
      case EXR -> ExrOutput.rewrite(read.file(), data, out, losses);
      case NPY -> NpyEditor.edit(read, data, out, losses);
      case JSON -> JsonOutput.writeTexture(data, read.channelsOf(data, losses), out);
      default -> {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        format.write(data, own, plain, losses);
        PngChunks.writeWithMetadataOf(read.file(), plain.toByteArray(), out);
      }
    }
  }

  /** Integers are read exactly or not at all. A half has 11 significant bits, and a float 24. */
  private static boolean isCoarser(TexelFormat texel, Scalar sample) {
    int bits = texel.channelBits()[0];
    int kept = texel.encoding() == TexelFormat.Encoding.FLOAT ? (bits == 32 ? 24 : bits - 5) : bits;
    return texel.scalar() == Scalar.FLOAT
        && kept
            < switch (sample) {
              case UINT8 -> 8;
              case HALF -> 11;
              case UINT16 -> 16;
              case FLOAT -> 24;
              case DOUBLE -> 53;
              default -> 0;
            };
  }

  private static void refuseAny(List<String> extras, String reason) {
    if (!extras.isEmpty()) {
      throw loses(extras, reason);
    }
  }

  private static HeddleException loses(List<String> extras, String reason) {
    return new HeddleException(
        ErrorId.LOSSY_OUTPUT,
        "this file is an input, and writing over it would lose %s%s; write to another file"
            .formatted(String.join(" and ", extras), reason));
  }
}
