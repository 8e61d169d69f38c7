package dev.heddle.studio.internal.server;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/**
 * Listens on the loopback interface, and lets through only requests of the page itself.
 *
 * <p>The token is the first part of every path, so the page's relative addresses carry it and no
 * cookie is needed, which other ports of the host could read. The Host must name the loopback
 * interface, against DNS rebinding; its port may be any, as a tunnel changes it.
 */
public final class Server {
  private static final int THREADS = 32;
  private static final int TOKEN_BYTES = 16;
  private static final byte[] ADDRESS = {127, 0, 0, 1};
  private static final Pattern LOOPBACK =
      Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

  private final HttpServer http;
  private final ExecutorService threads;
  private final Routes routes;
  private final String prefix;

  public Server(int port, Routes routes) {
    if (port < 0 || port > Character.MAX_VALUE) {
      throw new HeddleException(ErrorId.OUT_OF_RANGE, "a port is from 0 to 65535, not " + port);
    }
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    this.prefix = "/" + HexFormat.of().formatHex(token) + "/";
    this.routes = routes;
    // Otherwise each small answer waits 40 ms for an acknowledgement.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    try {
      http = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(ADDRESS), port), 0);
    } catch (IOException e) {
      throw new HeddleException(
          ErrorId.PORT_UNAVAILABLE,
          "cannot listen on port %d: %s; choose another, or none for any free one"
              .formatted(port, e.getMessage()));
    }
    threads = Executors.newFixedThreadPool(THREADS, Server::daemon);
    http.setExecutor(threads);
    http.createContext("/", this::handle);
    // Its own thread is a daemon if the one that starts it is, and must not keep a program alive.
    CompletableFuture.runAsync(http::start, threads).join();
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "heddle-studio-server");
    thread.setDaemon(true);
    return thread;
  }

  public URI address() {
    return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + prefix);
  }

  private void handle(HttpExchange raw) throws IOException {
    try (raw) {
      Exchange exchange = new Exchange(raw);
      String path = requireNonNullElse(raw.getRequestURI().getRawPath(), "");
      String start = path.substring(0, Math.min(path.length(), prefix.length()));
      String host = requireNonNullElse(raw.getRequestHeaders().getFirst("Host"), "");
      String origin = raw.getRequestHeaders().getFirst("Origin");
      if (!LOOPBACK.matcher(host).matches()) {
        exchange.refuse(HTTP_FORBIDDEN, "The studio answers only to 127.0.0.1 and localhost.");
      } else if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
        exchange.refuse(HTTP_FORBIDDEN, "The studio answers only its own page.");
      } else if (!MessageDigest.isEqual(start.getBytes(UTF_8), prefix.getBytes(UTF_8))) {
        exchange.refuse(
            HTTP_FORBIDDEN,
            "Open the whole address that the studio printed. Each start makes a new one.");
      } else {
        routes.answer(path.substring(prefix.length()), exchange);
      }
    }
  }

  public boolean isClosed() {
    return threads.isShutdown();
  }

  public void close() {
    http.stop(0);
    threads.shutdown();
  }
}
