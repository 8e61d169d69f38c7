package dev.heddle.pipeline.internal.files;

import static java.util.stream.Collectors.joining;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.compiler.internal.source.FileNames;
import dev.heddle.pipeline.internal.csv.CsvInput;
import dev.heddle.pipeline.internal.csv.CsvOutput;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.RasterPacker;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import dev.heddle.pipeline.internal.json.JsonInput;
import dev.heddle.pipeline.internal.json.JsonOutput;
import dev.heddle.pipeline.internal.npy.NpyInput;
import dev.heddle.pipeline.internal.npy.NpyOutput;
import dev.heddle.pipeline.internal.picture.ExrInput;
import dev.heddle.pipeline.internal.picture.ExrOutput;
import dev.heddle.pipeline.internal.picture.PixelInput;
import dev.heddle.pipeline.internal.picture.PixelOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The formats of data files. Each is reached through a switch, not a table of method references, so
 * that a run loads the libraries of only the formats that it uses.
 */
enum DataFormat {
  JSON("json"),
  CSV("csv"),
  NPY("npy"),
  BIN("bin"),
  PNG("png"),
  JPEG("jpg", "jpeg"),
  EXR("exr"),
  GLB("glb");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> extensions;

  DataFormat(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** Returns the format among some that a file's extension names. */
  static DataFormat of(Path file, String content, Predicate<DataFormat> allowed) {
    String extension = FileNames.extension(file.toString());
    List<DataFormat> formats = Stream.of(values()).filter(allowed).toList();
    for (DataFormat format : formats) {
      if (format.extensions.contains(extension)) {
        return format;
      }
    }
    String choices = formats.stream().map(f -> "." + f.extensions.get(0)).collect(joining(", "));
    throw DataErrors.inFile(
        file,
        new HeddleException(
            ErrorId.UNKNOWN_FILE_TYPE,
            "the extension chooses the format, and for " + content + " it is one of " + choices));
  }

  boolean isMesh() {
    return this == GLB;
  }

  boolean isPicture() {
    return this == PNG || this == JPEG || this == EXR;
  }

  BufferData readBuffer(Path file, BufferLayout layout) throws IOException {
    return switch (this) {
      case JSON -> JsonInput.readBuffer(file, layout);
      case CSV -> CsvInput.readBuffer(file, layout);
      case NPY -> NpyInput.readBuffer(file, layout);
      case BIN -> RawInput.readBuffer(file, layout);
      case PNG, JPEG, EXR, GLB -> throw new IllegalStateException(this + " holds no buffer");
    };
  }

  TextureData readTexture(Path file, TextureTarget target) throws IOException {
    return switch (this) {
      case JSON -> RasterPacker.pack(JsonInput.readTexture(file, target), target);
      case CSV -> RasterPacker.pack(CsvInput.readTexture(file, target), target);
      case NPY -> RasterPacker.pack(NpyInput.readTexture(file, target), target);
      case BIN -> RawInput.readTexture(file, target);
      case PNG, JPEG -> RasterPacker.pack(PixelInput.readTexture(file, target), target);
      case EXR -> RasterPacker.pack(ExrInput.readTexture(file, target), target);
      case GLB -> throw new IllegalStateException(this + " holds no texture");
    };
  }

  void write(BufferData data, OutputStream out, Consumer<String> losses) throws IOException {
    switch (this) {
      case JSON -> JsonOutput.writeBuffer(data, out);
      case CSV -> CsvOutput.writeBuffer(data, out);
      case NPY -> NpyOutput.writeBuffer(data, out);
      case BIN -> HostMemory.write(data.bytes(), out);
      case PNG, JPEG, EXR, GLB -> throw new IllegalStateException(this + " holds no buffer");
    }
    if (data.layout().hasFields() && (this == CSV || this == NPY)) {
      losses.accept(
          "this format holds only the array, not %s; .json and .bin keep all"
              .formatted(Names.list(data.layout().fields().memberNames())));
    }
  }

  void write(TextureData data, OutputStream out, Consumer<String> losses) throws IOException {
    switch (this) {
      case JSON -> JsonOutput.writeTexture(data, out);
      case CSV -> CsvOutput.writeTexture(data, out);
      case NPY -> NpyOutput.writeTexture(data, out);
      case BIN -> HostMemory.write(data.bytes(), out);
      case PNG -> PixelOutput.writePng(data, out, losses);
      case JPEG -> PixelOutput.writeJpeg(data, out, losses);
      case EXR -> ExrOutput.writeTexture(data, out, losses);
      case GLB -> throw new IllegalStateException(this + " holds no texture");
    }
  }
}
