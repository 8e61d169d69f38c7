package dev.heddle.pipeline.internal.data;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.names.Names;
import java.util.List;

/** The errors of {@code FILE#NAME}, which chooses one part of a file that holds several. */
public final class Parts {
  private Parts() {}

  /** Returns the error for a file whose part must be named. */
  public static HeddleException unnamed(String noun, List<String> names) {
    return names.isEmpty()
        ? new HeddleException(ErrorId.INVALID_DATA, "the file holds no " + noun)
        : new HeddleException(
            ErrorId.AMBIGUOUS_NAME,
            "the file has the %ss %s; choose one by adding its name to the file's, as in #%s"
                .formatted(noun, Names.list(names), names.get(0)));
  }

  /** Returns the error for a name that the file lacks. */
  public static HeddleException unknown(String noun, String wanted, List<String> names) {
    return Names.unknown("the file", noun, wanted, names);
  }
}
