package dev.heddle.pipeline.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.Format;
import dev.heddle.Sampler;
import dev.heddle.Size;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.model.Binding;
import dev.heddle.compiler.internal.model.CompiledKernel;
import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.compiler.internal.model.ResourceType.Counter.Role;
import dev.heddle.internal.packing.TexelFormat;
import dev.heddle.pipeline.internal.data.BufferData;
import dev.heddle.pipeline.internal.data.Samples;
import dev.heddle.pipeline.internal.data.TextureData;
import dev.heddle.pipeline.internal.data.TextureTarget;
import dev.heddle.pipeline.internal.files.DataFile;
import dev.heddle.pipeline.internal.run.RunRequest.Extent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers what the options say of one resource, and checks that against its declaration. */
final class ResourceDraft {
  private final CompiledKernel kernel;
  private final Binding binding;
  private @Nullable DataFile file;
  private @Nullable Extent extent;
  private @Nullable Sampler sampler;
  private @Nullable Long counter;
  private boolean mips;

  ResourceDraft(CompiledKernel kernel, Binding binding) {
    this.kernel = kernel;
    this.binding = binding;
  }

  /** Returns the options that would give a binding its resource. */
  static String optionsFor(Binding binding) {
    String name = binding.name();
    if (binding.type() instanceof ResourceType.SamplerState) {
      return "--sampler " + name + "=linear,clamp";
    }
    String size = "COUNT";
    if (binding.type() instanceof ResourceType.Image image) {
      size = sidesOf(TextureTarget.of(image));
    } else if (binding.type() instanceof ResourceType.Storage storage
        && storage.layout().fixedLength() > 0) {
      size = String.valueOf(storage.layout().fixedLength());
    }
    return "--in " + name + "=FILE or --new " + name + "=" + size;
  }

  /** Returns a data file for a binding, to be read. */
  private static DataFile fileFor(Binding binding, Path path, boolean flipY) {
    return binding.type() instanceof ResourceType.Storage
        ? DataFile.ofBuffer(path)
        : DataFile.ofTexture(path, flipY);
  }

  /** Returns what a buffer's counter is for, if it has one. */
  static Optional<Role> counterRole(Binding binding) {
    return binding.type() instanceof ResourceType.Storage storage
        ? Optional.ofNullable(storage.counter()).map(ResourceType.Counter::role)
        : Optional.empty();
  }

  void in(Path path, boolean flipY) {
    allow("--in", !(binding.type() instanceof ResourceType.SamplerState), file);
    file = fileFor(binding, path, flipY);
  }

  void extent(Extent given) {
    allow("--new", !(binding.type() instanceof ResourceType.SamplerState), extent);
    extent = given;
  }

  void sampler(Sampler given) {
    boolean samples =
        binding.type() instanceof ResourceType.SamplerState
            || (binding.type() instanceof ResourceType.Image image
                && image.use() == ResourceType.Use.COMBINED)
            || kernel.bindings().stream().anyMatch(this::isSamplerNamedAfterThis);
    allow("--sampler", samples, sampler);
    sampler = given;
  }

  void counter(long given) {
    allow("--counter", counterRole(binding).isPresent(), counter);
    counter = given;
  }

  void mips() {
    allow(
        "--mips",
        binding.type() instanceof ResourceType.Image image
            && image.use() != ResourceType.Use.STORAGE,
        null);
    mips = true;
  }

  /** Tells whether the options are enough to make the resource. */
  boolean isGiven() {
    return file != null || extent != null || binding.type() instanceof ResourceType.SamplerState;
  }

  /** Tells whether another declaration is a view of this buffer or texture. */
  boolean serves(Binding other) {
    return (file != null || extent != null)
        && other.slot().coincides(binding.slot())
        && other.type().getClass() == binding.type().getClass();
  }

  /** Reads the resource's file, if it has one. */
  Resource read() {
    if (binding.type() instanceof ResourceType.Storage storage) {
      return buffer(storage.layout());
    }
    if (binding.type() instanceof ResourceType.Image image) {
      return texture(TextureTarget.of(image), image.channels());
    }
    return new Resource.OfSampler(binding, requireNonNull(sampler));
  }

