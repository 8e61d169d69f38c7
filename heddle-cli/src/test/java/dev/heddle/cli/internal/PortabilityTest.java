package dev.heddle.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code check --target}, on each side of each kind of limit. */
class PortabilityTest extends CommandTest {
  private static final List<String> TARGETS = List.of("godot", "d3d12", "metal", "mobile");

  private List<String> warned(String name, String text) {
    return TARGETS.stream()
        .filter(
            target -> {
              Result result = heddle("check ~/" + name + " --target " + target);
              result.ok();
              assertThat(result.err().lines().filter(line -> line.contains("[not-portable]")))
                  .allMatch(line -> line.contains(text));
              return result.err().contains("warning[not-portable]");
            })
        .toList();
  }

  private static List<String> words(String text) {
    return text == null ? List.of() : List.of(text.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          layout(local_size_x = 128) in;                     | 1         |                          |
          layout(local_size_x = 16, local_size_y = 16) in;   | 1         | mobile                   | 256 threads in a group
          layout(local_size_z = 128) in;                     | 1         | godot d3d12 mobile       | 128 threads along z
          shared float s[4096];                              | s[o[0]]   |                          |
          shared float s[4097];                              | s[o[0]]   | mobile                   | 16388 bytes of shared
          shared float s[8193];                              | s[o[0]]   | godot d3d12 metal mobile | 32772 bytes of shared
          layout(push_constant) uniform P { float p[32]; };  | p[o[0]]   |                          |
          layout(push_constant) uniform P { float p[33]; };  | p[o[0]]   | godot mobile             | 132 bytes of push
          layout(binding = 1) uniform U { vec4 u[1025]; };   | u[o[0]].x | mobile                   | 16400 bytes in a uniform
          layout(push_constant) uniform P { double d; };     | d * d     | godot d3d12 metal mobile | doubles
          layout(binding = 1, r32f) uniform image2D i;       | imageLoad(i, ivec2(0)).x |           |
          layout(binding = 1, rgba8) uniform image2D i;      | imageLoad(i, ivec2(0)).x | d3d12     | reads the storage texture 'i'
          """)
  void aTargetWarnsJustBeyondItsLimit(
      String declaration, String value, String targets, String text) {
    file(
        "k.comp",
        "#version 450\n%s\nlayout(binding = 0) buffer O { int o[]; };\nvoid main() { o[0] = int(%s); }"
            .formatted(declaration, value));

    assertThat(warned("k.comp", text == null ? "" : text)).isEqualTo(words(targets));
    if (targets != null) {
      assertThat(heddle("check ~/k.comp --target " + words(targets).get(0)).err())
          .contains("k.comp:2:");
    }
  }

  @ParameterizedTest
  @CsvSource({"4,", "5, mobile", "9, d3d12 mobile", "32, d3d12 metal mobile"})
  void onlyTheBuffersThatAKernelUsesAreCounted(int count, String targets) {
    file(
        "k.compute",
        "#pragma kernel K\n"
            + IntStream.range(0, 40)
                .mapToObj("RWStructuredBuffer<int> b%d;\n"::formatted)
                .collect(Collectors.joining())
            + "[numthreads(1, 1, 1)] void K() {"
            + IntStream.range(0, count)
                .mapToObj("b%d[0] = 1;"::formatted)
                .collect(Collectors.joining())
            + "}");

    assertThat(warned("k.compute", "has " + count + " ")).isEqualTo(words(targets));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          o[id / 32] = WaveActiveSum(id)                 | take a subgroup for 32 threads
          o[id] = WaveReadLaneAt(id, 31)                 | reaches across 32 lanes
          o[id / WaveGetLaneCount()] = WaveActiveSum(id) |
          o[id / 32] = id                                |
          """)
  void aKernelThatCountsOnOneSubgroupSizeIsNamed(String statement, String text) {
    file(
        "k.compute",
        "#pragma kernel K\nRWStructuredBuffer<uint> o;\n[numthreads(64, 1, 1)] void K(uint id : SV_DispatchThreadID) { "
            + statement
            + "; }");

    Result result = heddle("check ~/k.compute --target godot");

    result.ok();
    assertThat(result.err()).matches(text == null ? "" : "(?s).*k.compute:3:.*" + text + ".*");
    assertThat(heddle("check ~/k.compute --target metal").err()).as("always 32 there").isEmpty();
  }

  @Test
  void everyVariantIsChecked() {
    file(
        "k.compute",
        """
        #pragma kernel K
        #pragma multi_compile _ WIDE
        #pragma multi_compile _ TALL
        #if defined(WIDE) && defined(TALL)
        #define SIDE 32
        #else
        #define SIDE 8
        #endif
        [numthreads(SIDE, SIDE, 1)] void K() {}
        """);

    assertThat(warned("k.compute", "1024 threads")).containsExactly("mobile");
  }

  @Test
  void annotationsKeepAFileNameAndAMessageAsText() {
    file("in/a,b%.comp", "#version 450\nlayout(local_size_x = 256) in;\nvoid main() {}");
    file("in/broken.comp", HEAD + "void main() { nothing; }");

    Result result = heddle("check ~/in --target mobile --github");

    assertThat(result.status()).isOne();
    assertThat(result.out())
        .containsPattern("(?m)^::warning file=.*a%2Cb%25.comp,line=2.*::.*256 threads")
        .containsPattern("(?m)^::error file=.*broken.comp,line=3.*::.*nothing");
  }

  @Test
  void anUnknownTargetListsTheKnown() {
    Result result = heddle("check ^/scale.glsl --target xbox");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(TARGETS);
  }
}
