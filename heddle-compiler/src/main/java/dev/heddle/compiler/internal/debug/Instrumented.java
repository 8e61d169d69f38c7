package dev.heddle.compiler.internal.debug;

import java.util.List;

/**
 * A kernel with its checks, and what the host needs to run it and to read its report.
 *
 * @param report the id of the report buffer's variable; likewise {@code shadow}
 * @param sites by slot
 * @param sharedCells the cells that each group needs for its shared memory
 * @param barriers how many of its barriers count their arrivals
 */
public record Instrumented(
    int[] spirv,
    int report,
    int shadow,
    List<Site> sites,
    List<Space> spaces,
    int sharedCells,
    int barriers,
    boolean hasAtomics) {
  /**
   * A shared variable, a buffer or a texture whose accesses are tracked.
   *
   * @param cellBytes the bytes of a buffer that share a cell; a texture has a cell for each texel
   * @param slots the slot of each site that accesses it, from site 1
   */
  public record Space(
      int variable, boolean isShared, int cellBytes, int siteBits, List<Integer> slots) {}

  public boolean tracks() {
    return !spaces.isEmpty() || barriers > 0;
  }

  public boolean prints() {
    return sites.stream().anyMatch(site -> site.check() == Check.PRINTF);
  }

  /** Returns the word of the report at which the log starts. */
  public int log() {
    return sites.size() * Layout.SLOT_WORDS;
  }
}
