package dev.heddle.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each heddle command of the manual, with few frames and at a small size. */
class GuideCommandsTest extends CommandTest {
  static Stream<String> commands() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path page : Manual.pages()) {
      for (String block : Manual.blocks(page, "sh")) {
        block.replaceAll("\\\\\n\\s*", "").lines().forEach(lines::add);
      }
      for (String block : Manual.blocks(page, "")) {
        block
            .lines()
            .filter(line -> line.startsWith("$ "))
            .forEach(line -> lines.add(line.substring(2)));
      }
    }
    return lines.stream()
        .map(line -> line.replaceFirst(" +#.*", "").strip())
        .filter(line -> line.matches("(\\./)?heddle .*"))
        .map(line -> line.replaceFirst("\\S+ ", ""))
        .distinct();
  }

  /** A later option overrides an earlier one, so the command's own names are still checked. */
  private static String small(String command) {
    String small = command.replaceAll("--frames \\d+", "--frames 2").replace("1280x720", "96x54");
    String example = command.replaceFirst(".*/(\\w+)\\.heddle\\.yaml.*", "$1");
    if (example.equals("ripples")) {
      return small + " --new height=60x35";
    } else if (example.equals("galaxy")) {
      return small + " --new light=96x54 --new glow=300 --new dust=500 --new stars=2000";
    }
    return GalleryTest.SMALL.containsKey(example) ? small + GalleryTest.small(example) : small;
  }

  @ParameterizedTest
  @MethodSource("commands")
  void itSucceedsAndWritesWhatItNames(String command) throws Exception {
    Manual.copyExamples(folder);
    String line = small(command).replaceAll("(?<=[ =])(examples|out/)", "~/$1");
    if (line.startsWith("studio")) {
      // It serves until it is interrupted, which it notices once it has printed its address.
      assertThat(untilItPrints(line + " --no-open")).startsWith("http://127.0.0.1:");
      return;
    }
    Assumptions.assumeTrue(
        !line.contains("--verify")
            || System.getenv("GODOT") != null
            || "true".equals(System.getenv("CI")));

    Result result =
        heddle(line + (line.startsWith("tune") ? " --size 64 --tuning ~/tuning.json" : ""));

    result.ok();
    assertThat(result.out() + result.err()).doesNotContain("unset-constant");
    Pattern.compile("~/(out/\\S+)")
        .matcher(line)
        .results()
        .forEach(output -> assertThat(folder.resolve(output.group(1).formatted(1))).exists());
  }

  private String untilItPrints(String line) {
    Thread command = Thread.currentThread();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            command.interrupt();
          }
        };
    try {
      return heddle(line, out).ok();
    } finally {
      Thread.interrupted();
    }
  }
}
