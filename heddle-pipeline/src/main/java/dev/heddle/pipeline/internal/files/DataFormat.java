package dev.heddle.pipeline.internal.files;

import static java.util.stream.Collectors.joining;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.source.FileNames;
import dev.heddle.pipeline.internal.csv.CsvInput;
import dev.heddle.pipeline.internal.csv.CsvOutput;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Origin;
import dev.heddle.pipeline.internal.data.Raster;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import dev.heddle.pipeline.internal.json.JsonInput;
import dev.heddle.pipeline.internal.json.JsonOutput;
import dev.heddle.pipeline.internal.mesh.GltfInput;
import dev.heddle.pipeline.internal.mesh.MeshInput;
import dev.heddle.pipeline.internal.mesh.ObjInput;
import dev.heddle.pipeline.internal.npy.NpyInput;
import dev.heddle.pipeline.internal.npy.NpyOutput;
import dev.heddle.pipeline.internal.npy.NpzArchive;
import dev.heddle.pipeline.internal.picture.DdsInput;
import dev.heddle.pipeline.internal.picture.ExrInput;
import dev.heddle.pipeline.internal.picture.ExrOutput;
import dev.heddle.pipeline.internal.picture.ImageIoInput;
import dev.heddle.pipeline.internal.picture.KtxInput;
import dev.heddle.pipeline.internal.picture.PixelInput;
import dev.heddle.pipeline.internal.picture.PixelOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The formats of data files. Each is reached through a switch, not a table of method references, so
 * that a run loads the libraries of only the formats that it uses.
 */
enum DataFormat {
  JSON("json"),
  CSV("csv"),
  NPY("npy"),
  BIN("bin"),
  NPZ("npz"),
  PNG("png"),
  JPEG("jpg", "jpeg"),
  EXR("exr"),
  TGA("tga"),
  BMP("bmp"),
  HDR("hdr"),
  TIFF("tif", "tiff"),
  WEBP("webp"),
  DDS("dds"),
  KTX2("ktx2"),
  OBJ("obj"),
  GLTF("gltf"),
  GLB("glb");

  /** What a file is to hold. */
  enum Content {
    BUFFER("a buffer"),
    TEXTURE("a texture"),
    RESOURCE("a resource"),
    CONSTANTS("constants"),
    MESH("a mesh");

    private final String words;

    Content(String words) {
      this.words = words;
    }

    private boolean fits(DataFormat format) {
      return switch (this) {
        case BUFFER -> !format.isPicture();
        case TEXTURE -> !format.isMesh();
        case RESOURCE -> true;
        case CONSTANTS -> format == JSON || format == BIN;
        case MESH -> format == GLB;
      };
    }

    private boolean isWrittenAs(DataFormat format) {
      return fits(format)
          && (this == MESH || List.of(JSON, CSV, NPY, BIN, PNG, JPEG, EXR).contains(format));
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> extensions;

  DataFormat(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** Returns the format that a file's extension names, if it can hold some content. */
  static DataFormat of(Path file, Content content) {
    String extension = FileNames.extension(file.toString());
    for (DataFormat format : values()) {
      if (format.extensions.contains(extension) && content.fits(format)) {
        return format;
      }
    }
    throw unsuited(
        file, "the extension chooses the format, and for " + content.words, content::fits);
  }

  void checkIsWritten(Path file, Content content) {
    if (!content.isWrittenAs(this)) {
      String mesh = isMesh() ? "; a mesh is written as .glb, and for " : "; for ";
      throw unsuited(
          file,
          "Heddle only reads this format" + mesh + content.words + " that is written",
          content::isWrittenAs);
    }
  }

  private static HeddleException unsuited(Path file, String start, Predicate<DataFormat> allowed) {
    String choices =
        Stream.of(values())
            .filter(allowed)
            .map(format -> "." + format.extensions.get(0))
            .collect(joining(", "));
    return DataErrors.inFile(
        file, new HeddleException(ErrorId.UNKNOWN_FILE_TYPE, start + " it is one of " + choices));
  }

  boolean isMesh() {
    return this == OBJ || this == GLTF || this == GLB;
  }

  boolean isPicture() {
    return switch (this) {
      case PNG, JPEG, EXR, TGA, BMP, HDR, TIFF, WEBP, DDS, KTX2 -> true;
      case JSON, CSV, NPY, NPZ, BIN, OBJ, GLTF, GLB -> false;
    };
  }

  BufferData readBuffer(Path file, String part, BufferLayout layout) throws IOException {
    return switch (this) {
      case JSON -> JsonInput.readBuffer(file, layout);
      case CSV -> CsvInput.readBuffer(file, layout);
      case NPY -> NpyInput.readBuffer(HostMemory.read(file), layout);
      case NPZ -> NpyInput.readBuffer(NpzArchive.array(file, part), layout);
      case BIN -> RawInput.readBuffer(file, layout);
      case OBJ -> MeshInput.readBuffer(ObjInput.read(file), part, layout);
      case GLTF, GLB -> MeshInput.readBuffer(GltfInput.read(file), part, layout);
      default -> throw new IllegalStateException(this + " holds no buffer");
    };
  }

  Raster readRaster(Path file, String part, TextureTarget target) throws IOException {
    return switch (this) {
      case JSON -> JsonInput.readTexture(file, target);
      case CSV -> CsvInput.readTexture(file, target);
      case NPY -> NpyInput.readTexture(HostMemory.read(file), target);
      case NPZ -> NpyInput.readTexture(NpzArchive.array(file, part), target);
      case PNG, JPEG -> PixelInput.readTexture(file, target);
      case TGA -> PixelInput.readTga(file, target);
      case BMP -> PixelInput.readBmp(file, target);
      case HDR -> ImageIoInput.readHdr(file, target);
      case EXR -> ExrInput.readTexture(file, part, target);
      case TIFF -> ImageIoInput.readTiff(file, target);
      case WEBP -> ImageIoInput.readWebp(file, target);
      case DDS -> DdsInput.readTexture(file, target);
      case KTX2 -> KtxInput.readTexture(file, target);
      case BIN, OBJ, GLTF, GLB -> throw new IllegalStateException(this + " holds no raster");
    };
  }

  void write(BufferData data, OutputStream out) throws IOException {
    switch (this) {
      case JSON -> JsonOutput.writeBuffer(data, out);
      case CSV -> CsvOutput.writeBuffer(data, out);
      case NPY -> NpyOutput.writeBuffer(data, out);
      case BIN -> HostMemory.write(data.bytes(), out);
      default -> throw new IllegalStateException("no buffer is written as " + this);
    }
  }

  void write(
      TextureData data, Origin.@Nullable OfTexture own, OutputStream out, Consumer<String> losses)
      throws IOException {
    boolean startedAsBytes = own != null && own.sample() == Scalar.UINT8;
    switch (this) {
      case JSON -> JsonOutput.writeTexture(data, out);
      case CSV -> CsvOutput.writeTexture(data, out);
      case NPY -> NpyOutput.writeTexture(data, out);
      case BIN -> HostMemory.write(data.bytes(), out);
      case PNG -> PixelOutput.writePng(data, startedAsBytes, out, losses);
      case JPEG -> PixelOutput.writeJpeg(data, out, losses);
      case EXR -> ExrOutput.writeTexture(data, out, losses);
      default -> throw new IllegalStateException("no texture is written as " + this);
    }
  }
}
