package dev.heddle.compiler.internal.frontend;

import dev.heddle.compiler.CompileOptions;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.glsl.GlslCompiler;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.CompiledShader;
import dev.heddle.compiler.internal.source.Origin;
import java.util.List;
import java.util.function.Consumer;

/** Turns a file of one dialect into kernels, usually by way of one GLSL text for each. */
public interface FrontEnd {
  /**
   * Tells a file that is meant to hold kernels from an include file or a shader of another stage.
   */
  boolean holdsKernels(Origin origin);

  /**
   * Compiles every kernel of a file.
   *
   * @throws HeddleException with places in the user's own files
   */
  CompiledShader compile(Origin origin, CompileOptions options, GlslCompiler glsl);

  /**
   * Compiles to find faults: every variant of a file, and with stand-ins for what its host defines.
   *
   * @param others takes the kernels that only other variants have, from any thread
   */
  default CompiledShader check(
      Origin origin, CompileOptions options, GlslCompiler glsl, Consumer<CompiledKernel> others) {
    return compile(origin, options, glsl);
  }

  /**
   * Returns the macros that a file's host defines and the options lack, for which 1 can stand in.
   */
  default List<String> missingMacros(Origin origin, CompileOptions options) {
    return List.of();
  }

  /** Tells whether a file has a vertex or a fragment stage. */
  default boolean holdsDraws(Origin origin) {
    return false;
  }

  /** Compiles the vertex and fragment stages of a file, as one draw for each of its versions. */
  default CompiledShader compileDraws(Origin origin, CompileOptions options, GlslCompiler glsl) {
    throw origin.error(
        ErrorId.UNSUPPORTED,
        "a draw takes a Godot .glsl file with a #[vertex] and a #[fragment] section");
  }
}
