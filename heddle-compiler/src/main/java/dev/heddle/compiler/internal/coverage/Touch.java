package dev.heddle.compiler.internal.coverage;

import dev.heddle.compiler.internal.model.Binding;
import java.util.List;

/**
 * One place in the code that reads or writes a buffer or texture.
 *
 * @param indices one for each coordinate of a texture, or for each array on the way into a buffer
 * @param valueSources what the value that is written depends on
 */
record Touch(Binding binding, Kind kind, List<Index> indices, int valueSources, Guard guard) {
  enum Kind {
    READ,
    /** A read through a sampler, which has a value for any coordinate. */
    SAMPLE,
    STORE,
    ATOMIC
  }

  /** An index, which is in range from 0 to below its extent. */
  record Index(Linear value, double extent) {}

  boolean writes() {
    return kind == Kind.STORE || kind == Kind.ATOMIC;
  }

  int indexSources() {
    int sources = Sources.NONE;
    for (Index index : indices) {
      sources |= index.value.sources();
    }
    return sources;
  }
}
