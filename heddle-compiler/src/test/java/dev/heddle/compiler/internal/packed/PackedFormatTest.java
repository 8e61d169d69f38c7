package dev.heddle.compiler.internal.packed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.compiler.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users' jars hold the names of the model's records, so one of those cannot change unnoticed. */
class PackedFormatTest {
  private final Set<Type> seen = new HashSet<>();
  private final List<String> parts = new ArrayList<>();

  private void describe(Type type) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(this::describe);
    } else if (type instanceof Class<?> plain && plain != Diagnostic.class && seen.add(plain)) {
      if (plain.isEnum()) {
        Stream.of(plain.getEnumConstants())
            .forEach(
                constant -> parts.add(plain.getSimpleName() + "." + ((Enum<?>) constant).name()));
      } else if (plain.isRecord()) {
        RecordComponent[] components = plain.getRecordComponents();
        parts.add(
            plain.getSimpleName()
                + Stream.of(components)
                    .map(
                        each ->
                            each.getGenericType().getTypeName().replaceAll("\\w+[.$]", "")
                                + " "
                                + each.getName())
                    .toList());
        Stream.of(components).forEach(each -> describe(each.getGenericType()));
      } else if (plain.isInterface() && plain.isSealed()) {
        Stream.of(plain.getPermittedSubclasses()).forEach(this::describe);
      }
    }
  }

  @Test
  void allThatVersionOneMayHoldIsStillKnown() throws IOException {
    describe(PackedShader.class);

    try (InputStream in = getClass().getResourceAsStream("version-1.txt")) {
      assertThat(parts)
          .containsAll(new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList());
    }
  }
}
