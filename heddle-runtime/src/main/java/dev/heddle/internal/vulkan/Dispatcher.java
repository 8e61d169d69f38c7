package dev.heddle.internal.vulkan;

import static org.lwjgl.vulkan.KHRPushDescriptor.vkCmdPushDescriptorSetWithTemplateKHR;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.nvkCmdBindDescriptorSets;
import static org.lwjgl.vulkan.VK10.nvkCmdPushConstants;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;
import static org.lwjgl.vulkan.VK10.vkCmdDispatchIndirect;
import static org.lwjgl.vulkan.VK11.vkUpdateDescriptorSetWithTemplate;

import dev.heddle.Size;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Records dispatches. This is the hot path: it allocates nothing, and binds only what changed. */
public final class Dispatcher {
  /** The size of the three group counts of an indirect dispatch. */
  public static final int INDIRECT_BYTES = 3 * Integer.BYTES;

  private final Device device;
  private final CommandStream stream;
  private final long mostGroups;
  final HostArena uniforms;
  private ByteBuffer scratch = BufferUtils.createByteBuffer(1024);
  private @Nullable Pipeline bound;
  private long boundHandle;
  private long boundIn;

  Dispatcher(Device device) {
    this.device = device;
    this.stream = device.stream;
    Size most = device.physical.maxGroupCount();
    this.mostGroups = Math.max(most.x(), Math.max(most.y(), most.z()));
    this.uniforms = new HostArena(device, HostArena.Purpose.UNIFORMS);
  }

  public void dispatch(Pipeline pipeline, Arguments arguments, int x, int y, int z) {
    long handle = pipeline.handleFor(Math.max(x, Math.max(y, z)));
    stageUniforms(arguments);
    vkCmdDispatch(begin(pipeline, handle, arguments), x, y, z);
    end(pipeline);
  }

  public void dispatchIndirect(
      Pipeline pipeline, Arguments arguments, DeviceBuffer counts, long offset) {
    if (isWritten(arguments, counts)) {
      // The device may still be reading the counts while the kernel overwrites them.
      DeviceBuffer copy =
          DeviceBuffer.create(device, "a temporary copy of the group counts", INDIRECT_BYTES);
      counts.copyTo(offset, copy, 0, INDIRECT_BYTES);
      dispatchIndirect(pipeline, arguments, copy, 0);
      stream.release(copy);
      return;
    }
    long handle = pipeline.handleFor(mostGroups);
    stageUniforms(arguments);
    stream.use(counts, Hazards.Stage.INDIRECT, false);
    vkCmdDispatchIndirect(begin(pipeline, handle, arguments), counts.handle, offset);
    end(pipeline);
  }

  static boolean isWritten(Arguments arguments, DeviceBuffer buffer) {
    for (int i = 0; i < arguments.resources.length; i++) {
      if (arguments.resources[i] == buffer && arguments.descriptors.get(i).access().writes()) {
        return true;
      }
    }
    return false;
  }

  /** Each change gets a fresh copy, so earlier dispatches keep their values with no barrier. */
  void stageUniforms(Arguments arguments) {
    Recording recording = stream.capturing();
    if (arguments.uniforms.length == 0) {
      return;
    } else if (recording != null) {
      recording.place(arguments);
    } else if (arguments.stagedVersion != arguments.version
        || arguments.uniformsBatch != stream.nextBatch()) {
      HostArena.Block block = uniforms.allocate(arguments.uniforms.length);
      block.bytes.put(block.offset, arguments.uniforms);
      arguments.placeUniforms(block.buffer, block.offset);
      arguments.uniformsBatch = stream.nextBatch();
      arguments.stagedVersion = arguments.version;
    }
  }

  void forgetBound() {
    bound = null;
  }

  private void end(Pipeline pipeline) {
    if (stream.marksSections()) {
      stream.noteInSection(pipeline.stats);
      stream.endSection(pipeline.name);
    }
    stream.endCommand();
  }

  private VkCommandBuffer begin(Pipeline pipeline, long handle, Arguments arguments) {
    pipeline.declareUses(arguments, Hazards.Stage.COMPUTE);
    if (stream.marksSections()) {
      stream.beginSection(pipeline.name);
    }
    Batch batch = stream.beginCommand();
    boolean switches = bound != pipeline || boundHandle != handle || boundIn != batch.number;
    if (switches) {
      vkCmdBindPipeline(batch.commands, VK_PIPELINE_BIND_POINT_COMPUTE, handle);
      stream.noteKernel(pipeline.name);
      stream.hold(pipeline);
      bound = pipeline;
      boundHandle = handle;
      boundIn = batch.number;
    }
    if (switches || arguments.descriptorsChanged) {
      bindDescriptors(batch, pipeline, arguments.words);
      arguments.descriptorsChanged = false;
    }
    if (arguments.push.length > 0) {
      long bytes = MemoryUtil.memAddress(scratch(arguments.push.length).put(0, arguments.push));
      nvkCmdPushConstants(
          batch.commands,
          pipeline.layout,
          VK_SHADER_STAGE_COMPUTE_BIT,
          0,
          arguments.push.length,
          bytes);
    }
    return batch.commands;
  }

  void bindDescriptors(Batch batch, Pipeline pipeline, long[] words) {
    int descriptors = words.length / Arguments.WORDS + pipeline.ownBuffers.size();
    if (descriptors == 0) {
      return;
    }
    ByteBuffer data = scratch(descriptors * Arguments.WORDS * Long.BYTES);
    for (int i = 0; i < words.length; i++) {
      data.putLong(i * Long.BYTES, words[i]);
    }
    for (int i = 0; i < pipeline.ownBuffers.size(); i++) {
      int at = (words.length + i * Arguments.WORDS) * Long.BYTES;
      DeviceBuffer own = pipeline.ownBuffers.get(i);
      data.putLong(at, own.handle)
          .putLong(at + Long.BYTES, 0)
          .putLong(at + 2 * Long.BYTES, own.size());
    }
    long address = MemoryUtil.memAddress(data);
    if (pipeline.pushesDescriptors) {
      vkCmdPushDescriptorSetWithTemplateKHR(
          batch.commands, pipeline.template, pipeline.layout, 0, address);
    } else {
      long set = batch.newSet(pipeline.setLayout, descriptors);
      vkUpdateDescriptorSetWithTemplate(device.handle, set, pipeline.template, address);
      data.putLong(0, set);
      nvkCmdBindDescriptorSets(
          batch.commands, pipeline.bindPoint, pipeline.layout, 0, 1, address, 0, 0);
    }
  }

  private ByteBuffer scratch(int bytes) {
    if (scratch.capacity() < bytes) {
      scratch = BufferUtils.createByteBuffer(bytes);
    }
    return scratch;
  }
}
