package dev.heddle.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the archive where a user might unpack it. The shell names the folder, in any locale. */
class ArchiveIT {
  private static final String VERSION = System.getProperty("heddle.version");

  @TempDir static Path folder;

  private static String shell(String script) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("script.sh"),
            "set -e; mkdir -p home '我的 shaders'; export HOME=$PWD/home; cd '我的 shaders'\n"
                + script);
    Path log = folder.resolve("log.txt");
    ProcessBuilder builder = new ProcessBuilder("bash", file.toString()).directory(folder.toFile());
    builder.environment().keySet().removeAll(Set.of("HEDDLE_CACHE", "XDG_CACHE_HOME"));
    builder
        .environment()
        .put(
            "ARCHIVE", Path.of("target/heddle-" + VERSION + ".tar.gz").toAbsolutePath().toString());
    int status = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    assertThat(status).as(Files.readString(log)).isZero();
    return Files.readString(log);
  }

  @BeforeAll
  static void unpack() throws Exception {
    shell("tar -xzf \"$ARCHIVE\" --strip-components 1");
  }

  @AfterAll
  static void remove() throws Exception {
    shell("cd ..; rm -rf '我的 shaders'");
  }

  @Test
  void theReadmesFirstCommandWritesItsPicture() throws Exception {
    String command =
        Files.readAllLines(Path.of("../README.md")).stream()
            .filter(line -> line.startsWith("./heddle "))
            .findFirst()
            .orElseThrow();
    shell(command.replace("./heddle", "bin/heddle") + "\ncp out/silk.png ..");

    BufferedImage picture = ImageIO.read(folder.resolve("silk.png").toFile());
    assertThat(List.of(picture.getWidth(), picture.getHeight())).containsExactly(1280, 720);
    assertThat(IntStream.of(picture.getRGB(0, 360, 1280, 1, null, 0, 1280)).distinct().count())
        .isGreaterThan(100);
  }

  @Test
  void aLoopThatIsTooLongForTheSystemsLavapipeRunsOnTheNewerOne() throws Exception {
    assumeTrue(System.getenv("NEWER_LAVAPIPE") != null, "scripts/test has found no newer lavapipe");
    String script =
        """
        cat > count.comp <<'GLSL'
        #version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) buffer Sums { uint sums[]; };
        void main() { uint s = 0; for (uint i = sums[0]; i < 90000; i++) s += i % 3; sums[0] = s; }
        GLSL
        # The drivers that the tests have unpacked already.
        mkdir -p ~/.cache/heddle && ln -sfn "${NEWER_LAVAPIPE%/backport-*}" ~/.cache/heddle/vulkan
        unset VK_DRIVER_FILES VK_ICD_FILENAMES
        bin/heddle run count.comp --new sums=1 --out sums=- 2>/dev/null
        """;

    assertThat(shell(script)).isEqualToIgnoringWhitespace("[90000]");
  }

  @Test
  void itTellsItsVersionThroughALinkAndCompletesCommands() throws Exception {
    assertThat(shell("ln -sf \"$PWD/bin/heddle\" ~/heddle; cd /; ~/heddle --version"))
        .isEqualTo("heddle " + VERSION + "\n");
    assertThat(
            shell(
                """
                bin/heddle completion > completion.sh
                set +e; source completion.sh
                COMP_LINE='heddle run --deb' COMP_WORDS=(heddle run --deb) COMP_CWORD=2
                _complete_heddle 2>/dev/null; echo "${COMPREPLY[*]}"
                """))
        .isEqualTo("--debug\n");
  }

  @Test
  void itHoldsAWindowsLauncherAndJarsWithModuleNames() throws Exception {
    assertThat(shell("cp lib/heddle-runtime-*.jar ../runtime.jar; cat bin/heddle.bat"))
        .contains("dev.heddle.cli.internal.Main %*\r\n");

    assertThat(ModuleFinder.of(folder.resolve("runtime.jar")).find("dev.heddle")).isPresent();
  }
}
