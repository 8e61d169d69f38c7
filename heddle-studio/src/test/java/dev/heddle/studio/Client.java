package dev.heddle.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Asks a studio what its page would. */
record Client(URI address) {
  record Answer(int status, byte[] body, Map<String, List<String>> headers) {
    String text() {
      return new String(body, UTF_8);
    }

    Map<String, Object> json() {
      assertThat(status).as(text()).isEqualTo(200);
      try {
        return JSON.std.mapFrom(body);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Waits for a condition, for far longer than any machine needs. */
  static <T> T await(Supplier<T> read, Predicate<T> isDone) {
    long end = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    T value = read.get();
    while (!isDone.test(value)) {
      assertThat(System.nanoTime() < end).as("still %s", value).isTrue();
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
      value = read.get();
    }
    return value;
  }

  Answer send(String method, String route) {
    try {
      HttpURLConnection link =
          (HttpURLConnection) URI.create(address + route).toURL().openConnection(Proxy.NO_PROXY);
      link.setRequestMethod(method);
      int status = link.getResponseCode();
      try (InputStream in = status < 400 ? link.getInputStream() : link.getErrorStream()) {
        return new Answer(status, in.readAllBytes(), link.getHeaderFields());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Answer get(String route) {
    return await(() -> send("GET", "api/" + route), answer -> answer.status != 204);
  }

  void post(String route) {
    Answer answer = send("POST", "api/" + route);
    assertThat(answer.status).as(answer.text()).isEqualTo(204);
  }

  @SuppressWarnings("unchecked")
  Map<String, Object> state() {
    return (Map<String, Object>) get("news").json().get("state");
  }

  void awaitPauseAt(int frames) {
    await(
        this::state,
        state -> state.get("frames").equals(frames) && state.get("playing").equals(false));
  }

  @SuppressWarnings("unchecked")
  List<String> row(String view, long index) {
    return ((List<List<String>>)
            get("rows?count=1&first=" + index + "&resource=" + view).json().get("rows"))
        .get(0);
  }

  void awaitRow(String view, long index, String... expected) {
    await(() -> row(view, index), List.of(expected)::equals);
  }
}
