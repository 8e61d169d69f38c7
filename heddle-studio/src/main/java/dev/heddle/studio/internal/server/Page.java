package dev.heddle.studio.internal.server;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.heddle.compiler.internal.source.FileNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of the page, which are all in jars. */
final class Page {
  private static final String WEBJARS = "/META-INF/resources/webjars/";
  private static final Pattern OWN = Pattern.compile("[a-z-]+\\.(html|css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final Map<String, List<String>> LIBRARIES =
      Map.of(
          "lib/dagre.js", List.of("dagre/0.8.4/dist/dagre.min.js"),
          "lib/uplot.js", List.of("uplot/1.6.30/dist/uPlot.iife.min.js"),
          "lib/uplot.css", List.of("uplot/1.6.30/dist/uPlot.min.css"),
          "lib/prism.js",
              Stream.of("core", "clike", "c", "glsl", "hlsl", "yaml")
                  .map(part -> "prismjs/1.30.0/components/prism-" + part + ".min.js")
                  .toList());

  private Page() {}

  static void serve(String path, Exchange exchange) throws IOException {
    String name = path.isEmpty() ? "index.html" : path;
    List<String> parts =
        OWN.matcher(name).matches()
            ? List.of("/dev/heddle/studio/page/" + name)
            : LIBRARIES.getOrDefault(name, List.of()).stream().map(WEBJARS::concat).toList();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (String part : parts) {
      try (InputStream in = Page.class.getClassLoader().getResourceAsStream(part.substring(1))) {
        if (in != null) {
          in.transferTo(body);
          body.write('\n');
        }
      }
    }
    if (body.size() == 0) {
      exchange.refuse(HTTP_NOT_FOUND, "The studio has no such page.");
    } else {
      exchange.send(TYPES.get(FileNames.extension(name)) + "; charset=utf-8", body.toByteArray());
    }
  }
}
