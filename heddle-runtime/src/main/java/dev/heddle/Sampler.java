package dev.heddle;

/**
 * How a texture is read between and beyond its texels.
 *
 * @param filter between the texels of a level
 * @param mipFilter between levels
 */
public record Sampler(Filter filter, Filter mipFilter, Wrap wrapU, Wrap wrapV, Wrap wrapW) {
  public static final Sampler LINEAR_CLAMP = of(Filter.LINEAR, Wrap.CLAMP);
  public static final Sampler LINEAR_REPEAT = of(Filter.LINEAR, Wrap.REPEAT);
  public static final Sampler NEAREST_CLAMP = of(Filter.NEAREST, Wrap.CLAMP);
  public static final Sampler NEAREST_REPEAT = of(Filter.NEAREST, Wrap.REPEAT);

  /** Takes the nearest value, or blends the neighbours. */
  public enum Filter {
    NEAREST,
    LINEAR
  }

  /** What lies outside 0 to 1. */
  public enum Wrap {
    /** The edge's texel. */
    CLAMP,
    REPEAT,
    MIRROR,
    /** One mirror image, then the edge's texel. */
    MIRROR_ONCE,
    /** Zero in every channel. */
    BORDER
  }

  /** Returns a sampler with one filter for texels and levels, and one wrap for all axes. */
  public static Sampler of(Filter filter, Wrap wrap) {
    return new Sampler(filter, filter, wrap, wrap, wrap);
  }
}
