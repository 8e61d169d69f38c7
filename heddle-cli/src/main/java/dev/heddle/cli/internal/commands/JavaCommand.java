package dev.heddle.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.cli.internal.terminal.Terminal;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.export.internal.bindings.JavaExport;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code heddle export java}. */
@Command(
    description = "Write a typed Java class for each shader, with its SPIR-V. Needs no GPU.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "",
      "Example:",
      "  heddle export java src/main/shaders --package com.example.shaders --to src/main/java"
    })
final class JavaCommand implements Action {
  @Parameters(paramLabel = "PATH", description = "A shader, or a folder of them.")
  private Path path = Path.of("");

  @Option(
      names = "--package",
      required = true,
      paramLabel = "NAME",
      description = "The package of the classes.")
  private String packageName = "";

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIR",
      description = "The root of the Java files.")
  private Path sources = Path.of("");

  @Option(
      names = "--resources",
      paramLabel = "DIR",
      description =
          "The root of the packed SPIR-V. Default: 'resources' beside a --to that is named 'java', and else --to.")
  private @Nullable Path resources;

  @Option(names = "--debug", description = "Also pack the lines and the source, for debug mode.")
  private boolean keepsLines;

  @Mixin private CompilerOptions compiler = new CompilerOptions();
  @Mixin HelpOption help = new HelpOption();

  @Override
  public int run(Terminal terminal) {
    Path beside = sources.endsWith("java") ? sources.resolveSibling("resources") : sources;
    JavaExport export =
        new JavaExport(
            packageName,
            sources,
            requireNonNullElse(resources, beside),
            compiler.toOptions(),
            keepsLines);
    List<JavaExport.Job> jobs = export.jobs(path);
    if (jobs.isEmpty()) {
      throw new HeddleException(ErrorId.NO_KERNEL, path + " holds no shader");
    }
    int status = 0;
    for (JavaExport.Job job : jobs) {
      try {
        export.write(job, terminal::report);
        terminal.print(job.java() + "\n" + job.packed() + "\n");
      } catch (HeddleException e) {
        e.diagnostics().forEach(terminal::report);
        status = 1;
      }
    }
    return status;
  }
}
