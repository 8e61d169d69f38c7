package dev.heddle.export.internal.verify;

import dev.heddle.compiler.ShaderSource;
import dev.heddle.compiler.internal.source.FileNames;
import dev.heddle.compiler.internal.source.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Tries whether Godot's device cuts long loops short, as the lavapipe of Mesa 22.3 does with no
 * error. Heddle works around that in its own runs, so such a loop shows as a mismatch.
 */
final class LoopLimit {
  private static final String STEM = "loop_limit.";

  private LoopLimit() {}

  /** Returns the turns that a thread is allowed, if few. The project must have been imported. */
  static Optional<Integer> of(Godot godot, Path project) {
    try {
      return TemporaryFolder.during(
          folder -> {
            for (String file : List.of(STEM + "gd", STEM + "glsl")) {
              Origin resource = (Origin) ShaderSource.resource(LoopLimit.class, file);
              Files.write(folder.resolve(file), resource.bytes());
            }
            godot.run(project, "--script", folder.resolve(STEM + "gd").toString());
            Path answer = folder.resolve(STEM + "txt");
            return Files.exists(answer)
                ? Optional.of(Integer.valueOf(Files.readString(answer)))
                : Optional.empty();
          });
    } catch (IOException e) {
      throw FileNames.cannot("write", "a temporary folder", e);
    }
  }
}
