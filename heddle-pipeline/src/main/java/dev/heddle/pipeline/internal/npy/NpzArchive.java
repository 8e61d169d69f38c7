package dev.heddle.pipeline.internal.npy;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Parts;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds an array in a {@code .npz} file, which is a zip archive of {@code .npy} files. */
public final class NpzArchive {
  private static final String EXTENSION = ".npy";

  private NpzArchive() {}

  /** Returns the {@code .npy} file of the array with a name, or with none, of the only array. */
  public static ByteBuffer array(Path file, String name) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      List<String> names =
          zip.stream()
              .map(ZipEntry::getName)
              .filter(entry -> entry.endsWith(EXTENSION))
              .map(entry -> entry.substring(0, entry.length() - EXTENSION.length()))
              .toList();
      if (name.isEmpty() ? names.size() != 1 : !names.contains(name)) {
        throw name.isEmpty() ? Parts.unnamed("array", names) : Parts.unknown("array", name, names);
      }
      ZipEntry entry = zip.getEntry((name.isEmpty() ? names.get(0) : name) + EXTENSION);
      ByteBuffer contents = HostMemory.allocate(entry.getSize());
      ReadableByteChannel in = Channels.newChannel(zip.getInputStream(entry));
      while (contents.hasRemaining()) {
        if (in.read(contents) < 0) {
          throw new EOFException("an array is cut short");
        }
      }
      CRC32 sum = new CRC32();
      sum.update(contents.flip());
      if (sum.getValue() != entry.getCrc()) {
        throw new ZipException("an array does not match its checksum");
      }
      return contents.flip();
    } catch (ZipException | EOFException e) {
      throw new HeddleException(
          ErrorId.INVALID_DATA, "this is not a whole NumPy archive: " + e.getMessage());
    }
  }
}
