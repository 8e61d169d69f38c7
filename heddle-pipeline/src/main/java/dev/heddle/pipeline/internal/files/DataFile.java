package dev.heddle.pipeline.internal.files;

import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.model.Constant;
import dev.heddle.compiler.internal.source.FileNames;
import dev.heddle.compiler.internal.source.ReadFiles;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.ConstantData;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import dev.heddle.pipeline.internal.json.JsonInput;
import dev.heddle.pipeline.internal.mesh.GlbOutput;
import dev.heddle.pipeline.internal.mesh.MeshData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A data file whose extension suits what it is to hold. Its errors carry its name. */
public final class DataFile {
  private interface Reading<T> {
    T read() throws IOException;
  }

  private interface Writing {
    void write(OutputStream out, Consumer<String> losses) throws IOException;
  }

  private final Path path;
  private final DataFormat format;
  private final boolean flipY;

  private DataFile(Path path, DataFormat format, boolean flipY) {
    this.path = path;
    this.format = format;
    this.flipY = flipY && format.isPicture();
  }

  /** Returns a file for a buffer. */
  public static DataFile ofBuffer(Path path) {
    return new DataFile(
        path, DataFormat.of(path, "a buffer", f -> !f.isPicture() && !f.isMesh()), false);
  }

  /**
   * Returns a file for a texture.
   *
   * @param flipY whether a picture's bottom row is y = 0
   */
  public static DataFile ofTexture(Path path, boolean flipY) {
    return new DataFile(path, DataFormat.of(path, "a texture", f -> !f.isMesh()), flipY);
  }

  /** Returns a file for a mesh. */
  public static DataFile ofMesh(Path path) {
    return new DataFile(path, DataFormat.of(path, "a mesh", DataFormat::isMesh), false);
  }

  /** Tells whether an extension is that of a mesh. */
  public static boolean isMesh(Path path) {
    return FileNames.extension(path.toString()).equals("glb");
  }

  /** Returns a file for constants. */
  public static DataFile ofConstants(Path path) {
    return new DataFile(
        path,
        DataFormat.of(path, "constants", f -> f == DataFormat.JSON || f == DataFormat.BIN),
        false);
  }

  /** Tells whether an extension is that of a picture, which only a texture can have. */
  public static boolean isPicture(Path path) {
    return DataFormat.of(path, "a resource", f -> !f.isMesh()).isPicture();
  }

  public Path path() {
    return path;
  }

  /** Reads a buffer, which must have as many elements as a block of fixed size declares. */
  public BufferData readBuffer(BufferLayout layout) {
    return read(
        () -> {
          BufferData data = format.readBuffer(path, layout);
          int held = (data.bytes().limit() - layout.offset()) / layout.stride();
          if (layout.fixedLength() > 0 && held != layout.fixedLength()) {
            throw new HeddleException(
                ErrorId.LAYOUT_MISMATCH,
                "the file has %s, but the shader declares exactly %d"
                    .formatted(DataErrors.count(held, "element"), layout.fixedLength()));
          }
          if (held == 0 && !layout.hasFields()) {
            throw new HeddleException(ErrorId.INVALID_DATA, "the file holds no elements");
          }
          return data;
        });
  }

  /** Reads a texture. */
  public TextureData readTexture(TextureTarget target) {
    TextureData data = read(() -> format.readTexture(path, target));
    return flipY ? data.flipped() : data;
  }

  /** Reads a constant, or some members of a block. */
  public List<ConstantData> readConstants(Constant constant) {
    return read(
        () ->
            format == DataFormat.BIN
                ? List.of(RawInput.readConstant(path, constant))
                : JsonInput.readConstants(path, constant));
  }

  /** Writes a buffer among some outputs, and returns a warning if the format loses anything. */
  public Optional<Diagnostic> write(BufferData data, OutputFiles outputs) {
    return write(outputs, (out, losses) -> format.write(data, out, losses));
  }

  /** Writes a texture among some outputs, and returns a warning if the format loses anything. */
  public Optional<Diagnostic> write(TextureData data, OutputFiles outputs) {
    return write(outputs, (out, losses) -> write(data, out, losses));
  }

  /** Writes a mesh among some outputs, and returns a warning if the format loses anything. */
  public Optional<Diagnostic> write(MeshData data, OutputFiles outputs) {
    return write(outputs, (out, losses) -> GlbOutput.write(data, out, losses));
  }

  /** Writes this file's format to a stream, and tells what the format cannot hold. */
  public void write(BufferData data, OutputStream out, Consumer<String> losses) throws IOException {
    format.write(data, out, losses);
  }

  /** Writes this file's format to a stream, and tells what the format cannot hold. */
  public void write(TextureData data, OutputStream out, Consumer<String> losses)
      throws IOException {
    format.write(flipY ? data.flipped() : data, out, losses);
  }

  private Optional<Diagnostic> write(OutputFiles outputs, Writing writing) {
    List<String> losses = new ArrayList<>();
    try (OutputStream out = outputs.open(path)) {
      writing.write(out, losses::add);
    } catch (IOException e) {
      throw FileNames.cannot("write", path.toString(), e);
    } catch (HeddleException e) {
      throw DataErrors.inFile(path, e);
    }
    Diagnostic warning = Diagnostic.warning(ErrorId.LOSSY_OUTPUT, String.join("; ", losses));
    return losses.isEmpty()
        ? Optional.empty()
        : Optional.of(warning.at(path.toString(), 0, 0, null));
  }

  private <T> T read(Reading<T> reading) {
    ReadFiles.note(path);
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile()) {
        throw new IOException(file.isDirectory() ? "it is a folder" : "it is not a plain file");
      }
      HostMemory.checkSize(file.size());
      return reading.read();
    } catch (IOException e) {
      throw FileNames.cannot("read", path.toString(), e);
    } catch (HeddleException e) {
      throw DataErrors.inFile(path, e);
    }
  }
}
