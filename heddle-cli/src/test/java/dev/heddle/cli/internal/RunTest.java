package dev.heddle.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.DeviceInfo;
import dev.heddle.Gpu;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunTest extends CommandTest {
  private void shader(String body) {
    file("a.comp", HEAD + body);
  }

  @Test
  void eachFrameRunsOnceOverWhatTheKernelIndexesOrTheGivenCount() {
    shader(
        """
        layout(binding = 0) buffer A { uint a[]; };
        layout(binding = 1) buffer B { uint b[]; };
        void main() { a[gl_GlobalInvocationID.x] += 1u; }
        """);
    String run = "run ~/a.comp --new a=3 --new b=2 ";
    assertThat(heddle(run + "--frames 1000 --out a=-").ok()).isEqualTo("[1000, 1000, 1000]\n");
    assertThat(heddle(run + "--out b=- --out A=-").ok()).isEqualTo("[0, 0]\n[1, 1, 1]\n");
    assertThat(heddle(run + "--threads 1 --out a=-").numbers()).containsExactly(1, 0, 0);
    assertThat(heddle(run + "--groups 2 --out a=-").numbers()).containsExactly(1, 1, 0);
  }

  @Test
  void constantsComeFromOptionsAndJsonWithMatricesRowByRow() {
    shader(
        """
        layout(constant_id = 3) const int GAIN = 1;
        layout(binding = 0) uniform View { mat3x2 m; vec3 v; bool on; } view;
        layout(push_constant) uniform Push { float offsets[2]; };
        layout(binding = 1) buffer R { vec2 r[]; };
        void main() { r[0] = view.on ? GAIN * (view.m * view.v) + vec2(offsets[0], offsets[1]) : vec2(0); }
        """);
    file("view.json", "{\"m\": [[1, 2, 3], [4, 5, 6]], \"v\": [9, 9, 9]}");
    String run =
        "run ~/a.comp --new r=1 --out r=- --set offsets=0.5,-0.5 --set on=true --set view.v=1,10,100 ";
    assertThat(heddle(run + "--in view=~/view.json").numbers()).containsExactly(321.5, 653.5);
    assertThat(heddle(run + "--set m=1,2,3,4,5,6 --set GAIN=2").numbers())
        .containsExactly(642.5, 1307.5);
  }

  @Test
  void definesIncludesAndVersionsReachTheCompiler() {
    file("lib/ten.glsl", "const int TEN = 10;\n");
    file(
        "a.glsl",
        "#[versions]\nlow = \"#define Q 1\";\nhigh = \"#define Q 2\";\n#[compute]\n"
            + HEAD
            + """
            #VERSION_DEFINES
            #include "ten.glsl"
            layout(binding = 0) buffer R { ivec4 r[]; };
            void main() { r[0] = ivec4(Q, ON, N, TEN); }
            """);
    assertThat(
            heddle(
                    "run ~/a.glsl --kernel high --define ON --define N=7 --include ~/lib --new r=1 --out r=-")
                .numbers())
        .containsExactly(2, 1, 7, 10);
  }

  @Test
  void aBufferWithFieldsIsFilledFromItsStartAndKeepsThem() {
    shader(
        """
        layout(binding = 0) buffer List { uint count; uint items[]; } list;
        void main() { list.items[list.count++] = 7u; }
        """);
    Path data = file("list.json", "{\"count\": 1, \"items\": [5]}");
    heddle(
            "run ~/a.comp --in list=~/list.json --new list=4 --threads 1 --frames 2 --out list=~/list.json")
        .ok();
    assertThat(data).hasContent("{\n  \"count\": 3,\n  \"items\": [5, 7, 7, 0]\n}");
  }

  @ParameterizedTest
  @CsvSource({
    "nearest, 8",
    "'nearest,repeat', 4",
    "'nearest,mirror', 8",
    "'nearest,border', 0",
    "'linear,repeat', 5"
  })
  void aSamplerAppliesToATextureAndOnItsOwn(String sampler, double expected) {
    shader(
        """
        layout(binding = 0) uniform sampler2D both;
        layout(binding = 1) uniform texture2D plain;
        layout(binding = 2) uniform sampler how;
        layout(binding = 3) buffer R { vec2 r[]; };
        const vec2 AT = vec2(1.125, 0.5);
        void main() { r[0] = vec2(textureLod(both, AT, 0).r, textureLod(sampler2D(plain, how), AT, 0).r); }
        """);
    file("t.csv", "4,8");
    Result result =
        heddle(
            "run ~/a.comp --in both=~/t.csv --in plain=~/t.csv --new r=1 --out r=- --sampler both=%s --sampler how=%s"
                .formatted(sampler, sampler));
    assertThat(result.numbers()).containsExactly(new double[] {expected, expected}, within(0.02));
  }

  @Test
  void twoDeclarationsOfOneBindingShareABuffer() {
    shader(
        """
        layout(binding = 0) buffer Floats { float floats[]; };
        layout(binding = 0) buffer Words { uint words[]; };
        void main() { words[0] += 1u << 23; }
        """);
    file("one.json", "[1]");
    assertThat(heddle("run ~/a.comp --in floats=~/one.json --out floats=- --out words=-").numbers())
        .containsExactly(2, 0x40000000);
  }

  @Test
  void mipLevelsAverageTheInput() {
    shader(
        """
        layout(binding = 0) uniform sampler2D t;
        layout(binding = 1) buffer R { float r[]; };
        void main() { r[0] = texelFetch(t, ivec2(0), 1).r; }
        """);
    file("t.json", "[[1, 2], [3, 6]]");
    assertThat(heddle("run ~/a.comp --in t=~/t.json --mips t --new r=1 --out r=-").numbers())
        .containsExactly(3);
  }

  @Test
  void aVolumeGetsAThreadForEachTexel() {
    shader(
        """
        layout(binding = 0, r32i) uniform iimage3D t;
        void main() { ivec3 p = ivec3(gl_GlobalInvocationID); imageStore(t, p, ivec4(p.x + 10 * p.y + 100 * p.z)); }
        """);
    assertThat(heddle("run ~/a.comp --new t=3x1x2 --out t=-").ok())
        .isEqualTo("[\n  [[0, 1, 2]],\n  [[100, 101, 102]]\n]\n");
  }

  @Test
  void rowZeroIsAtTheTopUnlessFlipped() throws IOException {
    shader(
        """
        layout(binding = 0, rgba8) uniform image2D t;
        void main() { imageStore(t, ivec2(0), vec4(1, 0, 0, 1)); }
        """);
    heddle("run ~/a.comp --new t=1x2 --out t=~/new/folder/a.png").ok();
    heddle("run ~/a.comp --new t=1x2 --out t=~/b.png --flip-y").ok();
    assertThat(column("new/folder/a.png")).containsExactly(0xffff0000, 0);
    assertThat(column("b.png")).containsExactly(0, 0xffff0000);
  }

  @Test
  void aRunSaysSoExactlyWhenItsDeviceIsTheCpu() {
    for (DeviceInfo device : Gpu.devices()) {
      Result result =
          heddle("run ^/scale.glsl --new values=1 --set factor=1 --device " + device.index());
      assertThat(result.ok()).isEmpty();
      assertThat(result.err().contains("CPU driver"))
          .isEqualTo(device.kind() == DeviceInfo.Kind.CPU);
      assertThat(heddle("devices").ok()).contains(device.index() + ": " + device.name());
    }
  }

  private int[] column(String name) throws IOException {
    return ImageIO.read(folder.resolve(name).toFile()).getRGB(0, 0, 1, 2, null, 0, 1);
  }
}
