package dev.heddle.internal.vulkan;

import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDraw;
import static org.lwjgl.vulkan.VK10.vkCmdDrawIndirect;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import java.util.List;
import java.util.function.Consumer;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Records a draw, in a render pass of its own. Only graphs draw, and they replay what they have
 * recorded, so this may allocate.
 *
 * @param attachments the colour targets by rising location, and then the depth target
 */
public record DrawCommand(
    Device device,
    Pipeline pipeline,
    Arguments arguments,
    DrawState state,
    List<Attachment> attachments) {
  /** The integers that an indirect draw takes. */
  public static final int INDIRECT_WORDS = 4;

  /** Takes both counts as unsigned. With none of either, targets are still cleared. */
  public void draw(int vertices, int instances) {
    record(commands -> vkCmdDraw(commands, vertices, instances, 0, 0));
  }

  public void drawIndirect(DeviceBuffer counts, long offset) {
    int bytes = INDIRECT_WORDS * Integer.BYTES;
    if (Dispatcher.isWritten(arguments, counts)) {
      // The device may still be reading the counts while a shader overwrites them.
      DeviceBuffer copy = DeviceBuffer.create(device, "a temporary copy of a draw's counts", bytes);
      counts.copyTo(offset, copy, 0, bytes);
      drawIndirect(copy, 0);
      device.stream.release(copy);
    } else {
      device.stream.use(counts, Hazards.Stage.INDIRECT, false);
      record(commands -> vkCmdDrawIndirect(commands, counts.handle, offset, 1, bytes));
    }
  }

  private void record(Consumer<VkCommandBuffer> draw) {
    CommandStream stream = device.stream;
    Framebuffer framebuffer = Framebuffer.create(device, state, attachments);
    device.dispatcher().stageUniforms(arguments);
    pipeline.declareUses(arguments, Hazards.Stage.DRAW);
    // A render pass ends by storing every target, even depth that it has only tested.
    attachments.forEach(target -> stream.use(target.image(), Hazards.Stage.DRAW, true));
    Batch batch = stream.beginCommand();
    stream.hold(framebuffer);
    stream.release(framebuffer);
    stream.hold(pipeline);
    stream.noteKernel(pipeline.name);
    framebuffer.begin(batch.commands);
    vkCmdBindPipeline(batch.commands, pipeline.bindPoint, pipeline.handle);
    device.dispatcher().bindDescriptors(batch, pipeline, arguments.words);
    draw.accept(batch.commands);
    vkCmdEndRenderPass(batch.commands);
    stream.endCommand();
  }
}
