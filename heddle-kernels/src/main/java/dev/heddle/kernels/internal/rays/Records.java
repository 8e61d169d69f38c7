package dev.heddle.kernels.internal.rays;

import dev.heddle.compiler.internal.layout.BufferLayout;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.kernels.internal.Buffers;

/** The structs of {@code heddle/rays.glsl}. */
final class Records {

  static final BufferLayout RAYS =
      Buffers.structs(
          "HeddleRay",
          32,
          new DataType.Member("origin", 0, Buffers.VEC3),
          new DataType.Member("t_min", 12, Scalar.FLOAT),
          new DataType.Member("direction", 16, Buffers.VEC3),
          new DataType.Member("t_max", 28, Scalar.FLOAT));

  static final BufferLayout HITS =
      Buffers.structs(
          "HeddleHit",
          16,
          new DataType.Member("t", 0, Scalar.FLOAT),
          new DataType.Member("index", 4, Scalar.UINT),
          new DataType.Member("weights", 8, new DataType.Vector(Scalar.FLOAT, 2)));

  static final BufferLayout NODES =
      Buffers.structs(
          "HeddleNode",
          64,
          new DataType.Member("x", 0, Buffers.VEC4),
          new DataType.Member("y", 16, Buffers.VEC4),
          new DataType.Member("z", 32, Buffers.VEC4),
          new DataType.Member("links", 48, new DataType.Vector(Scalar.INT, 4)));

  static final BufferLayout LEAVES = Buffers.structs("HeddleLeaf", "a", "b", "c");

  private Records() {}
}
