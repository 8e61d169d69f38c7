package dev.heddle.compiler.internal.hlsl.tree;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the values that write a global variable or a resource, themselves or through calls. */
public final class SideEffects {
  private static final String WRITING_METHODS = "Append|Consume|(In|De)crementCounter|Store.*";

  private final Map<Routine, Boolean> routines = new HashMap<>();

  public boolean of(Value value) {
    boolean[] found = {false};
    Walk.values(value, part -> found[0] |= writes(part));
    return found[0];
  }

  private boolean of(Routine routine) {
    // The first entry ends a recursion.
    Boolean known = routines.putIfAbsent(routine, false);
    if (known != null) {
      return known;
    }
    Routine.Definition definition = routine.definition();
    boolean[] found = {false};
    Walk.values(
        definition == null ? List.of() : definition.body(), part -> found[0] |= writes(part));
    routines.put(routine, found[0]);
    return found[0];
  }

  private boolean writes(Value value) {
    return (value instanceof Value.Call call && of(call.routine()))
        || (value instanceof Value.Method method && method.at().text().matches(WRITING_METHODS))
        || Walk.targets(value).stream()
            .map(Value::root)
            .anyMatch(
                root ->
                    root instanceof Value.Element
                        || (root instanceof Value.Ref ref && ref.variable().storage().isGlobal()));
  }
}
