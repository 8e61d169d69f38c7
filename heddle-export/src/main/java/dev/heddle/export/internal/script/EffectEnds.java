package dev.heddle.export.internal.script;

/**
 * The texture that the screen fills in a compositor effect, and the one that replaces the screen.
 */
public record EffectEnds(String input, String output) {}
