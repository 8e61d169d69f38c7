package dev.heddle.export.internal.glsl;

import static java.util.stream.Collectors.joining;

import dev.heddle.Format;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.ConstantBlock;
import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.compiler.internal.model.Slot;
import dev.heddle.compiler.internal.natives.Glslang;
import dev.heddle.compiler.internal.source.Origin;
import dev.heddle.compiler.internal.spirv.SpirvModule;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Edits a kernel's flat GLSL so that it meets none of Godot's traps. */
final class Lowering {
  private static final String MODF =
      "TYPE heddleModf(TYPE x, out TYPE whole) { whole = trunc(x); return mix(x - whole, TYPE(0), isinf(x)); }\n";

  private final Code code;
  private final SpirvModule module;
  private final CompiledKernel plain;
  private int nextBinding;

  private Lowering(Flat flat, CompiledKernel plain) {
    this.code = new Code(flat.pruned());
    this.module = new SpirvModule(plain.spirv());
    this.plain = plain;
    nextBinding =
        1
            + Stream.concat(
                    plain.bindings().stream().map(Binding::slot),
                    plain.blocks().stream()
                        .flatMap(
                            block ->
                                block.delivery() instanceof ConstantBlock.Uniform uniform
                                    ? Stream.of(uniform.slot())
                                    : Stream.of()))
                .filter(slot -> slot.set() == 0)
                .mapToInt(Slot::binding)
                .max()
                .orElse(-1);
  }

  /**
   * Returns the text from {@code #version} on.
   *
   * @param plain the kernel as its GLSL declares it
   * @param formats for images that declare none, by their names in the GLSL
   */
  static String text(Flat flat, CompiledKernel plain, Map<String, Format> formats) {
    Lowering lowering = new Lowering(flat, plain);
    Code code = lowering.code;
    // HLSL is translated with guards, and the library's kernels have their own.
    boolean guards = !GodotKernel.isHlsl(flat.origin) && !(flat.origin instanceof Origin.Resource);
    for (ConstantBlock block : plain.blocks()) {
      if (block.delivery() instanceof ConstantBlock.Push) {
        PushBlock.lower(code, block.type(), () -> lowering.nextBinding++);
      }
    }
    Lengths.lower(code, lowering.module, plain.bindings(), guards, () -> lowering.nextBinding++);
    lowering.declareFormats(formats);
    lowering.matchViews();
    lowering.replaceModf();
    lowering.protectLoops();

    String text = forImporter(code);
    Glslang.Result result = Glslang.compileForVulkan11(text);
    if (result.spirv().length == 0) {
      throw flat.refusal(
          0, flat.kernel + " does not compile once it is fitted to Godot: " + result.log().strip());
    } else if (new SpirvModule(result.spirv()).takesArrayLengths()) {
      throw flat.refusal(
          "\\.\\s*length\\s*\\(",
          "Godot pads buffers, so length() must be replaced, which takes a plain name before it: no macro's parameter and no array of buffers");
    }
    return text;
  }

  private void declareFormats(Map<String, Format> formats) {
    formats.forEach(
        (name, format) ->
            code.replace(
                "\\blayout\\s*\\([^()]*()\\)[^;(){}]*\\b[iu]?image\\w+\\s+"
                    + Pattern.quote(name)
                    + "\\s*;",
                ", " + format));
  }

  /** Godot refuses two views of one buffer unless both are writable or neither is. */
  private void matchViews() {
    for (Binding binding : plain.bindings()) {
      List<String> views =
          plain.bindings().stream()
              .filter(
                  other ->
                      other.type() instanceof ResourceType.Storage
                          && other.slot().coincides(binding.slot()))
              .map(
                  other ->
                      "\\b(readonly\\s+)[^;{}]*\\b"
                          + module.blockName(other.slot().variable())
                          + "\\s*\\{")
              .toList();
      if (views.stream().anyMatch(view -> code.find(view).findAny().isEmpty())) {
        views.forEach(view -> code.replace(view, ""));
      }
    }
  }

  /** Godot's optimiser drops a call of modf whose result is not used, with what it stores. */
  private void replaceModf() {
    String call = "\\b(modf)\\s*\\(";
    if (code.find(call).findAny().isPresent()) {
      code.replace(call, "heddleModf");
      code.declare(
          "// Godot's optimiser drops modf where only the whole part is used.\n"
              + Stream.of("float", "vec2", "vec3", "vec4")
                  .map(type -> MODF.replace("TYPE", type))
                  .collect(joining()));
    }
  }

  /**
   * Godot 4.6's optimiser can break a loop whose condition is constant. It leaves a shader alone
   * that has an instruction which it does not know, and the driver optimises anyway.
   */
  private void protectLoops() {
    if (!module.hasConstantLoopConditions()) {
      return;
    }
    code.replace("\\b(while\\s*\\(\\s*true\\s*\\))(?!\\s*;)", "for (;;)");
    int[] spirv = Glslang.compileForVulkan11(code.text()).spirv();
    if (spirv.length > 0 && new SpirvModule(spirv).hasConstantLoopConditions()) {
      code.declare(
          "// Keeps Godot's optimiser away, which can break a loop whose condition is constant.\n"
              + "float heddleUnused = vec2(0.0, 1.0)[gl_LocalInvocationIndex & 1u];\n");
    }
  }

  /** The importer wants ASCII, and acts on some words even within comments. */
  private static String forImporter(Code code) {
    int version = code.find("#\\h*version.*").findFirst().orElseThrow().start();
    String heading = code.text().substring(0, version).strip();
    String[] parts = code.text().substring(version).split("\n", 2);
    String text = parts[0] + "\n" + (heading.isEmpty() ? "" : heading + "\n") + parts[1];
    return Normalizer.normalize(text, Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .replaceAll("[^\\t\\n -~]", "?")
            .replaceAll("(?m)^(\\h*)#(?=\\[|include)", "$1* #")
            .replace("VERSION_DEFINES", "VERSIONDEFINES")
            .replaceAll("(?m)\\h+$", "")
            .replaceAll("\n{3,}", "\n\n")
            .strip()
        + "\n";
  }
}
