package dev.heddle.compiler.internal.packed;

import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.internal.ShaderCompiler;
import dev.heddle.compiler.internal.debug.DebugInfo;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.CompiledShader;
import dev.heddle.compiler.internal.model.DrawStages;
import dev.heddle.compiler.internal.source.Origin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The SPIR-V and reflection of a shader, in each variant that a program may ask for.
 *
 * <p>The file is this record as JSON, so the records of {@code model} and {@code layout} are its
 * format. A change to them needs a new version and a reader for the old.
 */
public record PackedShader(int version, List<Variant> variants, @Nullable CompiledShader draws) {
  public static final String EXTENSION = "packed";

  private static final int VERSION = 1;
  private static final int MOST_KEYWORD_VARIANTS = 256;

  /** One compilation. Where there is none with guards or with lines, the plain one serves. */
  public record Variant(
      List<String> keywords, boolean hasGuards, boolean hasLines, CompiledShader shader) {}

  /**
   * Compiles every variant.
   *
   * @param name what messages call the shader when it runs
   * @param keepsLines whether to add the variants for debug mode, which hold the source
   */
  public static PackedShader compile(
      Origin origin,
      String name,
      CompileOptions options,
      boolean keepsLines,
      Consumer<Diagnostic> warnings) {
    // A define fixes the keyword of its pragma, which is then no choice of the program's.
    Predicate<List<String>> isOpen = set -> set.stream().noneMatch(options.defines()::containsKey);
    UnaryOperator<CompiledShader> bare =
        shader -> {
          shader.warnings().forEach(warnings);
          return new CompiledShader(
              name,
              shader.kernels().stream().map(PackedShader::withoutText).toList(),
              shader.keywords().stream().filter(isOpen).toList(),
              List.of());
        };
    List<Variant> variants = new ArrayList<>();
    if (ShaderCompiler.holdsKernels(origin)) {
      List<List<String>> sets =
          ShaderCompiler.compile(origin, options).keywords().stream().filter(isOpen).toList();
      for (List<String> keywords : combinations(origin, sets)) {
        CompileOptions own =
            keywords.stream().reduce(options, CompileOptions::define, (one, other) -> other);
        CompiledShader plain = ShaderCompiler.compile(origin, own);
        variants.add(new Variant(keywords, false, false, bare.apply(plain)));
        CompiledShader guarded = ShaderCompiler.compile(origin, own.rangeGuards(true));
        if (!texts(guarded).equals(texts(plain))) {
          variants.add(new Variant(keywords, true, false, bare.apply(guarded)));
        }
        if (keepsLines) {
          variants.add(
              new Variant(
                  keywords,
                  false,
                  true,
                  bare.apply(ShaderCompiler.compile(origin, own.define(DebugInfo.MACRO)))));
        }
      }
    }
    return new PackedShader(
        VERSION,
        variants,
        ShaderCompiler.holdsDraws(origin)
            ? bare.apply(ShaderCompiler.compileDraws(origin, options))
            : null);
  }

  private static List<String> texts(CompiledShader shader) {
    return shader.kernels().stream().map(CompiledKernel::glsl).toList();
  }

  private static CompiledKernel withoutText(CompiledKernel kernel) {
    DrawStages stages = kernel.stages();
    return new CompiledKernel(
        kernel.name(),
        "",
        kernel.spirv(),
        kernel.entryPoint(),
        kernel.groupSize(),
        kernel.sharedBytes(),
        kernel.bindings(),
        kernel.blocks(),
        kernel.sampledPairs(),
        stages == null ? null : stages.edited(code -> withoutText(code.kernel())));
  }

  private static List<List<String>> combinations(Origin origin, List<List<String>> sets) {
    List<List<String>> all = List.of(List.of());
    for (List<String> set : sets) {
      all =
          all.stream()
              .flatMap(
                  earlier ->
                      set.stream()
                          .map(next -> sorted(Stream.concat(earlier.stream(), Stream.of(next)))))
              .distinct()
              .toList();
      if (all.size() > MOST_KEYWORD_VARIANTS) {
        throw origin.error(
            ErrorId.LIMIT_EXCEEDED,
            "its keywords make more than 256 variants, too many to pack; define some keywords in the build, or load it from its source");
      }
    }
    return all;
  }

  private static List<String> sorted(Stream<String> keywords) {
    return keywords.filter(keyword -> !keyword.isEmpty()).distinct().sorted().toList();
  }

  public byte[] bytes() {
    return RecordJson.write(this);
  }

  public static PackedShader read(Origin origin) {
    byte[] bytes = origin.bytes();
    try {
      if (RecordJson.leadingNumber(bytes) > VERSION) {
        throw origin.error(
            ErrorId.UNSUPPORTED,
            "a newer Heddle packed this; use the same version to build and to run");
      }
      return RecordJson.read(bytes, PackedShader.class);
    } catch (IOException e) {
      throw origin.error(
          ErrorId.INVALID_DATA,
          "this packed shader is damaged; build it again, with no resource filtering");
    }
  }

  public CompiledShader kernels(Origin origin, CompileOptions options) {
    if (variants.isEmpty()) {
      throw origin.error(ErrorId.NO_KERNEL, "this shader has no compute kernel");
    }
    List<List<String>> sets = variants.get(0).shader.keywords();
    checkDefines(origin, options, sets);
    List<String> keywords =
        sorted(
            sets.stream()
                .map(
                    set ->
                        set.stream()
                            .filter(options.defines()::containsKey)
                            .findFirst()
                            .orElse(set.get(0))));
    return variants.stream()
        .filter(variant -> variant.keywords.equals(keywords))
        .filter(
            variant ->
                (options.rangeGuards() || !variant.hasGuards)
                    && (DebugInfo.isWanted(options) || !variant.hasLines))
        .reduce((plainer, fuller) -> fuller)
        .orElseThrow()
        .shader;
  }

  public CompiledShader draws(Origin origin, CompileOptions options) {
    checkDefines(origin, options, List.of());
    if (draws == null) {
      throw origin.error(
          ErrorId.UNSUPPORTED, "this shader has no #[vertex] and #[fragment] sections");
    }
    return draws;
  }

  private static void checkDefines(Origin origin, CompileOptions options, List<List<String>> sets) {
    for (String name : options.defines().keySet()) {
      if (!name.equals(DebugInfo.MACRO) && sets.stream().noneMatch(set -> set.contains(name))) {
        throw origin.error(
            ErrorId.UNSUPPORTED,
            "this shader is compiled already; define '" + name + "' where it is built");
      }
    }
  }
}
