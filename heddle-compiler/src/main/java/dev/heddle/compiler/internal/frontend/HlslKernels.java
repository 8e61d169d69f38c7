package dev.heddle.compiler.internal.frontend;

import static java.util.Objects.requireNonNull;

import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.glsl.GlslCompiler;
import dev.heddle.compiler.internal.hlsl.lower.Translation;
import dev.heddle.compiler.internal.hlsl.preprocess.Preprocessor;
import dev.heddle.compiler.internal.hlsl.preprocess.Sources;
import dev.heddle.compiler.internal.hlsl.tree.Program;
import dev.heddle.compiler.internal.hlsl.tree.Routine;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.CompiledShader;
import dev.heddle.compiler.internal.source.SourceFile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Takes HLSL kernels through translation and glslang. Equal GLSL is compiled once. */
final class HlslKernels {
  private final Sources sources;
  private final CompileOptions options;
  private final GlslCompiler glsl;
  private final Map<String, CompiledKernel> compiled = new ConcurrentHashMap<>();
  private final Set<Diagnostic> warnings = ConcurrentHashMap.newKeySet();

  HlslKernels(Sources sources, CompileOptions options, GlslCompiler glsl) {
    this.sources = sources;
    this.options = options;
    this.glsl = glsl;
  }

  /** Returns the functions that have {@code numthreads}. */
  static List<Routine> entryPoints(Program program) {
    return program.functions().stream()
        .filter(
            routine -> routine.definition() != null && !routine.definition().groupSize().isEmpty())
        .toList();
  }

  CompiledKernel compile(Program program, Routine kernel) {
    Translation translation =
        new Translation(program, kernel, Preprocessor.heading(sources), options);
    warnings.addAll(translation.warnings());
    CompiledKernel result = compiled.get(translation.glsl());
    if (result == null) {
      result = compile(kernel, translation);
      compiled.put(translation.glsl(), result);
    }
    return translation.asDeclared(kernel.name(), result);
  }

  private CompiledKernel compile(Routine kernel, Translation translation) {
    String name = kernel.name();
    try {
      return glsl.compileTranslation(
          new SourceFile(sources.root(), translation.glsl()), name, translation.files());
    } catch (HeddleException e) {
      Diagnostic cause = e.diagnostics().get(0);
      if (e.id() == ErrorId.LIMIT_EXCEEDED) {
        // Its own line is one of the GLSL.
        throw requireNonNull(kernel.definition()).at().error(e.id(), cause.message());
      } else if (e.id() != ErrorId.COMPILE_ERROR) {
        throw e;
      }
      throw sources
          .root()
          .error(
              ErrorId.INTERNAL_ERROR,
              "the GLSL made for kernel '"
                  + name
                  + "' does not compile, which is a bug in Heddle; please report it with this"
                  + " shader: "
                  + cause.message()
                  + (cause.sourceLine() == null ? "" : ", in: " + cause.sourceLine().strip()));
    }
  }

  void warn(Diagnostic warning) {
    warnings.add(warning);
  }

  /** Returns a shader of some kernels, with the warnings of all that were compiled. */
  CompiledShader shader(List<CompiledKernel> kernels, List<List<String>> keywords) {
    Comparator<Diagnostic> byPlace =
        Comparator.<Diagnostic, String>comparing(warning -> String.valueOf(warning.file()))
            .thenComparingInt(Diagnostic::line)
            .thenComparing(Diagnostic::message);
    return new CompiledShader(
        sources.root().name(), kernels, keywords, warnings.stream().sorted(byPlace).toList());
  }
}
