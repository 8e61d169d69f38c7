package dev.heddle.pipeline.internal.npy;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Origin;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextureData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Puts values into the NumPy array that was read, in its shape. The dtype stays too if it holds
 * them all, which only the values can tell.
 */
public final class NpyEditor {
  private NpyEditor() {}

  /** Tells whether the array could change to the buffer's type with no loss, or never needs to. */
  public static boolean canEdit(Path file, BufferLayout layout) throws IOException {
    NpyInput array = new NpyInput(HostMemory.read(file));
    return !any(array, layout, (stored, from, member, to) -> !holdsAll(stored, member))
        || !isRounded(array, layout);
  }

  /** Returns what a file holds that a new one would not. */
  public static List<String> extras(Path file, BufferLayout layout) throws IOException {
    NpyInput array = new NpyInput(HostMemory.read(file));
    List<String> extras = new ArrayList<>();
    if (isRounded(array, layout)) {
      extras.add(ScalarText.ROUNDED_DIGITS);
    } else if (any(
        array,
        layout,
        (stored, from, member, to) -> !stored.descr().equals(Dtype.describe(member)))) {
      extras.add("its dtype");
    }
    // In a plain array, the scalars of a struct take an axis as those of a vector do.
    boolean hasAxes = array.dtype().isPlain() && !(layout.element() instanceof Scalar);
    int axes = hasAxes ? Math.max(1, Dtype.axes(layout.element()).size()) : 0;
    if (array.shape().size() > 1 + axes) {
      extras.add("its shape " + NpyHeader.tuple(array.shape()));
    }
    return extras;
  }

  /** Writes the file again, and changes only the values that differ. */
  public static void edit(Path file, BufferData data, OutputStream out, Consumer<String> losses)
      throws IOException {
    ByteBuffer contents = HostMemory.read(file);
    NpyInput array = new NpyInput(contents);
    ByteBuffer read = HostMemory.allocate(Long.BYTES);
    Test cannotHold =
        (stored, from, member, to) -> {
          ScalarText.convert(stored.scalar(), array.items(), from, member, read, 0);
          return !read.slice(0, member.size()).equals(data.bytes().slice(to, member.size()))
              && !copy(member, data.bytes(), to, stored, array.items(), from);
        };
    if (any(array, data.layout(), cannotHold)) {
      widen(array, data, out, losses);
    } else {
      array.restoreOrder();
      HostMemory.write(contents, out);
    }
  }

  /** Writes a texture with the axes and the dtype of the array that one was read from. */
  public static void edit(
      Origin.OfTexture read, TextureData data, OutputStream out, Consumer<String> losses)
      throws IOException {
    NpyHeader old = NpyHeader.read(HostMemory.read(read.file()));
    Dtype.Field type = old.dtype().fields().get(0);
    int channels = read.channelsOf(data, losses);
    TexelArray array = TexelArray.preferring(type, read.format(), data, channels);
    if (!array.type().equals(type)) {
      losses.accept(changed(type, array.type()));
    }
    List<Integer> shape = new ArrayList<>(data.axes(channels));
    if (channels == 1 && read.channels() == 1 && old.shape().size() == shape.size() + 1) {
      shape.add(1);
    }
    array.write(shape, out);
  }

  /**
   * Writes a plain array in its old shape and the buffer's type, or in doubles if that is mixed.
   */
  private static void widen(
      NpyInput array, BufferData data, OutputStream out, Consumer<String> losses)
      throws IOException {
    ScalarRun run = new ScalarRun(data.layout().element(), ScalarRun.Order.ROWS);
    boolean isMixed =
        IntStream.range(0, run.length()).anyMatch(i -> run.scalar(i) != run.scalar(0));
    Scalar scalar = isMixed ? Scalar.DOUBLE : run.scalar(0);
    Dtype.Field wide = Dtype.Field.of(scalar);
    ByteBuffer items = HostMemory.allocate((long) data.length() * run.length() * scalar.size());
    Test cannotHold =
        (stored, from, member, to) ->
            !copy(
                member,
                data.bytes(),
                to,
                wide,
                items,
                from / stored.scalar().size() * scalar.size());
    if (!array.dtype().isPlain() || any(array, data.layout(), cannotHold)) {
      throw new HeddleException(
          ErrorId.LOSSY_OUTPUT,
          "this file is an input, and its dtype cannot hold the new values; write to another file");
    }
    losses.accept(changed(array.dtype().fields().get(0), wide));
    NpyHeader.write(wide.descr(), array.shape(), out);
    HostMemory.write(items, out);
  }

  private static String changed(Dtype.Field old, Dtype.Field now) {
    return "the dtype is now %s, as %s cannot hold the new values"
        .formatted(now.typeName(), old.typeName());
  }

  /** Tells whether reading changed a value. */
  private static boolean isRounded(NpyInput array, BufferLayout layout) {
    ByteBuffer read = HostMemory.allocate(Long.BYTES);
    return any(
        array,
        layout,
        (stored, from, member, to) ->
            !copy(stored.scalar(), array.items(), from, Dtype.Field.of(member), read, 0));
  }

  /** Stores a value in another type, and tells whether it is still the same number. */
  private static boolean copy(
      Scalar from,
      ByteBuffer source,
      int sourceAt,
      Dtype.Field to,
      ByteBuffer target,
      int targetAt) {
    Scalar scalar = to.scalar();
    if (from == scalar && !to.isBool()) {
      target.put(targetAt, source, sourceAt, from.size());
      return true;
    }
    double value = from.getDouble(source, sourceAt);
    if (!to.holds(value)) {
      return false;
    }
    ScalarText.convert(from, source, sourceAt, scalar, target, targetAt);
    double kept = scalar.getDouble(target, targetAt);
    // A double has too few bits to tell whether a 64-bit integer was rounded.
    return (from.isFloat() || !scalar.isFloat())
        ? kept == value || Double.isNaN(value)
        : kept == value && (from == Scalar.BOOL || (long) kept == from.getLong(source, sourceAt));
  }

  /** A question about one scalar, with the arguments of {@link NpyInput.Pairs}. */
  private interface Test {
    boolean holds(Dtype.Field stored, int from, Scalar member, int to);
  }

  private static boolean any(NpyInput array, BufferLayout layout, Test test) {
    AtomicBoolean isFound = new AtomicBoolean();
    array.forEachScalar(
        layout,
        (stored, from, member, to) -> {
          if (!isFound.get() && test.holds(stored, from, member, to)) {
            isFound.set(true);
          }
        });
    return isFound.get();
  }

  private static boolean holdsAll(Dtype.Field field, Scalar member) {
    Scalar stored = field.scalar();
    return stored == member
        || (stored.size() > member.size()
            && (stored.isFloat()
                || (!member.isFloat() && (member.isUnsigned() || !stored.isUnsigned()))));
  }
}
