package dev.heddle;

/**
 * Takes constants and resources by name. A value stays until it is replaced, and a dispatch uses
 * the values that stood when it was recorded.
 *
 * <p>A constant is a push constant, a member of a uniform block or a specialisation constant. It
 * answers to its member's name, to {@code block.member}, and in parts, as {@code lights[2].colour}.
 * A buffer answers to its instance name, its block name and, where it has one member, that member's
 * name. In HLSL, a constant is a member of a {@code cbuffer} or a global that is not {@code
 * static}.
 *
 * @param <S> the type that calls return, for chaining
 */
public interface Parameters<S> {
  /** Sets a scalar. A {@code uint} takes the bits of a negative value. */
  S set(String name, int value);

  /** Sets a scalar. A {@code uint64_t} takes the bits of a negative value. */
  S set(String name, long value);

  /** Sets a scalar. An integer constant takes only a whole number. */
  S set(String name, double value);

  /** Sets a {@code bool}. */
  S set(String name, boolean value);

  /**
   * Sets a constant of any type, or a whole block.
   *
   * <ul>
   *   <li>A vector takes a JOML vector or quaternion, and a matrix a JOML matrix or an array of
   *       rows.
   *   <li>An array takes a list or an array.
   *   <li>A struct or block takes a record or a map, whose names match the members'. Letter case
   *       and underscores may differ, and members named as padding may be left out.
   *   <li>Any type takes a primitive array of all its scalars, without padding. There a matrix goes
   *       column by column, as JOML lists it.
   *   <li>Any type takes what remains in a little-endian {@code ByteBuffer} as the bytes that the
   *       shader sees, padding included.
   * </ul>
   */
  S set(String name, Object value);

  /** Binds a buffer, whose scalars must lie where the shader declares them. Names may differ. */
  S bind(String name, Buffer<?> buffer);

  /** Binds a texture. A storage image gets its first level; see {@link Texture#level}. */
  S bind(String name, Texture texture);

  /** Binds a sampler that the shader declares apart from its textures. */
  S bind(String name, Sampler sampler);
}
