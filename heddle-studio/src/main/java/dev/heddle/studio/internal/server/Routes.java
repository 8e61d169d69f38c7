package dev.heddle.studio.internal.server;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.source.Origin;
import dev.heddle.compiler.internal.source.SourceFile;
import dev.heddle.studio.internal.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The requests of the page. They are its own affair, and change with it. */
public final class Routes {
  /** How long a request waits for something new. The page then asks again. */
  static final Duration PATIENCE = Duration.ofSeconds(1);

  private static final long CHANGE_SECONDS = 30;

  /** Answers a request. */
  interface Route {
    void answer(Exchange exchange) throws IOException, InterruptedException;
  }

  private final Session session;
  private final Map<String, Route> routes = new HashMap<>();

  public Routes(Session session) {
    this.session = session;
    ViewRoutes views = new ViewRoutes(session);
    routes.put("GET api/outline", exchange -> exchange.json(session.board().outline()));
    routes.put(
        "GET api/news",
        exchange ->
            exchange.json(
                session.board().after(exchange.whole("since", 0, Long.MAX_VALUE), PATIENCE)));
    routes.put("GET api/source", this::source);
    routes.put("GET api/picture", views::picture);
    routes.put("GET api/rows", views::rows);
    routes.put("GET api/summary", views::summary);
    routes.put("GET api/points", views::points);
    routes.put("GET api/download", views::download);
    order("play", exchange -> session.play(true));
    order("pause", exchange -> session.play(false));
    order("step", exchange -> session.step());
    order("reset", exchange -> await(session.reset()));
    order("debug", exchange -> await(session.debug(exchange.flag("on"))));
    order("set", exchange -> await(session.set(exchange.text("control"), exchange.list("values"))));
    order(
        "point",
        exchange ->
            session.point(exchange.number("x"), exchange.number("y"), exchange.flag("pressed")));
  }

  private void order(String name, Route action) {
    routes.put(
        "POST api/" + name,
        exchange -> {
          action.answer(exchange);
          exchange.nothing();
        });
  }

  void answer(String path, Exchange exchange) throws IOException {
    Route route = routes.get(exchange.method() + " " + path);
    try {
      if (route != null) {
        route.answer(exchange);
      } else {
        Page.serve(path, exchange);
      }
    } catch (HeddleException e) {
      exchange.refuse(HTTP_CONFLICT, e.diagnostics().get(0).message());
    } catch (IllegalArgumentException e) {
      exchange.refuse(HTTP_BAD_REQUEST, String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void await(Future<?> change) throws InterruptedException {
    try {
      change.get(CHANGE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof HeddleException cause ? cause : new IllegalStateException(e);
    } catch (TimeoutException | CancellationException e) {
      throw new HeddleException(ErrorId.CLOSED, "the change waits for a frame that has not ended");
    }
  }

  /** Serves only files that the subject was compiled from. */
  private void source(Exchange exchange) throws IOException {
    String name = exchange.text("file");
    if (session.board().outline().sources().contains(name)) {
      exchange.json(SourceFile.read(new Origin.File(Path.of(name))).text());
    } else {
      exchange.refuse(HTTP_NOT_FOUND, "That is not one of the sources.");
    }
  }
}
