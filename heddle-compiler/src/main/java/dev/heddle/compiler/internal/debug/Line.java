package dev.heddle.compiler.internal.debug;

/**
 * A line of a user's file.
 *
 * @param number from 1, or 0 where the SPIR-V names none
 */
public record Line(String file, int number, String text) {
  static final Line UNKNOWN = new Line("", 0, "");
}
