package dev.heddle.pipeline.internal.npy;

import static java.util.stream.Collectors.joining;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.layout.ScalarRun;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.Columns;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.HostMemory;
import dev.heddle.pipeline.internal.data.Raster;
import dev.heddle.pipeline.internal.data.ScalarText;
import dev.heddle.pipeline.internal.data.TextureTarget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;

/** Reads buffers and textures from NumPy arrays. */
public final class NpyInput {
  private final Dtype dtype;
  private final List<Integer> shape;
  private final int count;

  /** The items as the file has them, which are {@link #items} unless it is in Fortran order. */
  private final ByteBuffer stored;

  private final boolean fortranOrder;

  /** The items in C order, each scalar little-endian. */
  private final ByteBuffer items;

  /** Takes the contents of a {@code .npy} file, and may reorder them. */
  NpyInput(ByteBuffer contents) {
    NpyHeader header = NpyHeader.read(contents);
    dtype = header.dtype();
    shape = header.shape();
    count = shape.stream().reduce(1, (a, b) -> HostMemory.checkSize((long) a * b));
    int held = contents.limit() - header.length();
    if (dtype.fields().isEmpty() || held != (long) count * dtype.size()) {
      throw new HeddleException(
          ErrorId.INVALID_DATA,
          dtype.fields().isEmpty()
              ? "the array's dtype holds no numbers"
              : "an array of shape %s takes %d bytes, but the file has %d after its header"
                  .formatted(NpyHeader.tuple(shape), (long) count * dtype.size(), held));
    }
    stored = HostMemory.slice(contents, header.length(), held);
    fortranOrder = header.fortranOrder();
    items = fortranOrder ? HostMemory.allocate(held) : stored;
    for (int at = 0; fortranOrder && at < count; at++) {
      items.put(inCOrder(at) * dtype.size(), stored, at * dtype.size(), dtype.size());
    }
    swapBytes();
  }

  /** Hears where a scalar lies among the items, and where it lies in a buffer. */
  interface Pairs {
    void accept(Dtype.Field stored, int from, Scalar member, int to);
  }

  /**
   * How an array divides into a buffer's elements.
   *
   * @param order the scalar of an element that each field holds
   */
  private record Division(Dtype element, int length, int[] order, ScalarRun run) {}

  /** Reads a structured array by its names, or a plain one whose last axes are the element's. */
  public static BufferData readBuffer(ByteBuffer contents, BufferLayout layout) {
    NpyInput array = new NpyInput(contents);
    Division division = array.divide(layout);
    if (array.dtype.isPlain()
        && layout.offset() == 0
        && division.run().isDense(layout.stride())
        && IntStream.of(division.order())
            .allMatch(i -> division.run().scalar(i) == array.dtype.fields().get(0).scalar())) {
      return new BufferData(layout, array.items);
    }
    ByteBuffer bytes = HostMemory.allocate(layout.byteSize(division.length()));
    array.forEachScalar(
        layout,
        (field, from, member, to) ->
            ScalarText.convert(field.scalar(), array.items, from, member, bytes, to));
    return new BufferData(layout, bytes);
  }

  /** Reads a plain array of texels. */
  public static Raster readTexture(ByteBuffer contents, TextureTarget target) {
    NpyInput array = new NpyInput(contents);
    if (!array.dtype.isPlain()) {
      throw new HeddleException(
          ErrorId.WRONG_FORMAT, "a texture takes a plain array, and this one has named fields");
    }
    return Raster.ofArray(array.shape, array.dtype.fields().get(0).scalar(), array.items, target);
  }

  Dtype dtype() {
    return dtype;
  }

  List<Integer> shape() {
    return shape;
  }

  ByteBuffer items() {
    return items;
  }

  /** Puts the items back into the file's contents, in its order of axes and of bytes. */
  void restoreOrder() {
    swapBytes();
    for (int at = 0; fortranOrder && at < count; at++) {
      stored.put(at * dtype.size(), items, inCOrder(at) * dtype.size(), dtype.size());
    }
  }

  /** Passes on each scalar of a buffer. An error gets the element and the member. */
  void forEachScalar(BufferLayout layout, Pairs action) {
    Division division = divide(layout);
    ScalarRun run = division.run();
    for (int index = 0; index < division.length(); index++) {
      int start = (int) layout.byteSize(index);
      for (int i = 0; i < division.order().length; i++) {
        Dtype.Field field = division.element().fields().get(i);
        int from = index * division.element().size() + field.offset();
        int scalar = division.order()[i];
        try {
          action.accept(field, from, run.scalar(scalar), start + run.offset(scalar));
        } catch (HeddleException e) {
          throw DataErrors.in(DataErrors.element(index, run.path(scalar)), e);
        }
      }
    }
  }

  private Division divide(BufferLayout layout) {
    if (!dtype.isPlain()) {
      Columns columns = new Columns(layout);
      int[] order = columns.match(dtype.fields().stream().map(Dtype.Field::path).toList());
      return new Division(dtype, count, order, columns.run());
    }
    ScalarRun run = new ScalarRun(layout.element(), ScalarRun.Order.ROWS);
    checkEndsIn(layout.element(), run.length());
    int[] order = IntStream.range(0, run.length()).toArray();
    return new Division(dtype.times(run.length()), count / run.length(), order, run);
  }

  private void checkEndsIn(DataType element, int scalars) {
    boolean hasNames = Dtype.describe(element).startsWith("[");
    List<Integer> axes = hasNames ? List.of(scalars) : Dtype.axes(element);
    if (scalars > 1 && !endsIn(axes) && !endsIn(List.of(scalars))) {
      throw new HeddleException(
          ErrorId.LAYOUT_MISMATCH,
          "the array has the shape %s, but elements of type %s need (n, %s)%s"
              .formatted(
                  NpyHeader.tuple(shape),
                  element.glsl(),
                  axes.stream().map(String::valueOf).collect(joining(", ")),
                  hasNames ? " or a structured dtype" : ""));
    }
  }

  private boolean endsIn(List<Integer> axes) {
    return shape.subList(Math.max(0, shape.size() - axes.size()), shape.size()).equals(axes);
  }

  /** In Fortran order the first index runs fastest. */
  private int inCOrder(int fortranIndex) {
    int rest = fortranIndex;
    int index = 0;
    for (int length : shape) {
      index = index * length + rest % length;
      rest /= length;
    }
    return index;
  }

  private void swapBytes() {
    dtype.fields().stream().filter(f -> f.order() == ByteOrder.BIG_ENDIAN).forEach(this::swapBytes);
  }

  private void swapBytes(Dtype.Field field) {
    for (int index = 0; index < count; index++) {
      int low = index * dtype.size() + field.offset();
      for (int high = low + field.scalar().size() - 1; low < high; low++, high--) {
        byte first = items.get(low);
        items.put(low, items.get(high)).put(high, first);
      }
    }
  }
}