  private Resource buffer(BufferLayout layout) {
    Optional<BufferData> data = Optional.ofNullable(file).map(f -> f.readBuffer(layout));
    long given = data.map(BufferData::length).orElse(0);
    if (extent == null) {
      return new Resource.OfBuffer(binding, given, data, firstCount(data, given));
    }
    if (extent.sides().size() > 1 || extent.format().isPresent()) {
      throw error(ErrorId.WRONG_TYPE, "so it takes a count alone: " + optionsFor(binding));
    }
    long length = extent.sides().get(0);
    if (layout.fixedLength() > 0 && length != layout.fixedLength()) {
      throw error(ErrorId.LAYOUT_MISMATCH, "of a fixed length; use " + optionsFor(binding));
    }
    if (length < given) {
      throw error(
          ErrorId.OUT_OF_RANGE,
          "and --in gives it " + given + " elements, but --new makes room for only " + length);
    }
    return new Resource.OfBuffer(binding, length, data, firstCount(data, length));
  }

  /** An append or consume buffer holds its file's elements; with no file, the latter is full. */
  private long firstCount(Optional<BufferData> data, long length) {
    Role role = counterRole(binding).orElse(Role.PLAIN);
    long held = data.isPresent() ? data.get().length() : role == Role.CONSUME ? length : 0;
    return requireNonNullElse(counter, role == Role.PLAIN ? 0 : held);
  }

  private boolean isSamplerNamedAfterThis(Binding other) {
    return other.type() instanceof ResourceType.SamplerState state
        && binding.name().equals(state.texture());
  }

  private Resource texture(TextureTarget declared, int channels) {
    TextureTarget target = extent == null ? declared : withExtent(declared, extent);
    Optional<TextureData> data = Optional.ofNullable(file).map(f -> f.readTexture(target));
    TextureSpec spec = data.map(TextureData::spec).orElseGet(() -> zeroed(target, channels));
    return new Resource.OfTexture(
        binding, mips ? spec.withMips() : spec, data, Optional.ofNullable(sampler));
  }

  private TextureTarget withExtent(TextureTarget declared, Extent given) {
    List<Long> sides = new ArrayList<>(given.sides());
    if (declared.shape() == TextureSpec.Shape.CUBE && sides.size() == 2) {
      sides.add(6L);
    }
    if (sides.size() < declared.rank()
        || sides.stream().skip(declared.rank()).anyMatch(n -> n > 1)) {
      throw error(ErrorId.WRONG_FORMAT, "so its size is " + sidesOf(declared));
    }
    if (Collections.max(sides) > Integer.MAX_VALUE) {
      throw error(
          ErrorId.DEVICE_LIMIT, "and no device has one with a side of " + Collections.max(sides));
    }
    sides.addAll(List.of(1L, 1L));
    Size size =
        declared.shape() == TextureSpec.Shape.D1_ARRAY
            ? new Size(sides.get(0), 1, sides.get(1))
            : new Size(sides.get(0), sides.get(1), sides.get(2));
    Format format = given.format().map(Format::named).orElse(declared.format());
    if (format != null && TexelFormat.of(format).scalar() != declared.texel()) {
      throw error(
          ErrorId.WRONG_FORMAT,
          "which needs a format of " + declared.texel().glsl() + " texels, not " + format);
    }
    return new TextureTarget(
        declared.shape(), declared.texel(), format, size, declared.writtenChannels());
  }

  private static TextureSpec zeroed(TextureTarget target, int channels) {
    Format widest = Samples.formatFor(target.texel(), channels, target.texel());
    return target.spec(requireNonNull(target.size()), requireNonNullElse(target.format(), widest));
  }

  private static String sidesOf(TextureTarget target) {
    return switch (target.shape()) {
      case D1 -> "W";
      case D1_ARRAY -> "WxLAYERS";
      case D2, CUBE -> "WxH";
      case D2_ARRAY, CUBE_ARRAY -> "WxHxLAYERS";
      case D3 -> "WxHxD";
    };
  }

  private void allow(String option, boolean applies, @Nullable Object earlier) {
    if (!applies) {
      throw error(ErrorId.WRONG_TYPE, "which takes no " + option);
    }
    if (earlier != null) {
      throw error(ErrorId.AMBIGUOUS_NAME, "and two " + option + " options name it; keep one");
    }
  }

  private HeddleException error(ErrorId id, String rest) {
    return new HeddleException(
        id,
        "in %s, '%s' is %s, %s"
            .formatted(kernel, binding.name(), binding.type().withArticle(), rest));
  }
}
