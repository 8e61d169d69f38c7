package dev.heddle.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.benchmarks.measure.Contender;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** PyTorch in a Python process, which idles until it is asked for a sample; see torch_peer.py. */
public final class PyTorch implements AutoCloseable {
  private static final String SCRIPT = "torch_peer.py";

  private final @Nullable Process python;
  private final String description;

  private PyTorch(@Nullable Process python, String description) {
    this.python = python;
    this.description = description;
  }

  /** Starts Python in a folder. Where it or PyTorch is absent, the contenders give NaN. */
  public static PyTorch start(Path folder) {
    Path script = folder.resolve(SCRIPT);
    try (InputStream resource = PyTorch.class.getResourceAsStream(SCRIPT)) {
      Files.write(script, Objects.requireNonNull(resource).readAllBytes());
      Process python =
          new ProcessBuilder("python3", script.toString())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      String[] greeting = answer(python).split(" ", 2);
      return greeting[0].equals("ready")
          ? new PyTorch(python, "PyTorch " + greeting[1] + ".")
          : absent(greeting[1]);
    } catch (IOException e) {
      return absent(String.valueOf(e.getMessage()));
    }
  }

  private static PyTorch absent(String reason) {
    return new PyTorch(null, "PyTorch is absent: " + reason + ".");
  }

  /** Returns a sentence with the version, or with why there is none. */
  public String description() {
    return description;
  }

  /** Returns a Gaussian blur of four half channels, which checks its own result. */
  public Contender blur(int width, int height, int radius) {
    Process process = python;
    return process == null
        ? () -> Double.NaN
        : () -> sample(process, "blur " + width + " " + height + " " + radius);
  }

  private static double sample(Process python, String request) {
    try {
      Writer requests = python.outputWriter(UTF_8);
      requests.write(request + "\n");
      requests.flush();
      return Double.parseDouble(answer(python));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String answer(Process python) throws IOException {
    String line = python.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new IOException("Python ended without an answer");
    }
    return line;
  }

  @Override
  public void close() {
    if (python != null) {
      python.destroy();
    }
  }
}
