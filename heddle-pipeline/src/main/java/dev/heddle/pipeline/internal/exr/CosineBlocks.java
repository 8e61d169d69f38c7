package dev.heddle.pipeline.internal.exr;

import dev.heddle.compiler.internal.layout.SmallFloat;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The lossy channels of a DWA chunk: blocks of 8x8 cosine coefficients, each one a half.
 *
 * @param means the first coefficient of each block, one channel after the other
 * @param detail the other coefficients, with the channels of a colour together in each block
 */
record CosineBlocks(ShortBuffer means, ShortBuffer detail, int width, int height) {
  private static final int SIDE = 8;
  private static final int AREA = SIDE * SIDE;
  private static final double GAMMA = 2.2;

  /** A word with this high byte counts zeros in its low one, and a count of 0 ends the block. */
  private static final int ZEROS = 0xff00;

  /** The place of each coefficient: diagonal by diagonal, down the odd ones and up the others. */
  private static final int[] ZIGZAG =
      IntStream.range(0, AREA)
          .boxed()
          .sorted(
              Comparator.<Integer>comparingInt(i -> i / SIDE + i % SIDE)
                  .thenComparingInt(i -> (i / SIDE + i % SIDE) % 2 == 1 ? i : -i))
          .mapToInt(Integer::intValue)
          .toArray();

  /** The weight of each frequency at each position. */
  private static final float[] COSINES = cosines();

  /** The light that each half stands for: a gamma curve up to 1, and an exponential above. */
  private static final short[] LINEAR = linear();

  /** Returns the halves of the next red, green and blue channels. */
  short[][] colour() {
    short[][] planes = planes(3);
    Arrays.stream(planes).forEach(CosineBlocks::linearize);
    return planes;
  }

  /** Returns the halves of the next channel that stands alone. */
  short[] grey(boolean isPerceptual) {
    short[] plane = planes(1)[0];
    if (!isPerceptual) {
      linearize(plane);
    }
    return plane;
  }

  private short[][] planes(int count) {
    int across = (width + SIDE - 1) / SIDE;
    int blockCount = across * ((height + SIDE - 1) / SIDE);
    short[] firsts = new short[count * blockCount];
    means.get(firsts);
    short[][] planes = new short[count][width * height];
    float[][] blocks = new float[count][AREA];
    float[] scratch = new float[AREA];
    for (int block = 0; block < blockCount; block++) {
      for (int i = 0; i < count; i++) {
        coefficients(firsts[i * blockCount + block], blocks[i]);
        transformRows(blocks[i], scratch);
        transformRows(scratch, blocks[i]);
      }
      if (count > 1) {
        toRgb(blocks[0], blocks[1], blocks[2]);
      }
      for (int i = 0; i < count; i++) {
        place(blocks[i], block % across * SIDE, block / across * SIDE, planes[i]);
      }
    }
    return planes;
  }

  private void coefficients(short mean, float[] block) {
    Arrays.fill(block, 0);
    block[0] = SmallFloat.fromHalf(mean);
    for (int next = 1; next < AREA; ) {
      int word = Short.toUnsignedInt(detail.get());
      if (word < ZEROS) {
        block[ZIGZAG[next++]] = SmallFloat.fromHalf((short) word);
      } else {
        next += word == ZEROS ? AREA : word - ZEROS;
      }
    }
  }

  /** Turns each row of frequencies into a column of values, so that twice does a whole block. */
  private static void transformRows(float[] from, float[] to) {
    for (int row = 0; row < SIDE; row++) {
      for (int position = 0; position < SIDE; position++) {
        float sum = 0;
        for (int frequency = 0; frequency < SIDE; frequency++) {
          sum += from[row * SIDE + frequency] * COSINES[position * SIDE + frequency];
        }
        to[position * SIDE + row] = sum;
      }
    }
  }

  /** Takes Rec. 709's luma and its blue and red differences. */
  private static void toRgb(float[] first, float[] second, float[] third) {
    for (int i = 0; i < AREA; i++) {
      float luma = first[i];
      float blue = second[i];
      float red = third[i];
      first[i] = luma + 1.5747f * red;
      second[i] = luma - 0.1873f * blue - 0.4682f * red;
      third[i] = luma + 1.8556f * blue;
    }
  }

  private void place(float[] block, int left, int top, short[] plane) {
    for (int y = 0; y < Math.min(SIDE, height - top); y++) {
      for (int x = 0; x < Math.min(SIDE, width - left); x++) {
        plane[(top + y) * width + left + x] = SmallFloat.toHalf(block[y * SIDE + x]);
      }
    }
  }

  private static void linearize(short[] plane) {
    for (int i = 0; i < plane.length; i++) {
      plane[i] = LINEAR[Short.toUnsignedInt(plane[i])];
    }
  }

  private static float[] cosines() {
    float[] weights = new float[AREA];
    for (int i = 0; i < AREA; i++) {
      int position = i / SIDE;
      int frequency = i % SIDE;
      double scale = Math.sqrt((frequency == 0 ? 1.0 : 2.0) / SIDE);
      weights[i] = (float) (scale * Math.cos((position + 0.5) * frequency * Math.PI / SIDE));
    }
    return weights;
  }

  private static short[] linear() {
    short[] halves = new short[1 << Short.SIZE];
    for (int bits = 0; bits < halves.length; bits++) {
      double coded = SmallFloat.fromHalf((short) bits);
      double size = Math.abs(coded);
      double light = size <= 1 ? Math.pow(size, GAMMA) : Math.exp(GAMMA * (size - 1));
      halves[bits] = Double.isFinite(coded) ? SmallFloat.toHalf(Math.copySign(light, coded)) : 0;
    }
    return halves;
  }
}
