package dev.heddle.studio;

import dev.heddle.Graph;
import dev.heddle.internal.NullArguments;
import dev.heddle.internal.graph.GraphImpl;
import dev.heddle.studio.internal.StudioImpl;
import java.net.URI;

/**
 * A page that shows a graph as it runs: its passes and their times, its constants, and any resource
 * after any pass.
 *
 * <pre>{@code
 * try (Studio studio = Studio.attach(graph)) {
 *   System.out.println(studio.address());
 *   while (true) {
 *     graph.run();
 *   }
 * }
 * }</pre>
 *
 * <p>The program still runs the frames. While the page has paused them, {@link Graph#run()} waits.
 * The studio reloads saved shaders, and takes the device's one profiler unless it is in use.
 */
public interface Studio extends AutoCloseable {
  /** Serves a graph's page on a free port of the loopback interface. */
  static Studio attach(Graph graph) {
    return attach(graph, 0);
  }

  /**
   * Serves a graph's page on this port of the loopback interface.
   *
   * @throws dev.heddle.compiler.HeddleException if the port is taken or the graph has a studio
   */
  static Studio attach(Graph graph, int port) {
    return StudioImpl.attach((GraphImpl) NullArguments.refuse(graph, "graph"), port);
  }

  /** Returns the page's address. It holds the secret that every request needs. */
  URI address();

  /** Stops serving, and lets a paused graph go on. */
  @Override
  void close();
}
