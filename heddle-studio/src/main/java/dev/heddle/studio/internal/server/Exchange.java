package dev.heddle.studio.internal.server;

import static java.net.HttpURLConnection.HTTP_NO_CONTENT;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.jr.ob.JSON;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A request's parameters, and the ways to answer it. */
final class Exchange {
  private static final int WRITE_BYTES = 1 << 16;
  private static final JSON WRITER = JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES);

  private final HttpExchange raw;

  Exchange(HttpExchange raw) {
    this.raw = raw;
    header("Cache-Control", "no-store");
    header("X-Content-Type-Options", "nosniff");
    header("Referrer-Policy", "same-origin");
    header(
        "Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'");
  }

  String method() {
    return raw.getRequestMethod();
  }

  /** Returns a parameter of the query, or an empty text. */
  String text(String name) {
    return Stream.of(requireNonNullElse(raw.getRequestURI().getRawQuery(), "").split("&", -1))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
        .findFirst()
        .orElse("");
  }

  List<String> list(String name) {
    return text(name).isEmpty()
        ? List.of()
        : Stream.of(text(name).split(",", -1)).map(String::strip).toList();
  }

  boolean flag(String name) {
    return text(name).equals("true");
  }

  /** Returns a whole number, which is the least one allowed if it is not given. */
  long whole(String name, long least, long most) {
    long value = text(name).isEmpty() ? least : Long.parseLong(text(name));
    if (value < least || value > most) {
      throw new IllegalArgumentException(name + " is from " + least + " to " + most);
    }
    return value;
  }

  int index(String name) {
    return (int) whole(name, 0, Integer.MAX_VALUE);
  }

  double number(String name) {
    double value = Double.parseDouble(text(name));
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(name + " is not finite");
    }
    return value;
  }

  void header(String name, Object value) {
    raw.getResponseHeaders().set(name, value.toString());
  }

  void json(Object value) throws IOException {
    send("application/json", WRITER.asBytes(value));
  }

  void send(String type, byte[] body) throws IOException {
    send(HTTP_OK, type, body);
  }

  void send(Path file) throws IOException {
    header("Content-Type", "application/octet-stream");
    raw.sendResponseHeaders(HTTP_OK, Files.size(file));
    Files.copy(file, raw.getResponseBody());
  }

  void nothing() throws IOException {
    raw.sendResponseHeaders(HTTP_NO_CONTENT, -1);
  }

  void refuse(int status, String reason) throws IOException {
    send(status, "text/plain; charset=utf-8", reason.getBytes(UTF_8));
  }

  /** Writes in pieces, as the server keeps a buffer of twice the largest write. */
  private void send(int status, String type, byte[] body) throws IOException {
    header("Content-Type", type);
    raw.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    for (int at = 0; at < body.length; at += WRITE_BYTES) {
      raw.getResponseBody().write(body, at, Math.min(WRITE_BYTES, body.length - at));
    }
  }
}
