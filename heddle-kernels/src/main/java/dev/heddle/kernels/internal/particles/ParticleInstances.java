package dev.heddle.kernels.internal.particles;

import dev.heddle.ComputePass;
import dev.heddle.GraphBuilder;
import dev.heddle.LibraryPass;
import dev.heddle.kernels.internal.Buffers;
import dev.heddle.kernels.internal.Words;
import dev.heddle.kernels.internal.points.PointKernels;
import java.util.List;

/** Writes a transform for each live particle, laid out as the buffer of a Godot MultiMesh. */
public record ParticleInstances() implements LibraryPass {
  private static final int TRANSFORM_VECTORS = 3;
  private static final int VECTOR_BYTES = 4 * Float.BYTES;

  @Override
  public String name() {
    return "particle-instances";
  }

  @Override
  public void addTo(GraphBuilder graph, LibraryPass.Arguments arguments) {
    Pool pool = Pool.of(arguments);
    LiveList list =
        arguments.has("list") || arguments.has("count")
            ? LiveList.of(arguments, pool.positions())
            : null;
    Words instances = Buffers.vectors(arguments, "instances");
    Words command =
        arguments.has("command")
            ? Buffers.uints(arguments, "command").atLeast(2, "a command takes")
            : null;
    Buffers.allApart(
        pool.positions(),
        pool.velocities(),
        list == null ? null : list.slots(),
        list == null ? null : list.count(),
        instances,
        command);
    boolean hasColour = arguments.flag("use-colours");
    boolean hasCustom = arguments.flag("use-custom-data");
    int vectors = TRANSFORM_VECTORS + (hasColour ? 1 : 0) + (hasCustom ? 1 : 0);
    long room = instances.length() / vectors;
    // An overflow is told in the elements that the buffer was declared with.
    int stride = instances.buffer().layout().stride();
    PointKernels kernels =
        LiveList.kernels(graph, arguments)
            .with("HAS_LIST", list != null)
            .with("HAS_COMMAND", command != null)
            .with("HAS_COLOUR", hasColour)
            .with("HAS_CUSTOM", hasCustom);
    ComputePass pass =
        kernels
            .dispatch("write", "instances.comp", room)
            .set("room", room)
            .set("instanceBytes", vectors * VECTOR_BYTES)
            .set("elementBytes", stride)
            .set(
                "isAligned",
                arguments.choice("facing", List.of("fixed", "velocity")).equals("velocity"))
            .bind("Instances", instances.raw())
            .bind("Needed", arguments.needed("instances", instances.buffer().length()));
    pool.bindTo(pass);
    Look.forward(kernels, pass);
    if (list != null) {

      pass.bind("List", list.slots().raw()).bind("Count", list.count().raw());
    }
    if (command != null) {
      pass.bind("Command", command.raw());
    }
  }
}
