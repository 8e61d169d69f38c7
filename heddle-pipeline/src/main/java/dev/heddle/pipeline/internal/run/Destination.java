package dev.heddle.pipeline.internal.run;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.files.DataFile;
import dev.heddle.pipeline.internal.files.OutputFiles;
import dev.heddle.pipeline.internal.mesh.MeshData;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where an output goes: to a file, to a file for each frame, or to standard output. */
public record Destination(Path path, boolean isBuffer, boolean flipY) {
  private static final Pattern FRAME = Pattern.compile("%(0[1-9])?d");
  private static final Pattern PADDED_WITH_SPACES = Pattern.compile("%[1-9]d");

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
    if (isMesh()) {
      return DataFile.ofMesh(named);
    }
    return isBuffer ? DataFile.ofBuffer(named) : DataFile.ofTexture(named, flipY);
  }
}
