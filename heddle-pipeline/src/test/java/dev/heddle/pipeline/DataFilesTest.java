package dev.heddle.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Buffer;
import dev.heddle.Format;
import dev.heddle.Gpu;
import dev.heddle.GpuOptions;
import dev.heddle.Kernel;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.ShaderSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFilesTest {
  private static final String SHADER =
      """
      #version 450
      layout(local_size_x = 1) in;
      struct Probe { ivec2 at; float height; };
      layout(binding = 0) buffer Probes { Probe probes[]; };
      layout(binding = 1, r32f) uniform image2D terrain;
      void main() {
        uint i = gl_GlobalInvocationID.x;
        probes[i].height = imageLoad(terrain, probes[i].at).r;
      }
      """;

  @TempDir Path folder;

  private final List<Diagnostic> warnings = new CopyOnWriteArrayList<>();
  private final Gpu gpu = Gpu.open(GpuOptions.defaults().warnings(warnings::add));
  private final Kernel kernel = gpu.load(ShaderSource.text("probe.comp", SHADER)).kernel();

  @AfterEach
  void closeWithoutAWarning() {
    gpu.close();
    assertThat(warnings).isEmpty();
  }

  @Test
  void filesGoThroughAKernelAndBack() throws IOException {
    Path table = Files.writeString(folder.resolve("probes.csv"), "1,0,0\n0,1,0\n");
    Path heights = Files.writeString(folder.resolve("terrain.json"), "[[1, 2], [3.5, 4]]");
    Buffer<?> probes = DataFiles.loadBuffer(kernel, "probes", table);
    Texture terrain = DataFiles.loadTexture(kernel, "terrain", heights);
    kernel.bind("probes", probes).bind("terrain", terrain).dispatchThreads(probes.length());

    assertThat(DataFiles.save(probes, table)).isEmpty();
    assertThat(table).hasContent("1,0,2.0\n0,1,3.5");
    assertThat(DataFiles.save(terrain, folder.resolve("terrain.png")).map(Diagnostic::id))
        .contains(ErrorId.LOSSY_OUTPUT);
  }

  @Test
  void savingOverALoadedTableKeepsItsOtherColumnsOrIsRefused() throws IOException {
    String text = "name,at.x,at.y,height\nwell,1,0,";
    Path table = Files.writeString(folder.resolve("probes.csv"), text + "9");
    DataFiles.loadBuffer(kernel, "probes", table).close();
    Buffer<?> other = kernel.newBuffer("probes", 1);
    DataFiles.save(other, table);
    assertThat(table).hasContent("name,at.x,at.y,height\nwell,0,0,0.0");
    assertThatThrownBy(() -> DataFiles.save(kernel.newBuffer("probes", 2), table))
        .hasMessageContaining("would lose the column 'name'");
  }

  @Test
  void aHardLinkOfALoadedTableKeepsItsOtherColumnsEachTime() throws IOException {
    Path table = Files.writeString(folder.resolve("a.csv"), "name,at.x,at.y,height\nwell,0,0,9");
    Path link = Files.createLink(folder.resolve("link.csv"), table);
    DataFiles.loadBuffer(kernel, "probes", table).close();
    for (int i = 0; i < 2; i++) {
      DataFiles.save(kernel.newBuffer("probes", 1), link);
      assertThat(link).hasContent("name,at.x,at.y,height\nwell,0,0,0.0");
    }
  }

  @Test
  void aTextureThatTheKernelWritesIsLoadedAsFloats() {
    String shader =
        """
        #version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) writeonly uniform image2D heat;
        void main() { imageStore(heat, ivec2(0), vec4(0.001)); }
        """;
    Path file = folder.resolve("a.png");
    DataFiles.save(gpu.newTexture(TextureSpec.of2d(1, 1, Format.RGBA8)), file);
    Kernel warm = gpu.load(ShaderSource.text("warm.comp", shader)).kernel();
    assertThat(DataFiles.loadTexture(warm, "heat", file).spec().format()).isEqualTo(Format.RGBA32F);
  }

  @Test
  void aGivenSpecChoosesTheFormatAndFillsTheMipLevels() throws IOException {
    Path file = Files.writeString(folder.resolve("t.json"), "[[1, 2], [3, 6]]");
    Texture texture =
        DataFiles.loadTexture(gpu, TextureSpec.of2d(2, 2, Format.R16F).withMips(), file);
    assertThat(texture.level(1).readFloats()).containsExactly(3);
  }

  @Test
  void aBufferWithNoShaderBehindItIsSavedAsItsOwnType() {
    DataFiles.save(gpu.newBuffer(new float[] {0.1f, 2}), folder.resolve("a.json"));
    assertThat(folder.resolve("a.json")).hasContent("[0.1, 2.0]");
  }

  @Test
  void aMeshIsSavedUpToItsCountOfIndices() throws IOException {
    String shader =
        """
        #version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) buffer Points { vec3 points[]; };
        void main() {}
        """;
    Buffer<?> points =
        gpu.load(ShaderSource.text("p.comp", shader)).kernel().newBuffer("points", 3);
    Path file = folder.resolve("a.glb");
    assertThat(DataFiles.saveMesh(points, gpu.newBuffer(new int[] {2, 0, 1, 99}), 3, file))
        .isEmpty();
    assertThat(Files.readAllBytes(file))
        .startsWith("glTF".getBytes(UTF_8))
        .endsWith(new byte[] {2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
  }

  @Test
  void aTextureIsNotLoadedAsABuffer() {
    assertThatThrownBy(() -> DataFiles.loadBuffer(kernel, "terrain", folder.resolve("a.json")))
        .hasMessageContaining("error[wrong-type]");
  }
}
