package dev.heddle.cli.internal.commands;

import dev.heddle.cli.internal.terminal.Terminal;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code heddle completion}. */
@Command(
    description = "Print a script that completes commands and options in bash and zsh.",
    footer = {"", "Example:", "  source <(heddle completion)"})
final class CompletionCommand implements Action {
  private final Supplier<CommandLine> all;

  @Mixin HelpOption help = new HelpOption();

  CompletionCommand(Supplier<CommandLine> all) {
    this.all = all;
  }

  @Override
  public int run(Terminal terminal) {
    terminal.print(AutoComplete.bash("heddle", all.get()));
    return 0;
  }
}
