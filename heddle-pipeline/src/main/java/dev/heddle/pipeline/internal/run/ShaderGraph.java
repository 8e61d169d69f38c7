package dev.heddle.pipeline.internal.run;

import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.Constant;
import dev.heddle.compiler.internal.model.ConstantBlock;
import dev.heddle.internal.KernelConstants;
import dev.heddle.internal.graph.ComputeNode;
import dev.heddle.internal.graph.GraphImpl;
import dev.heddle.pipeline.internal.data.ConstantData;
import java.util.ArrayList;
import java.util.List;

/** A run of a shader as a graph of one pass, whose code and constants may change as it runs. */
public final class ShaderGraph {
  private final GraphImpl graph;
  private final ComputeNode pass;
  private final List<Resource> resources;
  private final boolean hasDefaultThreads;

  ShaderGraph(GraphImpl graph, ComputeNode pass, RunPlan plan, RunRequest request) {
    this.graph = graph;
    this.pass = pass;
    this.resources = plan.resources();
    this.hasDefaultThreads = request.launch().isEmpty();
  }

  public GraphImpl graph() {
    return graph;
  }

  /** Unless the request gave a count, has the pass cover the work that it now has. */
  public void fitThreads() {
    if (!hasDefaultThreads) {
      return;
    }
    CompiledKernel kernel = pass.program().kernel;
    List<ConstantData> constants = new ArrayList<>();
    for (ConstantBlock block : kernel.blocks()) {
      KernelConstants.Values values = pass.valuesOf(block);
      for (DataType.Member member : block.type().members()) {
        int size = member.type().size();
        if (!values.set().get(member.offset(), member.offset() + size).isEmpty()) {
          constants.add(
              new ConstantData(
                  new Constant(block, member.offset(), member.type()),
                  values.bytes().slice(member.offset(), size)));
        }
      }
    }
    pass.threads(DefaultThreads.of(kernel, resources, constants));
  }
}
