package dev.heddle.pipeline.internal.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.compiler.internal.model.ResourceType.Counter.Role;
import dev.heddle.pipeline.internal.assembly.Assembly;
import dev.heddle.pipeline.internal.assembly.Declared;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.Origin;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.document.References;
import dev.heddle.pipeline.internal.files.DataFile;
import dev.heddle.pipeline.internal.files.OutputFiles;
import dev.heddle.pipeline.internal.mesh.MeshData;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where an output goes: to a file, to a file for each frame, or to standard output.
 *
 * @param inputs the files that the run has read, of which this may replace one
 * @param own the file that this output's resource started from
 */
public record Destination(
    Path path, boolean isBuffer, boolean flipY, List<Origin> inputs, @Nullable Origin own) {
  private static final Pattern FRAME = Pattern.compile("%(0[1-9])?d");
  private static final Pattern PADDED_WITH_SPACES = Pattern.compile("%[1-9]d");

  public Destination(Path path, boolean isBuffer, boolean flipY) {
    this(path, isBuffer, flipY, List.of(), null);
  }

  /** Refuses destinations that could not be written, so that no work is done in vain. */
  @SuppressWarnings("OrphanedFormatString") // The message shows a pattern.
  static void check(List<Destination> all) {
    for (Destination each : all) {
      if (PADDED_WITH_SPACES.matcher(each.path.toString()).find()) {
        throw DataErrors.inFile(
            each.path,
            new HeddleException(
                ErrorId.FILE_ACCESS, "write the frame's number as %d, or with zeros as in %04d"));
      }
    }
    OutputFiles.check(
        all.stream().filter(each -> !each.isPrinted()).map(each -> each.file(0).path()).toList());
  }

  /**
   * Returns the resources that an output names: one, or for a mesh, several with commas between.
   */
  public static List<String> names(RunRequest.Named<Path> output) {
    if (output.name().contains(",")) {
      DataFile.ofMesh(output.value());
    }
    return Stream.of(output.name().split(",", -1)).map(String::strip).toList();
  }

  /**
   * Returns this for a resource of a shader's run, once all inputs are read. It refuses to replace
   * one of them if that would lose anything.
   *
   * @param view the declaration by which the resource is written out
   */
  Destination after(List<Resource> resources, Binding source, Binding view) {
    Resource written =
        resources.stream().filter(each -> each.binding().equals(source)).findFirst().orElseThrow();
    Destination aware = after(inputsOf(resources), origin(written));
    if (written instanceof Resource.OfBuffer buffer) {
      aware.checkReplacing(
          ((ResourceType.Storage) view.type()).layout(),
          buffer.length(),
          ResourceDraft.counterRole(source).orElse(Role.PLAIN));
    } else if (written instanceof Resource.OfTexture texture) {
      aware.checkReplacing(texture.spec());
    }
    return aware;
  }

  /** Does as the method above, for a resource of a pipeline. */
  Destination after(Assembly pipeline, String name, Readout written) {
    Declared declared = pipeline.declared().get(References.parse(pipeline.file(), name).resource());
    Destination aware = after(inputsOf(pipeline), origin(requireNonNull(declared)));
    if (written instanceof Readout.OfBuffer buffer) {
      aware.checkReplacing(buffer.layout(), buffer.buffer().length(), buffer.role());
    } else if (written instanceof Readout.OfTexture texture) {
      aware.checkReplacing(texture.texture().spec());
    }
    return aware;
  }

  /** Returns the files that the resources of a shader's run were read from. */
  public static List<Origin> inputsOf(List<Resource> resources) {
    return resources.stream().flatMap(resource -> origin(resource).stream()).toList();
  }

  /** Returns the files that the resources of a pipeline were read from. */
  public static List<Origin> inputsOf(Assembly pipeline) {
    return pipeline.declared().values().stream().flatMap(each -> origin(each).stream()).toList();
  }

  private Destination after(List<Origin> read, Optional<Origin> start) {
    return new Destination(path, isBuffer, flipY, read, start.orElse(null));
  }

  /** How many elements a counter will cover is not known before the run. */
  private void checkReplacing(BufferLayout layout, long length, Role role) {
    if (!isPrinted()) {
      file(0).checkReplacing(layout, role == Role.PLAIN ? length : -1);
    }
  }

  private void checkReplacing(TextureSpec spec) {
    if (!isPrinted()) {
      file(0).checkReplacing(spec);
    }
  }

  private static Optional<Origin> origin(Resource resource) {
    if (resource instanceof Resource.OfBuffer buffer) {
      return buffer.data().map(BufferData::origin);
    }
    return resource instanceof Resource.OfTexture texture
        ? texture.data().map(TextureData::origin)
        : Optional.empty();
  }

  private static Optional<Origin> origin(Declared resource) {
    return resource instanceof Declared.OfBuffer buffer
        ? buffer.data().map(BufferData::origin)
        : ((Declared.OfTexture) resource).data().map(TextureData::origin);
  }

  /** Refuses buffers that cannot make the mesh that this is. */
  void checkMesh(List<BufferLayout> parts) {
    try {
      MeshData.check(parts);
    } catch (HeddleException e) {
      throw DataErrors.inFile(path, e);
    }
  }

  boolean isMesh() {
    return isBuffer && DataFile.isMesh(path);
  }

  /** Returns what is written here, of the resources that {@link #names} gave. */
  Readout readout(List<Readout> parts) {
    return isMesh() ? new Readout.OfMesh(parts) : parts.get(0);
  }

  boolean isPrinted() {
    return path.equals(RunRequest.PRINT);
  }

  boolean isSequence() {
    return path.toString().indexOf('%') >= 0 && FRAME.matcher(path.toString()).find();
  }

  /** Returns the file of a frame, which is the same for all unless this is a sequence. */
  DataFile file(long frame) {
    Path named =
        isSequence()
            ? path.getFileSystem()
                .getPath(
                    FRAME
                        .matcher(path.toString())
                        .replaceAll(found -> String.format(Locale.ROOT, found.group(), frame)))
            : path;
    DataFile file =
        isMesh()
            ? DataFile.ofMesh(named)
            : isBuffer ? DataFile.ofBuffer(named) : DataFile.ofTexture(named, flipY);
    return file.asOutput(inputs, own);
  }
}
