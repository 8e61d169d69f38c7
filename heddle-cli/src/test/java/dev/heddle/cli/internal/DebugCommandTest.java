package dev.heddle.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DebugCommandTest extends CommandTest {
  private static final String RUN = "run ~/k.comp --new values=3 --threads 4";

  @BeforeEach
  void writeShader() {
    file(
        "k.comp",
        HEAD
            + """
            layout(binding = 0) buffer Values { float values[]; };
            void main() {
              uint id = gl_GlobalInvocationID.x;
              values[id] = float(id);
              if (id == 2) printf("<\\"%u\\">", id);
            }
            """);
  }

  @Test
  void aFindingExitsWithOneAndTheOutputsAreStillWritten() {
    Result result = heddle(RUN + " --debug --out values=-");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("2.0");
    assertThat(result.err())
        .contains(
            "k.comp:7: thread 2: <\"2\">",
            "k.comp:6: out-of-range: writes values[3], but its length is 3")
        .endsWith("1 finding\n");
    assertThat(heddle(RUN).ok()).isEmpty();
  }

  @Test
  void theReportIsAlsoJson() {
    assertThat(heddle(RUN + " --debug --json").out().replaceAll("\\s", ""))
        .contains(
            "\"kind\":\"out-of-range\"",
            "\"line\":6,\"thread\":[3,0,0]",
            "\"index\":[3],\"length\":[3],\"count\":1")
        .contains("\"message\":\"<\\\"2\\\">\"", "\"dropped\":0");
  }

  @Test
  void kindsAreSwitchedOffByName() {
    Result result = heddle(RUN + " --debug --allow Out-of-range,printf");

    assertThat(result.status()).isZero();
    assertThat(result.err()).doesNotContain("thread 2").endsWith("no findings\n");
    assertThat(heddle(RUN + " --debug --allow range").err()).contains("--allow takes out-of-range");
    assertThat(heddle(RUN + " --json").status()).isEqualTo(2);
  }

  @Test
  void theStudioRefusesABusyPortAndAMissingFile() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      heddle("studio ~/k.comp --new values=3 --no-open --port " + taken.getLocalPort())
          .failsWith("port-unavailable", "port " + taken.getLocalPort());
    }
    assertThat(heddle("studio ~/none.comp --no-open").status()).isEqualTo(1);
  }
}
