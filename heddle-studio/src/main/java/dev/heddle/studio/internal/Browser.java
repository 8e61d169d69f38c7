package dev.heddle.studio.internal;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Opens an address in the user's browser. */
public final class Browser {
  private Browser() {}

  /** Returns false if there is no desktop, or it has no opener. */
  public static boolean open(URI address) {
    String system = System.getProperty("os.name");
    List<String> command = new ArrayList<>();
    if (system.startsWith("Windows")) {
      command.addAll(List.of("rundll32", "url.dll,FileProtocolHandler"));
    } else if (system.startsWith("Mac")) {
      command.add("open");
    } else if (System.getenv("DISPLAY") != null || System.getenv("WAYLAND_DISPLAY") != null) {
      command.add("xdg-open");
    } else {
      return false;
    }
    command.add(address.toString());
    try {
      new ProcessBuilder(command)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
      return true;
    } catch (IOException noOpener) {
      return false;
    }
  }
}
