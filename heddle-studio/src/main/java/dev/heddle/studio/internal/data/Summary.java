package dev.heddle.studio.internal.data;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * The spread of some fields over all elements. The figures leave out NaNs and infinities.
 *
 * @param min the exact text of the least value, or empty if there is none; likewise {@code max}
 * @param bins the counts of equal steps from the least value to the greatest
 */
public record Summary(
    String min, String max, double mean, long nans, long infinities, long[] bins) {
  private static final int BINS = 64;

  /** The sums of a first pass. */
  private static final class Tally {
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private String minText = "";
    private String maxText = "";
    private double mean;
    private long finite;
    private long nans;
    private long infinities;

    void add(Column column, ByteBuffer bytes, int count, int stride) {
      int minAt = -1;
      int maxAt = -1;
      long before = finite;
      double sum = 0;
      for (int at = 0; at < count * stride; at += stride) {
        double value = column.value().of(bytes, at);
        if (Double.isNaN(value)) {
          nans++;
        } else if (Double.isInfinite(value)) {
          infinities++;
        } else {
          finite++;
          sum += value;
          if (value < min) {
            min = value;
            minAt = at;
          }
          if (value > max) {
            max = value;
            maxAt = at;
          }
        }
      }
      minText = minAt < 0 ? minText : column.text().of(bytes, minAt);
      maxText = maxAt < 0 ? maxText : column.text().of(bytes, maxAt);
      mean =
          finite == before
              ? mean
              : mean * ((double) before / (double) finite) + sum / (double) finite;
    }
  }

  /** Reads the table twice: for the range, and for the histogram. */
  public static Summary of(Table table, List<Integer> fields) {
    List<Column> columns = fields.stream().map(table::column).toList();
    Tally tally = new Tally();
    table.scan(
        0,
        table.length,
        1,
        (bytes, first, count) ->
            columns.forEach(column -> tally.add(column, bytes, count, table.stride)));
    long[] bins = new long[BINS];
    double scale = tally.max > tally.min ? BINS / (tally.max - tally.min) : 0;
    table.scan(
        0,
        table.length,
        1,
        (bytes, first, count) -> {
          for (Column column : columns) {
            for (int at = 0; at < count * table.stride; at += table.stride) {
              double value = column.value().of(bytes, at);
              if (Double.isFinite(value)) {
                bins[Math.min(BINS - 1, (int) ((value - tally.min) * scale))]++;
              }
            }
          }
        });
    return new Summary(
        tally.minText, tally.maxText, tally.mean, tally.nans, tally.infinities, bins);
  }
}
