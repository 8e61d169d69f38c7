package dev.heddle.pipeline.internal.run;

import dev.heddle.compiler.Diagnostic;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.files.DataFile;
import dev.heddle.pipeline.internal.files.OutputFiles;
import dev.heddle.pipeline.internal.json.JsonOutput;
import dev.heddle.pipeline.internal.mesh.MeshData;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** What a resource held at some time, on the host. */
public sealed interface Contents {
  /** Writes a file among some outputs, and returns a warning if its format loses anything. */
  Optional<Diagnostic> save(DataFile file, OutputFiles files);

  /** Writes JSON. */
  void print(OutputStream out) throws IOException;

  /** A buffer's. */
  record OfBuffer(BufferData data) implements Contents {
    @Override
    public Optional<Diagnostic> save(DataFile file, OutputFiles files) {
      return file.write(data, files);
    }

    @Override
    public void print(OutputStream out) throws IOException {
      JsonOutput.writeBuffer(data, out);
    }
  }

  /** Those of a mesh's buffers. */
  record OfMesh(List<Contents> parts) implements Contents {
    @Override
    public Optional<Diagnostic> save(DataFile file, OutputFiles files) {
      return file.write(
          MeshData.of(parts.stream().map(part -> ((OfBuffer) part).data()).toList()), files);
    }

    @Override
    public void print(OutputStream out) {
      throw new IllegalStateException("only the extension of a file makes an output a mesh");
    }
  }

  /** A texture's. */
  record OfTexture(TextureData data) implements Contents {
    @Override
    public Optional<Diagnostic> save(DataFile file, OutputFiles files) {
      return file.write(data, files);
    }

    @Override
    public void print(OutputStream out) throws IOException {
      JsonOutput.writeTexture(data, out);
    }
  }
}
