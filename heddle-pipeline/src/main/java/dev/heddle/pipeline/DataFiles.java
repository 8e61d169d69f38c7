package dev.heddle.pipeline;

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.Kernel;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.internal.BufferImpl;
import dev.heddle.internal.KernelImpl;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import dev.heddle.pipeline.internal.files.DataFile;
import dev.heddle.pipeline.internal.files.OutputFiles;
import dev.heddle.pipeline.internal.mesh.MeshData;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Makes buffers and textures from data files, and saves them. The extension chooses the format:
 * {@code .json}, {@code .csv}, {@code .npy} or {@code .bin}, and for textures also {@code .png},
 * {@code .jpg} or {@code .exr}. Row 0 of a picture is y = 0, and colour is never converted.
 *
 * <pre>{@code
 * Buffer<?> boids = DataFiles.loadBuffer(step, "boids", Path.of("flock.csv"));
 * step.bind("boids", boids).dispatchThreads(boids.length());
 * DataFiles.save(boids, Path.of("out/flock.npy"));
 * }</pre>
 */
public final class DataFiles {
  private DataFiles() {}

  /** Makes a buffer from a file, packed as the named binding is. It is not bound yet. */
  public static Buffer<?> loadBuffer(Kernel kernel, String binding, Path file) {
    if (!(declared(kernel, binding) instanceof ResourceType.Storage storage)) {
      throw isNot("buffer", kernel, binding);
    }
    BufferData data = DataFile.ofBuffer(file).readBuffer(storage.layout());
    return data.upload(kernel, binding, data.length());
  }

  /**
   * Makes a texture from a file. It has the shape and format that the named binding declares, or
   * where that declares no format, one that fits the file. It is not bound yet.
   */
  public static Texture loadTexture(Kernel kernel, String binding, Path file) {
    if (!(declared(kernel, binding) instanceof ResourceType.Image image)) {
      throw isNot("texture", kernel, binding);
    }
    TextureData data = DataFile.ofTexture(file, false).readTexture(TextureTarget.of(image));
    Texture texture = ((KernelImpl) kernel).newTexture(binding, data.spec().withMips(1));
    data.writeTo(texture);
    return texture;
  }

  /** Makes a 2D texture of the file's size, in a format that fits it and reads as floats. */
  public static Texture loadTexture(Gpu gpu, Path file) {
    TextureData data =
        DataFile.ofTexture(file, false)
            .readTexture(new TextureTarget(TextureSpec.Shape.D2, Scalar.FLOAT, null, null));
    Texture texture = gpu.newTexture(data.spec().withMips(1));
    data.writeTo(texture);
    return texture;
  }

  /** Makes a texture of a given size and format from a file, and fills any further mip levels. */
  public static Texture loadTexture(Gpu gpu, TextureSpec spec, Path file) {
    TextureData data = DataFile.ofTexture(file, false).readTexture(TextureTarget.of(spec));
    Texture texture = gpu.newTexture(data.spec().withMips(spec.mipLevels()));
    data.writeTo(texture);
    return texture;
  }

  /**
   * Waits, and saves a buffer. The file appears whole or not at all.
   *
   * @return a warning if the format cannot hold all of the data
   */
  public static Optional<Diagnostic> save(Buffer<?> buffer, Path file) {
    DataFile target = DataFile.ofBuffer(file);
    BufferData data = download(buffer);
    return commit(outputs -> target.write(data, outputs));
  }

  /**
   * Waits, and saves the first level of a texture. The file appears whole or not at all.
   *
   * @return a warning if the format cannot hold all of the data
   */
  public static Optional<Diagnostic> save(Texture texture, Path file) {
    DataFile target = DataFile.ofTexture(file, false);
    return commit(outputs -> target.write(TextureData.download(texture), outputs));
  }

  /**
   * Waits, and saves triangles as a {@code .glb} file, which appears whole or not at all.
   *
   * @param vertices vectors of three floats, or structs with such a {@code position}
   * @param count how many of the indices are in use, three for each triangle
   * @return a warning if the format cannot hold all of the data
   */
  public static Optional<Diagnostic> saveMesh(
      Buffer<?> vertices, Buffer<?> indices, long count, Path file) {
    DataFile target = DataFile.ofMesh(file);
    MeshData whole = MeshData.of(List.of(download(vertices), download(indices)));
    MeshData mesh = new MeshData(whole.vertices(), whole.indices(), count);
    return commit(outputs -> target.write(mesh, outputs));
  }

  private static BufferData download(Buffer<?> buffer) {
    return BufferData.download(buffer, ((BufferImpl<?>) buffer).layout());
  }

  private static Optional<Diagnostic> commit(Function<OutputFiles, Optional<Diagnostic>> writing) {
    try (OutputFiles outputs = new OutputFiles()) {
      Optional<Diagnostic> warning = writing.apply(outputs);
      outputs.commit();
      return warning;
    }
  }

  private static ResourceType declared(Kernel kernel, String binding) {
    return ((KernelImpl) kernel).reflection().binding(binding).type();
  }

  private static HeddleException isNot(String kind, Kernel kernel, String binding) {
    return new HeddleException(
        ErrorId.WRONG_TYPE,
        "in kernel '%s', '%s' is %s, not a %s"
            .formatted(kernel.name(), binding, declared(kernel, binding).withArticle(), kind));
  }
}
