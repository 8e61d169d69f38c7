package dev.heddle.kernels.internal.probes;

import dev.heddle.ComputePass;
import dev.heddle.Format;
import dev.heddle.GraphTexture;
import dev.heddle.LibraryPass;
import dev.heddle.Sampler;
import dev.heddle.TextureSpec;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.kernels.internal.Options;
import java.util.List;

/** The argument that holds the probes, as {@code heddle/probes.glsl} lays them out. */
record Grid(GraphTexture texture) {
  private static final int SLABS = 7;
  private static final double FARTHEST = 1e9;

  static Grid of(LibraryPass.Arguments arguments) {
    GraphTexture texture = arguments.texture("probes");
    TextureSpec spec = texture.spec();
    String subject = "'probes' (" + texture + ") ";
    if (spec.shape() != TextureSpec.Shape.D3 || spec.format() != Format.RGBA16F) {
      throw new HeddleException(ErrorId.WRONG_FORMAT, subject + "must be a 3D texture of rgba16f");
    } else if (spec.depth() % SLABS != 0) {
      throw new HeddleException(
          ErrorId.WRONG_LENGTH,
          subject + "is " + spec.size() + ", but W x H x D probes take W x H x " + SLABS + "D");
    }
    return new Grid(texture);
  }

  /** Returns the probes along each axis. */
  List<Integer> sides() {
    TextureSpec spec = texture.spec();
    return List.of(spec.width(), spec.height(), spec.depth() / SLABS);
  }

  long count() {
    return texture.size().volume() / SLABS;
  }

  /** Gives a pass the probes to sample, and the options that place them. */
  void sampleIn(ComputePass pass, LibraryPass.Arguments arguments) {
    pass.bind("probes", texture.withSampler(Sampler.LINEAR_CLAMP));
    Options.forward(arguments, "origin", pass, new float[3], -FARTHEST, FARTHEST);
    Options.forward(arguments, "spacing", pass, new float[] {1, 1, 1}, 1e-6, 1e6);
    Options.forward(arguments, "bias", pass, 0.25, 0, 2);
  }
}
