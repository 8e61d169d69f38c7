package dev.heddle.internal.graph;

import dev.heddle.GraphTexture;
import dev.heddle.Sampler;
import dev.heddle.Size;
import dev.heddle.Texture;
import dev.heddle.TextureSpec;
import dev.heddle.internal.NullArguments;
import dev.heddle.internal.TextureImpl;
import dev.heddle.internal.TextureViews;
import dev.heddle.internal.vulkan.DeviceImage;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A view of a graph's texture at some age. */
public final class TextureRef extends Ref implements GraphTexture {
  private final TextureNode texture;
  private final TextureSpec spec;
  private final UnaryOperator<Texture> view;

  /** Where it starts in the whole texture. */
  private final int firstLevel;

  private final int firstLayer;

  private @Nullable Sampler sampler;

  TextureRef(TextureNode texture, int age, TextureSpec spec, UnaryOperator<Texture> view) {
    this(texture, age, spec, view, 0, 0);
  }

  private TextureRef(
      TextureNode texture,
      int age,
      TextureSpec spec,
      UnaryOperator<Texture> view,
      int firstLevel,
      int firstLayer) {
    super(texture, age);
    this.texture = texture;
    this.spec = spec;
    this.view = view;
    this.firstLevel = firstLevel;
    this.firstLayer = firstLayer;
  }

  @Override
  public TextureSpec spec() {
    return spec;
  }

  @Override
  public Size size() {
    return spec.shape() == TextureSpec.Shape.D1_ARRAY
        ? new Size(spec.width(), spec.depth(), 1)
        : spec.size();
  }

  @Override
  public Texture get() {
    return (Texture) fetch();
  }

  @Override
  boolean isView() {
    return !spec.equals(texture.spec);
  }

  @Override
  TextureImpl at(long frame) {
    return (TextureImpl) view.apply((Texture) super.at(frame));
  }

  /** Tells whether two views share any texels. */
  public boolean overlaps(TextureRef other) {
    return node == other.node && age == other.age && part().overlaps(other.part());
  }

  private DeviceImage.Part part() {
    return new DeviceImage.Part(firstLevel, spec.mipLevels(), firstLayer, spec.depth());
  }

  /** Returns another view of the same texture, which starts at a level and layer of this one. */
  TextureRef viewed(TextureSpec narrower, int level, int layer, UnaryOperator<Texture> step) {
    return new TextureRef(
            texture,
            age,
            narrower,
            whole -> step.apply(view.apply(whole)),
            firstLevel + level,
            firstLayer + layer)
        .noting(sampler);
  }

  private TextureRef noting(@Nullable Sampler given) {
    sampler = given;
    return this;
  }

  public int firstLevel() {
    return firstLevel;
  }

  public int firstLayer() {
    return firstLayer;
  }

  /** Returns its sampler, unless that is the usual one for its format. */
  public Optional<Sampler> sampler() {
    return Optional.ofNullable(sampler);
  }

  @Override
  public TextureRef level(int level) {
    return viewed(TextureViews.level(spec, level), level, 0, outer -> outer.level(level));
  }

  @Override
  public TextureRef layer(int layer) {
    return viewed(TextureViews.layer(spec, layer), 0, layer, outer -> outer.layer(layer));
  }

  @Override
  public TextureRef withSampler(Sampler sampler) {
    NullArguments.refuse(sampler, "sampler");
    return viewed(spec, 0, 0, outer -> outer.withSampler(sampler)).noting(sampler);
  }

  @Override
  public TextureRef history(int frames) {
    keepHistory(frames);
    return this;
  }

  @Override
  public TextureRef ago(int frames) {
    return new TextureRef(texture, older(frames), spec, view, firstLevel, firstLayer)
        .noting(sampler);
  }

  @Override
  public TextureRef output() {
    makeOutput();
    return this;
  }

  @Override
  public TextureRef unzeroed() {
    skipZeroing();
    return this;
  }
}
