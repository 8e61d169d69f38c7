package dev.heddle.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Buffer;
import dev.heddle.Kernel;
import dev.heddle.TestGpu;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each of a hundred branches is taken by its own thread, however the source spells them. */
class BranchDepthTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  private static final int BRANCHES = 100;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %s { }                                       | if (x == #) r += # * x; else
          %s                                           | if (x == #) { r += # * x; return; }
          do { %s } while (false);                     | if (x == #) { r += # * x; break; }
          for (uint i = 0; i <= o[200]; i++) { %s }    | if (x == #) { r += # * x; continue; }
          switch (x) { %s }                            | case #: r += # * x; return;
          """)
  void everyBranchIsReached(String frame, String branch) {
    String branches =
        IntStream.range(0, BRANCHES)
            .mapToObj(i -> branch.replace("#", i + "u"))
            .collect(Collectors.joining("\n"));
    Kernel kernel =
        GPU.kernel(
            "layout(binding = 0) buffer O { uint o[]; };\n"
                + "void add(uint x, inout uint r) {"
                + frame.formatted(branches)
                + "}\nvoid main() { add(gl_GlobalInvocationID.x, o[gl_GlobalInvocationID.x]); }");
    Buffer<?> o = kernel.newBuffer("o", 201);
    kernel.bind("o", o).dispatchThreads(128);

    assertThat(o.readInts())
        .containsExactly(IntStream.range(0, 201).map(i -> i < BRANCHES ? i * i : 0).toArray());
  }
}
