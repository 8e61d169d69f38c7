package dev.heddle.export.internal.verify;

import dev.heddle.compiler.internal.model.ResourceType;
import dev.heddle.compiler.internal.source.FileNames;
import dev.heddle.export.internal.script.Script;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs some trials in one Godot process. */
public final class Trials {
  private Trials() {}

  /**
   * What Godot gave.
   *
   * @param outputs the bytes of each output of each trial
   * @param printed its standard output and error
   */
  public record Outcome(List<List<ByteBuffer>> outputs, String printed) {}

  /** Runs trials of a project that has been imported. Their files stay outside the project. */
  public static Outcome run(Godot godot, Path project, List<Trial> trials) {
    try {
      return TemporaryFolder.during(scratch -> run(godot, project, trials, scratch));
    } catch (IOException e) {
      throw FileNames.cannot("write", "a temporary folder", e);
    }
  }

  private static Outcome run(Godot godot, Path project, List<Trial> trials, Path scratch)
      throws IOException {
    Map<Path, ByteBuffer> inputs = new HashMap<>();
    Script script = new Script().line("extends SceneTree");
    // An error ends only the function that it is in, so the process still quits.
    script
        .section("")
        .block(
            "func _initialize() -> void",
            () -> {
              script.line("var device := HeddleDevice.local()");
              IntStream.range(0, trials.size()).forEach(i -> script.line("trial_%d(device)", i));
              script.line("quit()");
            });
    for (int i = 0; i < trials.size(); i++) {
      int index = i;
      script
          .section("")
          .block(
              "func trial_" + i + "(device: HeddleDevice) -> void",
              () -> {
                trials
                    .get(index)
                    .body()
                    .accept(
                        script,
                        (name, bytes) -> {
                          Path file = scratch.resolve(inputs.size() + ".in");
                          inputs.put(file, bytes);
                          return "FileAccess.get_file_as_bytes("
                              + Script.quote(file.toString())
                              + ")";
                        });
                List<Trial.Output> outputs = trials.get(index).outputs();
                for (int j = 0; j < outputs.size(); j++) {
                  script.line(
                      "FileAccess.open(%s, FileAccess.WRITE).store_buffer(subject.%s.%s())",
                      Script.quote(result(scratch, index, j).toString()),
                      outputs.get(j).property(),
                      outputs.get(j).role() == ResourceType.Counter.Role.PLAIN
                          ? "read"
                          : "read_counted");
                }
              });
    }
    for (Map.Entry<Path, ByteBuffer> input : inputs.entrySet()) {
      try (FileChannel out =
          FileChannel.open(input.getKey(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        out.write(input.getValue().duplicate().rewind());
      }
    }
    String printed =
        godot.run(
            project,
            "--script",
            Files.writeString(scratch.resolve("verify.gd"), script.toString()).toString());
    if (printed.contains("SCRIPT ERROR") || printed.contains("ERROR: Heddle")) {
      throw Godot.failure("could not run the export", printed);
    }
    List<List<ByteBuffer>> all = new ArrayList<>();
    for (int i = 0; i < trials.size(); i++) {
      all.add(new ArrayList<>());
      for (int j = 0; j < trials.get(i).outputs().size(); j++) {
        if (!Files.exists(result(scratch, i, j))) {
          throw Godot.failure("gave no result", printed);
        }
        all.get(i)
            .add(
                ByteBuffer.wrap(Files.readAllBytes(result(scratch, i, j)))
                    .order(ByteOrder.LITTLE_ENDIAN));
      }
    }
    return new Outcome(all, printed);
  }

  private static Path result(Path scratch, int trial, int output) {
    return scratch.resolve(trial + "-" + output + ".out");
  }
}
