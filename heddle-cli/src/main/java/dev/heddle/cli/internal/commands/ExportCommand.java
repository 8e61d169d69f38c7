package dev.heddle.cli.internal.commands;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Chooses the target of an export. */
@Command(
    description = "Write shaders and pipelines as files of a Godot or a Java project.",
    synopsisSubcommandLabel = "TARGET",
    commandListHeading = "Targets:%n")
final class ExportCommand {
  @Mixin HelpOption help = new HelpOption();
}
