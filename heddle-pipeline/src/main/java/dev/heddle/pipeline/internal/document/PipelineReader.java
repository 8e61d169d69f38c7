package dev.heddle.pipeline.internal.document;

import dev.heddle.compiler.ErrorId;
import dev.heddle.pipeline.internal.yaml.Value;
import dev.heddle.pipeline.internal.yaml.YamlReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads a pipeline file. */
public final class PipelineReader {
  private PipelineReader() {}

  /** Reads a file, and checks all that can be told from it alone. */
  public static PipelineFile read(Path path) {
    Value root = YamlReader.read(path);
    checkVersion(root);
    Fields fields = new Fields(Section.FILE, root);
    Map<String, Param> params = fields.named("params", ParamReader::read);
    Map<String, ResourceEntry> resources =
        fields.named("resources", new ResourceReader(path, params.keySet())::read);
    References references = new References(resources, "this pipeline");
    List<PassEntry> passes =
        new PassReader(path, references, params.keySet())
            .readAll(fields.required("passes", Values::items));
    return new PipelineFile(
        path,
        CompilationReader.read(fields, path),
        params,
        resources,
        passes,
        fields.list("outputs", references::whole));
  }

  /** Comes first, as a newer file may have keys that are unknown here. */
  private static void checkVersion(Value root) {
    Value.Entry version = root instanceof Value.Entries top ? top.entries().get("heddle") : null;
    if (version == null) {
      throw root.place()
          .error(
              ErrorId.INVALID_PIPELINE,
              "a pipeline file starts with its format version; add the line 'heddle: "
                  + PipelineFile.VERSION
                  + "'");
    }
    double number = Values.number(version.value());
    if (number > PipelineFile.VERSION) {
      throw version
          .value()
          .place()
          .error(
              ErrorId.UNSUPPORTED,
              "this file has the format version %s, and this Heddle reads up to %d; use a newer Heddle"
                  .formatted(Literals.show(number), PipelineFile.VERSION));
    } else if (number != PipelineFile.VERSION) {
      throw Values.expected("the format version " + PipelineFile.VERSION, version.value());
    }
  }
}
