package dev.heddle.pipeline;

import static java.util.Objects.requireNonNull;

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
import dev.heddle.pipeline.internal.data.Origin;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import dev.heddle.pipeline.internal.files.DataFile;
import dev.heddle.pipeline.internal.files.LoadedFiles;
import dev.heddle.pipeline.internal.files.OutputFiles;
import dev.heddle.pipeline.internal.mesh.MeshData;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes buffers and textures from data files, and saves them. The extension chooses the format:
 * {@code .json}, {@code .csv}, {@code .npy} or {@code .bin}, and for textures also {@code .png},
 * {@code .jpg} or {@code .exr}. Many more are only read: {@code .npz}, other pictures, and meshes.
 * A name after {@code #} chooses a part, as in {@code arrays.npz#mass}. Row 0 of a picture is y =
 * 0, and colour is never converted.
 *
 * <p>Saving over a file that this class has loaded keeps what loading skipped, such as the other
 * columns of a CSV file. Where it cannot, it throws and leaves the file alone.
 *
 * <pre>{@code
 * Buffer<?> boids = DataFiles.loadBuffer(step, "boids", Path.of("flock.csv"));
 * step.bind("boids", boids).dispatchThreads(boids.length());
 * DataFiles.save(boids, Path.of("out/flock.npy"));
 * }</pre>
 */
public final class DataFiles {
  /** The files that were loaded, by their real paths. Results often come in another resource. */
  private static final LoadedFiles LOADED = new LoadedFiles();

  /** The file that each texture started from. */
  private static final Map<Texture, Origin> STARTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private DataFiles() {}

  /** Makes a buffer from a file, packed as the named binding is. It is not bound yet. */
  public static Buffer<?> loadBuffer(Kernel kernel, String binding, Path file) {
    if (!(declared(kernel, binding) instanceof ResourceType.Storage storage)) {
      throw isNot("buffer", kernel, binding);
    }
    BufferData data = DataFile.ofBuffer(file).readBuffer(storage.layout());
    note(data.origin());
    return data.upload(kernel, binding, data.length());
  }

  /**
   * Makes a texture from a file. It has the shape and format that the named binding declares, or
   * where that declares no format, one that fits the file, with 32 bits for each channel if the
   * kernel can write it. It is not bound yet.
   */
  public static Texture loadTexture(Kernel kernel, String binding, Path file) {
    if (!(declared(kernel, binding) instanceof ResourceType.Image image)) {
      throw isNot("texture", kernel, binding);
    }
    TextureData data = DataFile.ofTexture(file, false).readTexture(TextureTarget.of(image));
    return fill(((KernelImpl) kernel).newTexture(binding, data.spec().withMips(1)), data);
  }

  /** Makes a 2D texture of the file's size, in a format that fits it and reads as floats. */
  public static Texture loadTexture(Gpu gpu, Path file) {
    TextureData data =
        DataFile.ofTexture(file, false)
            .readTexture(new TextureTarget(TextureSpec.Shape.D2, Scalar.FLOAT, null, null));
    return fill(gpu.newTexture(data.spec().withMips(1)), data);
  }

  /** Makes a texture of a given size and format from a file, and fills any further mip levels. */
  public static Texture loadTexture(Gpu gpu, TextureSpec spec, Path file) {
    TextureData data = DataFile.ofTexture(file, false).readTexture(TextureTarget.of(spec));
    return fill(gpu.newTexture(data.spec().withMips(spec.mipLevels())), data);
  }

  /**
   * Waits, and saves a buffer. The file appears whole or not at all.
   *
   * @return a warning if the format cannot hold all of the data
   */
  public static Optional<Diagnostic> save(Buffer<?> buffer, Path file) {
    DataFile target = output(DataFile.ofBuffer(file), null);
    BufferData data = download(buffer);
    Optional<Diagnostic> warning = commit(outputs -> target.write(data, outputs));
    // A file that now has other elements is no longer the one that was loaded.
    LOADED.keepIf(
        target.path(),
        origin ->
            origin instanceof Origin.OfBuffer read
                && read.hasPlacesFor(data.layout(), data.length()));
    return warning;
  }

  /**
   * Waits, and saves the first level of a texture. The file appears whole or not at all.
   *
   * @return a warning if the format cannot hold all of the data
   */
  public static Optional<Diagnostic> save(Texture texture, Path file) {
    DataFile target = output(DataFile.ofTexture(file, false), STARTS.get(texture));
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
    DataFile target = output(DataFile.ofMesh(file), null);
    MeshData whole = MeshData.of(List.of(download(vertices), download(indices)));
    MeshData mesh = new MeshData(whole.vertices(), whole.indices(), count);
    return commit(outputs -> target.write(mesh, outputs));
  }

  private static Texture fill(Texture texture, TextureData data) {
    data.writeTo(texture);
    STARTS.put(texture, note(data.origin()));
    return texture;
  }

  private static Origin note(@Nullable Origin origin) {
    LOADED.add(requireNonNull(origin));
    return origin;
  }

  private static DataFile output(DataFile file, @Nullable Origin own) {
    return file.asOutput(LOADED.find(file.path()).stream().toList(), own);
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
