package dev.heddle.export.internal.pipeline;

import dev.heddle.export.internal.glsl.GodotKernel;
import dev.heddle.export.internal.project.Folder;
import dev.heddle.export.internal.script.Namer;
import dev.heddle.export.internal.script.Script;
import dev.heddle.export.internal.script.Types;
import dev.heddle.internal.graph.ComputeNode;
import dev.heddle.pipeline.internal.assembly.Assembly;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The class of a planned pipeline, with the files that it loads. */
final class PipelineClass {
  private static final String[] INHERITED = {
    "device",
    "frame",
    "time",
    "dt",
    "mouse",
    "drag",
    "point",
    "open",
    "step",
    "reset",
    "screen_size",
    "_is_open",
    "_is_bound",
    "_reported",
    "_declare",
    "_bind",
    "_run",
    "_kernel",
    "_allows",
    "_takes",
    "_given",
    "_is_declaring",
    "_watch"
  };

  final Assembly assembly;
  final Selection selection;
  final ResourceFields memory;
  final Params params;
  final String text;

  PipelineClass(
      Assembly assembly,
      Selection selection,
      Folder folder,
      Map<List<Object>, List<GodotKernel>> fitted) {
    this.assembly = assembly;
    this.selection = selection;
    Namer names = new Namer(INHERITED);
    Types types = new Types(names);
    params = new Params(assembly, selection, names);
    memory = new ResourceFields(assembly, selection, names, types);
    Dispatch.Context context =
        new Dispatch.Context(assembly, memory, params, names, folder, fitted);
    Map<ComputeNode, Dispatch> dispatches = new LinkedHashMap<>();
    selection
        .all()
        .map(step -> step.node)
        .filter(ComputeNode.class::isInstance)
        .forEach(
            node ->
                dispatches.computeIfAbsent(
                    (ComputeNode) node, same -> new Dispatch(same, context)));

    Script script =
        new Script()
            .line("class_name %s", folder.className("Pipeline"))
            .line("extends HeddleGraph");
    script.doc(folder.origin() + " Call step() once a frame.").line("");
    params.declare(script);
    memory.declareProperties(script.line(""));
    memory.declareVariables(script.line(""));
    dispatches.values().forEach(dispatch -> script.line("var %s: HeddleKernel", dispatch.variable));
    script
        .section("")
        .block(
            "func _declare() -> void",
            () -> {
              memory.create(script, folder);
              dispatches.values().forEach(dispatch -> dispatch.create(script));
            });
    script
        .section("")
        .block(
            "func _bind() -> void",
            () -> dispatches.values().forEach(dispatch -> dispatch.prepare(script)));
    script
        .section("")
        .block(
            "func _run() -> void", () -> new Frame(selection, context, dispatches).write(script));
    memory.declareFunctions(script);
    types.declare(script);
    text = script.toString().replaceAll("\n\n+(?=var|@)", "\n\n");
  }
}
