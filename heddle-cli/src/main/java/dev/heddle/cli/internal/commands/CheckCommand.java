package dev.heddle.cli.internal.commands;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.heddle.cli.internal.terminal.Terminal;
import dev.heddle.compiler.internal.portability.Target;
import dev.heddle.pipeline.internal.report.CheckReport;
import dev.heddle.pipeline.internal.report.ProjectCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Compiles files and folders. */
@Command(
    description = "Compile shaders, plan pipeline files, and report their errors. Needs no GPU.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  Every compute shader of a Unity, Unreal or Godot project, in every variant",
      "    heddle check my-game/",
      "  One file as an editor or CI would ask",
      "    heddle check blur.glsl --define RADIUS=4 --include shaders/lib --json"
    })
final class CheckCommand implements Action {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Shaders, pipeline files, or folders to search.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--json", description = "Print the result and all diagnostics as JSON.")
  private boolean json;

  @Option(
      names = "--target",
      paramLabel = "PLATFORM",
      split = ",",
      description =
          "Warn where a kernel asks for more than godot, d3d12, metal or mobile promises.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--github",
      description = "Print the diagnostics as annotations for GitHub Actions.")
  private boolean annotates;

  @Spec private @Nullable CommandSpec spec;

  @Mixin private CompilerOptions compiler = new CompilerOptions();
  @Mixin private LibraryOptions libraries = new LibraryOptions();

  @Mixin HelpOption help = new HelpOption();

  @Override
  public int run(Terminal terminal) {
    OptionSyntax syntax = new OptionSyntax(requireNonNull(spec).commandLine());
    if (json) {
      syntax.refuse("does not go with --json", "--github");
    }
    CheckReport report =
        ProjectCheck.check(
            paths,
            compiler.toOptions(),
            libraries.loader(),
            targets.stream().map(name -> target(syntax, name)).toList());
    if (annotates) {
      terminal.print(report.annotations());
    } else if (!json) {
      report.diagnostics().forEach(terminal::report);
    }
    terminal.print(json ? report.json() : report.text());
    return report.ok() ? 0 : 1;
  }

  private static Target target(OptionSyntax syntax, String name) {
    return Target.ALL.stream()
        .filter(target -> target.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                syntax.error(
                    "--target takes "
                        + Target.ALL.stream().map(Target::name).collect(joining(", "))
                        + "; not '"
                        + name
                        + "'"));
  }
}
