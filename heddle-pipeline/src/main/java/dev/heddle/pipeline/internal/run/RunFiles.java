package dev.heddle.pipeline.internal.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files of a command that its {@link RunRequest} does not name.
 *
 * @param libraries the jars that hold library passes
 */
public record RunFiles(Optional<Path> trace, List<Path> libraries) {}
