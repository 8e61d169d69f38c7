package dev.heddle.pipeline.internal.assembly;

import dev.heddle.Pass;
import dev.heddle.Size;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.document.Amount;
import dev.heddle.pipeline.internal.document.Expression;
import dev.heddle.pipeline.internal.document.Literals;
import dev.heddle.pipeline.internal.document.Reference;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.DoubleStream;

/**
 * Gives passes their counts of threads, vertices and repeats, again whenever a parameter changes.
 */
record Counts(Resources resources, Variables variables) {
  void size(Amount amount, Consumer<Size> user) {
    if (amount instanceof Reference reference) {
      user.accept(resources.view(reference).size());
    } else if (amount instanceof Amount.Sides given) {
      user.accept(toSize(given.sides()));
    } else {
      follow((Expression.Dollar) amount, 3, 0, sides -> user.accept(toSize(sides)));
    }
  }

  /** Gives the number of elements or texels in a size. */
  void volume(Amount amount, LongConsumer user) {
    size(
        amount,
        size ->
            amount
                .place()
                .run(
                    () ->
                        user.accept(
                            (long) ((double) size.x() * (double) size.y() * (double) size.z()))));
  }

  void repeats(Expression times, Pass<?> pass) {
    if (times instanceof Expression.Dollar dollar) {
      follow(dollar, 1, 1, counts -> pass.repeat(counts.get(0).intValue()));
    } else if (times instanceof Expression.Literal literal && !Literals.isBool(literal.text())) {
      times
          .place()
          .run(() -> pass.repeat((int) whole(Literals.toDouble(literal.text()), 1, "'repeat'")));
    } else {
      throw times.place().error(ErrorId.WRONG_TYPE, "'repeat' takes a number or a parameter");
    }
  }

  private void follow(
      Expression.Dollar dollar, int mostNumbers, int least, Consumer<List<Long>> user) {
    Variable variable = variables.get(dollar);
    Runnable update =
        () -> {
          List<Long> counts = wholes(dollar, variable, mostNumbers, least);
          dollar.place().run(() -> user.accept(counts));
        };
    update.run();
    variable.onChange(update);
  }

  /** Returns the present value of a parameter, which must be a few whole numbers. */
  static List<Long> wholes(
      Expression.Dollar dollar, Variable variable, int mostNumbers, int least) {
    if (variable.param == null || variable.length() > mostNumbers) {
      throw dollar
          .place()
          .error(
              ErrorId.WRONG_TYPE,
              "this takes a parameter of at most %s, which $%s is not"
                  .formatted(DataErrors.count(mostNumbers, "number"), dollar.name()));
    }
    return dollar
        .place()
        .blame(
            () ->
                DoubleStream.of(variable.toArray())
                    .mapToObj(count -> whole(count, least, "$" + dollar.name()))
                    .toList());
  }

  /** Returns the product of some sides, or the largest long if it is more. */
  static long volume(List<Long> sides) {
    return (long) sides.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
  }

  private static long whole(double count, int least, String owner) {
    if (count != Math.rint(count) || count < least || count > Integer.MAX_VALUE) {
      throw new HeddleException(
          ErrorId.OUT_OF_RANGE,
          "%s must be a whole number from %d to %d here, not %s"
              .formatted(owner, least, Integer.MAX_VALUE, Literals.show(count)));
    }
    return (long) count;
  }

  private static Size toSize(List<Long> sides) {
    return new Size(
        sides.get(0), sides.size() > 1 ? sides.get(1) : 1, sides.size() > 2 ? sides.get(2) : 1);
  }
}
