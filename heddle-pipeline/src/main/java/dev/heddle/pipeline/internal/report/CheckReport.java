package dev.heddle.pipeline.internal.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heddle.compiler.Diagnostic;
import dev.heddle.compiler.internal.ShaderCheck;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.document.PipelineFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What a check of some shaders and pipeline files found. */
public record CheckReport(List<ShaderCheck.Result> files) {
  private static final int MOST_NAMES = 20;

  public boolean ok() {
    return files.stream().allMatch(ShaderCheck.Result::ok);
  }

  /** Returns the errors and warnings of all files, each once though several files include it. */
  public List<Diagnostic> diagnostics() {
    return files.stream().flatMap(file -> file.diagnostics().stream()).distinct().toList();
  }

  /** Returns a line for each file, and the total. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (ShaderCheck.Result file : files) {
      text.append(file.ok() ? "ok      " : "FAILED  ").append(file.path());
      if (!file.kernels().isEmpty()) {
        text.append(" (")
            .append(
                file.kernels().stream()
                    .limit(MOST_NAMES)
                    .collect(joining(", ", "", file.kernels().size() > MOST_NAMES ? ", ..." : "")))
            .append(')');
      }
      text.append('\n');
    }
    long failed = files.stream().filter(file -> !file.ok()).count();
    long pipelines = files.stream().filter(file -> PipelineFile.isYaml(file.path())).count();
    String shaders = DataErrors.count(files.size() - pipelines, "compute shader");
    return text
        + (pipelines == 0
            ? shaders
            : (pipelines == files.size() ? "" : shaders + " and ")
                + DataErrors.count(pipelines, "pipeline"))
        + " checked, "
        + failed
        + " failed\n";
  }

  /** Returns everything, diagnostics included, for tools. */
  public String json() {
    return JsonReport.of(
        json -> {
          json.writeArrayFieldStart("files");
          for (ShaderCheck.Result file : files) {
            json.writeStartObject();
            json.writeStringField("path", file.path().toString());
            json.writeBooleanField("ok", file.ok());
            JsonReport.strings(json, "kernels", file.kernels());
            json.writeArrayFieldStart("diagnostics");
            for (Diagnostic diagnostic : file.diagnostics()) {
              write(json, diagnostic, file.path());
            }
            json.writeEndArray();
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  private static void write(JsonGenerator json, Diagnostic diagnostic, Path checked)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("id", diagnostic.id().id());
    json.writeStringField("severity", diagnostic.severity().toString());
    json.writeStringField("file", requireNonNullElse(diagnostic.file(), checked.toString()));
    json.writeNumberField("line", diagnostic.line());
    json.writeNumberField("column", diagnostic.column());
    json.writeStringField("message", diagnostic.message());
    json.writeEndObject();
  }

  /** Returns the diagnostics as the commands of a GitHub workflow that annotate lines. */
  public String annotations() {
    return diagnostics().stream()
        .map(
            each ->
                "::%s %s%s%stitle=%s::%s\n"
                    .formatted(
                        each.severity(),
                        each.file() == null
                            ? ""
                            : "file="
                                + escaped(inWorkingFolder(each.file()))
                                    .replace(":", "%3A")
                                    .replace(",", "%2C")
                                + ",",
                        each.line() > 0 ? "line=" + each.line() + "," : "",
                        each.column() > 0 ? "col=" + each.column() + "," : "",
                        each.id().id(),
                        escaped(each.message())))
        .collect(joining());
  }

  /** GitHub finds a file by its path in the repository, where a workflow's commands start. */
  private static String inWorkingFolder(String file) {
    Path here = Path.of("").toAbsolutePath();
    Path path = here.resolve(file).normalize();
    return path.startsWith(here) ? here.relativize(path).toString() : file;
  }

  private static String escaped(String text) {
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
  }
}
