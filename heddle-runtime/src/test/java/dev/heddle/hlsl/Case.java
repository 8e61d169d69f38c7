package dev.heddle.hlsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.Kernel;
import dev.heddle.Shader;
import dev.heddle.TestGpu;
import dev.heddle.compiler.ShaderSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * A short HLSL program with the values that it must give. A {@code .cases} file holds several:
 *
 * <pre>
 * == what the case shows
 * &#64; buffer numbers 1 2 3          a step of the host; see {@link HostSteps}
 * StructuredBuffer&lt;int&gt; numbers;   declarations, where a line of two dashes follows
 * --
 * int first = numbers[$0];         the kernel's body
 * first, first / $2.0 =&gt; 1 0.5     a check; see {@link Check}
 * </pre>
 *
 * <p>A case with operands such as {@code $2.0} runs twice: with literals, and with values that no
 * compiler can know. The body sees its thread as {@code index}.
 */
record Case(String name, List<String> steps, List<String> declarations, List<String> body) {
  private static final Pattern OPERAND =
      Pattern.compile("\\$(true|false|0x\\p{XDigit}+u|-?\\d+(?:u|\\.\\d+(?:[eE]-?\\d+)?)?)");
  private static final int UNWRITTEN = 0x7fc0dead;

  static Case of(String name, List<String> body) {
    return new Case(name, List.of(), List.of(), body);
  }

  /** Reads the cases of a file beside this class. What precedes the first is a comment. */
  static Stream<Case> inFile(String file) {
    try (InputStream stream = Case.class.getResourceAsStream(file)) {
      return inText(new String(stream.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Stream<Case> inText(String text) {
    return Stream.of(("\n" + text).split("\n== ")).skip(1).map(Case::parse);
  }

  private static Case parse(String text) {
    List<String> lines = text.lines().toList();
    List<String> steps = lines.stream().filter(line -> line.startsWith("@ ")).toList();
    List<String> code = lines.stream().skip(1).filter(line -> !steps.contains(line)).toList();
    int dashes = code.indexOf("--");
    return new Case(
        lines.get(0),
        steps,
        code.subList(0, Math.max(dashes, 0)),
        code.subList(dashes + 1, code.size()));
  }

  /** Returns a test that runs this case. */
  DynamicTest on(TestGpu gpu) {
    return DynamicTest.dynamicTest(name, () -> assertHolds(gpu.get()));
  }

  void assertHolds(Gpu gpu) {
    List<String> faults = programs().flatMap(program -> run(gpu, program).stream()).toList();
    assertThat(faults).withFailMessage("%s:%n%s", name, String.join("\n", faults)).isEmpty();
  }

  /** Returns a value that equals a literal, by way of the uniform {@code Zero}. */
  static String atRunTime(String literal) {
    if (literal.equals("true") || literal.equals("false")) {
      return literal.equals("true") ? "(Zero == 0u)" : "(Zero != 0u)";
    }
    String bits = "(0x%xu ^ Zero)".formatted(HostSteps.word(literal));
    return (literal.endsWith("u") ? "" : literal.contains(".") ? "asfloat" : "asint") + bits;
  }

  /** A whole shader, whose kernel fills a buffer of so many words. */
  record Program(String source, List<Check> checks, int words, boolean runTime) {
    int[] unwritten() {
      int[] unwritten = new int[words + 1];
      Arrays.fill(unwritten, UNWRITTEN);
      return unwritten;
    }

    Stream<String> faults(int[] actual) {
      return checks.stream()
          .flatMap(
              check ->
                  actual[check.first()] == UNWRITTEN
                      ? Stream.of(check.expressions() + " was not reached")
                      : check.fault(actual).stream());
    }
  }

  Stream<Program> programs() {
    return (body.stream().anyMatch(line -> line.contains("$"))
            ? Stream.of(false, true)
            : Stream.of(false))
        .map(this::program);
  }

  private Program program(boolean runTime) {
    int threads = HostSteps.threads(steps);
    List<Check> checks = new ArrayList<>();
    StringJoiner code = new StringJoiner("\n");
    int words = 0;
    for (String line : body) {
      if (line.contains(Check.ARROW)) {
        Check check = Check.parse(line, words);
        checks.add(check);
        words += check.expected().size();
        code.add(check.statement(threads > 1));
      } else {
        code.add(line);
      }
    }
    String source =
        """
        #pragma kernel Main
        RWStructuredBuffer<uint> Results;
        uint Zero;
        %s
        [numthreads(%d, 1, 1)]
        void Main(uint index : SV_GroupIndex) {
        %s
        }
        """
            .formatted(String.join("\n", declarations), threads, operands(code, runTime));
    return new Program(source, checks, words, runTime);
  }

  private List<String> run(Gpu gpu, Program program) {
    try (Shader shader = gpu.load(ShaderSource.text("case.compute", program.source));
        Buffer<Integer> results = gpu.newBuffer(program.unwritten());
        HostSteps host = new HostSteps(gpu, steps)) {
      Kernel kernel = shader.kernel().bind("Results", results.asBytes()).set("Zero", 0);
      List<String> faults = host.dispatch(kernel);
      program.faults(results.readInts()).forEach(faults::add);
      return faults.stream()
          .map(fault -> (program.runTime ? "run time: " : "constant: ") + fault)
          .toList();
    }
  }

  private static String operands(StringJoiner code, boolean runTime) {
    return OPERAND
        .matcher(code.toString())
        .replaceAll(found -> runTime ? atRunTime(found.group(1)) : "(" + found.group(1) + ")");
  }

  @Override
  public String toString() {
    return name;
  }
}
