package dev.heddle.pipeline.internal.run;

import dev.heddle.compiler.Diagnostic;
import java.util.List;
import java.util.function.Supplier;

/** What the frame loop runs: one kernel, or a pipeline. */
interface Job {
  /** Records or submits one frame, without waiting for it. */
  void step();

  List<Output> outputs();

  /** Waits for the device, and returns what has not fitted into its buffer in any frame. */
  List<Loss> losses();

  /**
   * Elements that were left out or made up.
   *
   * @param spoilsOutputs whether an output may be wrong for it
   */
  record Loss(Diagnostic error, boolean spoilsOutputs) {}

  /**
   * A resource to write.
   *
   * @param source gives it as the last frame left it
   */
  record Output(Supplier<Readout> source, Destination destination) {}
}
