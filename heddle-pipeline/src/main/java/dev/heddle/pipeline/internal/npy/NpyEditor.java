package dev.heddle.pipeline.internal.npy;

import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.ScalarText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** Puts a buffer's values into the NumPy array that it was read from, in its shape and dtype. */
public final class NpyEditor {
  private NpyEditor() {}

  /** Tells whether the array's dtype holds whatever the buffer can. */
  public static boolean canEdit(Path file, BufferLayout layout) throws IOException {
    AtomicBoolean holdsAll = new AtomicBoolean(true);
    new NpyInput(HostMemory.read(file))
        .forEachScalar(
            layout,
            (stored, from, member, to) -> {
              if (!holdsAll(stored, member)) {
                holdsAll.set(false);
              }
            });
    return holdsAll.get();
  }

  /** Returns what a file holds that a new one would not. */
  public static List<String> extras(Path file, BufferLayout layout) throws IOException {
    ByteBuffer read = NpyInput.readBuffer(HostMemory.read(file), layout).bytes();
    NpyInput array = new NpyInput(HostMemory.read(file));
    Set<String> extras = new LinkedHashSet<>();
    array.forEachScalar(
        layout,
        (stored, from, member, to) -> {
          if (Double.compare(stored.getDouble(array.items(), from), member.getDouble(read, to))
              != 0) {
            extras.add("the digits that reading rounded off");
          }
        });
    return List.copyOf(extras);
  }

  /** Writes the file again, and changes only the values that differ. */
  public static void edit(Path file, BufferData data, OutputStream out) throws IOException {
    ByteBuffer contents = HostMemory.read(file);
    NpyInput array = new NpyInput(contents);
    ByteBuffer read = HostMemory.allocate(Long.BYTES);
    array.forEachScalar(
        data.layout(),
        (stored, from, member, to) -> {
          ScalarText.convert(stored, array.items(), from, member, read, 0);
          if (!read.slice(0, member.size()).equals(data.bytes().slice(to, member.size()))) {
            ScalarText.convert(member, data.bytes(), to, stored, array.items(), from);
          }
        });
    array.restoreOrder();
    HostMemory.write(contents, out);
  }

  private static boolean holdsAll(Scalar stored, Scalar member) {
    return stored == member
        || (stored.size() > member.size()
            && (stored.isFloat()
                || (!member.isFloat() && (member.isUnsigned() || !stored.isUnsigned()))));
  }
}
