package dev.heddle.cli.internal.commands;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Chooses the target of an export. */
@Command(
    description = "Write shaders and pipelines as files for an engine.",
    synopsisSubcommandLabel = "TARGET",
    commandListHeading = "Targets:%n")
final class ExportCommand {
  @Mixin HelpOption help = new HelpOption();
}
