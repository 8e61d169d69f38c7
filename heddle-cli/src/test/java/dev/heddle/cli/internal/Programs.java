package dev.heddle.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Gpu;
import dev.heddle.GpuOptions;
import dev.heddle.compiler.Diagnostic;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Compiles and runs Java that a test has written. */
final class Programs {
  private Programs() {}

  /** Compiles the files under a folder in place, and returns what the compiler said. */
  static String compile(Path folder, String... options) throws Exception {
    List<String> args =
        new ArrayList<>(
            List.of("-proc:none", "-encoding", "UTF-8", "-cp", CommandTest.classPath()));
    args.addAll(List.of(options));
    try (Stream<Path> files = Files.walk(folder)) {
      files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(args::add);
    }
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said);
    java.util.spi.ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(out, out, args.toArray(String[]::new));
    return said.toString();
  }

  /** Calls {@code public static void run(Gpu)} of a compiled class, which must give no warning. */
  static void run(Path folder, String className, GpuOptions options) throws Throwable {
    List<Diagnostic> warnings = new CopyOnWriteArrayList<>();
    try (URLClassLoader loader =
            new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, Programs.class.getClassLoader());
        Gpu gpu = Gpu.open(options.warnings(warnings::add))) {
      loader.loadClass(className).getMethod("run", Gpu.class).invoke(null, gpu);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
    assertThat(warnings).isEmpty();
  }
}
