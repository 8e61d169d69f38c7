package dev.heddle.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The launchers and scripts keep to the bash 3.2 and the tools of macOS. No later bash has a mode
 * that refuses what 3.2 lacks, so the test looks for those things itself.
 */
class MacOsShellTest {
  /** Something that macOS lacks, and a line that uses it. */
  private record Lack(String pattern, String example) {
    boolean isIn(String line) {
      return !line.strip().startsWith("#") && Pattern.compile(pattern).matcher(line).find();
    }
  }

  private static final List<Lack> LACKS =
      List.of(
          new Lack("[@+?*!]\\([^ )]", "[[ $a == @(b|c) ]]"),
          new Lack("\\b(declare|local|typeset) +-\\w*[Aglnu]", "local -A table"),
          new Lack("\\b(declare|local|typeset) .*=\\([^)]*\\{[^}]*,", "local files=(a.{b,c})"),
          new Lack("\\b(mapfile|readarray|coproc|globstar|lastpipe)\\b", "mapfile -t lines"),
          new Lack("\\b(BASHPID|EPOCHSECONDS|EPOCHREALTIME)\\b", "echo $BASHPID"),
          new Lack("\\$\\{\\w+(\\[[^]]*])?([,^]|@\\w)", "echo ${name,,}"),
          new Lack("\\$\\{\\w+\\[-\\d", "echo ${words[-1]}"),
          new Lack("\\|&|&>>|;&", "make |& tee log"),
          new Lack("\\[\\[ +(! +)?-v ", "[[ -v name ]]"),
          new Lack("\\{\\w+}[<>]", "exec {log}>file"),
          new Lack("\\bwait +-n", "wait -n"),
          new Lack("\\b(flock|nproc|realpath|sha\\d+sum|tac|timeout) ", "flock 9"),
          new Lack("\\b(stat +-c|date +-d|grep +-\\w*P)|-printf\\b", "stat -c %Y file"));

  @Test
  void eachPatternFindsItsExample() {
    assertThat(LACKS).allMatch(lack -> lack.isIn(lack.example));
  }

  @Test
  void noScriptUsesWhatMacOsLacks() throws IOException {
    try (Stream<Path> scripts = Files.list(Path.of("../scripts"))) {
      Stream<Path> launchers = Stream.of(Path.of("../heddle"), Path.of("src/bin/heddle"));
      for (Path file : Stream.concat(launchers, scripts.filter(Files::isRegularFile)).toList()) {
        assertThat(Files.readAllLines(file))
            .as(file.toString())
            .noneMatch(line -> LACKS.stream().anyMatch(lack -> lack.isIn(line)));
      }
    }
  }
}
