package dev.heddle.pipeline.internal.npy;

import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.TextureData;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Writes buffers and textures as NumPy arrays, little-endian and in C order. */
public final class NpyOutput {
  private NpyOutput() {}

  /** Writes the elements with no padding; structs get a structured dtype. */
  public static void writeBuffer(BufferData data, OutputStream out) throws IOException {
    BufferLayout layout = data.layout();
    List<Integer> shape = new ArrayList<>(Dtype.axes(layout.element()));
    shape.add(0, data.length());
    NpyHeader.write(Dtype.describe(layout.element()), shape, out);
    ScalarRun run = new ScalarRun(layout.element(), ScalarRun.Order.ROWS);
    if (run.isDense(layout.stride())) {
      HostMemory.write(data.bytes().slice(layout.offset(), data.length() * layout.stride()), out);
      return;
    }
    byte[] element = new byte[layout.element().size()];
    for (int index = 0; index < data.length(); index++) {
      data.bytes().get(data.offset(index), element);
      for (int i = 0; i < run.length(); i++) {
        out.write(element, run.offset(i), run.scalar(i).size());
      }
    }
  }

  /** Writes the channels as they are stored, or where NumPy has no such type, as they are read. */
  public static void writeTexture(TextureData data, OutputStream out) throws IOException {
    int channels = data.spec().format().channels();
    TexelArray.of(data, channels).write(data.axes(channels), out);
  }
}
