package dev.heddle.pipeline.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.heddle.Format;
import dev.heddle.GraphBuffer;
import dev.heddle.GraphResource;
import dev.heddle.GraphTexture;
import dev.heddle.Size;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.compiler.internal.names.Names;
import dev.heddle.internal.graph.GraphImpl;
import dev.heddle.pipeline.internal.data.TextureTarget;
import dev.heddle.pipeline.internal.document.Amount;
import dev.heddle.pipeline.internal.document.Expression;
import dev.heddle.pipeline.internal.document.PipelineFile;
import dev.heddle.pipeline.internal.document.Placed;
import dev.heddle.pipeline.internal.document.Reference;
import dev.heddle.pipeline.internal.document.ResourceEntry;
import dev.heddle.pipeline.internal.files.DataFile;
import dev.heddle.pipeline.internal.run.RunRequest;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The resources of a file, declared in a graph. */
final class Resources {
  private final PipelineFile file;
  private final Variables variables;
  private final Map<String, Declared> declared = new LinkedHashMap<>();

  Resources(
      PipelineFile file, Overrides overrides, Variables variables, Clues clues, GraphImpl graph) {
    this.file = file;
    this.variables = variables;
    for (String name :
        Stream.concat(overrides.inputs().keySet().stream(), overrides.extents().keySet().stream())
            .toList()) {
      if (!file.resources().containsKey(name)) {
        throw Names.unknown(file.path().toString(), "resource", name, file.resources().keySet());
      }
    }
    for (ResourceEntry entry : file.resources().values()) {
      declared.put(entry.name(), declare(entry, overrides, clues, graph));
    }
  }

  private Declared declare(ResourceEntry entry, Overrides overrides, Clues clues, GraphImpl graph) {
    Optional<Path> data =
        Optional.ofNullable(overrides.inputs().get(entry.name()))
            .or(() -> entry.from().map(Placed::value));
    Optional<RunRequest.Extent> extent = Optional.ofNullable(overrides.extents().get(entry.name()));
    boolean isTexture =
        clues
            .kind(entry)
            .map(ResourceEntry.Kind.TEXTURE::equals)
            .orElseGet(
                () ->
                    data.filter(DataFile::isPicture).isPresent()
                        || extent.filter(given -> given.sides().size() > 1).isPresent());
    Draft draft =
        new Draft(
            entry,
            data,
            extent
                .map(RunRequest.Extent::sides)
                .or(() -> entry.size().map(size -> sides(entry.name(), size, isTexture))),
            extent.flatMap(RunRequest.Extent::format).map(Format::named),
            overrides.flipY());
    if (entry.isTransient() && data.isPresent()) {
      throw draft.error(
          ErrorId.GRAPH_ERROR, "is transient, so it starts anew in each frame and takes no --in");
    }
    Declared made =
        entry
            .place()
            .blame(
                () ->
                    isTexture
                        ? new TextureMaker(draft, clues, this::format).declare(graph)
                        : new BufferMaker(draft, clues).declare(graph));
    made.resource().history(entry.history());
    if (entry.isUnzeroed()) {
      made.resource().unzeroed();
    }
    return made;
  }

  private Optional<Format> format(String name) {
    return declared.get(name) instanceof Declared.OfTexture texture
        ? Optional.of(texture.resource().spec().format())
        : Optional.empty();
  }

  /** A buffer that is sized like a texture has an element for each texel. */
  private List<Long> sides(String name, Amount amount, boolean isTexture) {
    if (amount instanceof Amount.Sides given) {
      return given.sides();
    } else if (amount instanceof Expression.Dollar dollar) {
      Variable variable = variables.get(dollar);
      variable.fixAsSizeOf(name);
      List<Long> sides = Counts.wholes(dollar, variable, 3, 1);
      return isTexture ? sides : List.of(Counts.volume(sides));
    }
    GraphResource other = view((Reference) amount);
    Size size = other.size();
    if (!isTexture || !(other instanceof GraphTexture texture)) {
      return List.of(size.volume());
    }
    return List.of(size.x(), size.y(), size.z())
        .subList(0, TextureTarget.of(texture.spec()).rank());
  }

  Declared get(String name) {
    return requireNonNull(declared.get(name));
  }

  Map<String, Declared> all() {
    return declared;
  }

  GraphResource view(Reference reference) {
    GraphResource whole = get(reference.resource()).resource().ago(reference.age());
    if (whole instanceof GraphTexture texture) {
      return reference.place().blame(() -> narrow(texture, reference));
    } else if (reference.level().isPresent()
        || reference.layer().isPresent()
        || reference.sampler().isPresent()) {
      throw isNot("texture", reference);
    }
    return whole;
  }

  private GraphTexture narrow(GraphTexture whole, Reference reference) {
    GraphTexture layer = reference.layer().map(whole::layer).orElse(whole);
    GraphTexture level = reference.level().map(layer::level).orElse(layer);
    return reference
        .sampler()
        .or(() -> requireNonNull(file.resources().get(reference.resource())).sampler())
        .map(level::withSampler)
        .orElse(level);
  }

  GraphBuffer buffer(Reference reference) {
    if (view(reference) instanceof GraphBuffer buffer) {
      return buffer;
    }
    throw isNot("buffer", reference);
  }

  GraphTexture texture(Reference reference) {
    if (view(reference) instanceof GraphTexture texture) {
      return texture;
    }
    throw isNot("texture", reference);
  }

  private static HeddleException isNot(String kind, Reference reference) {
    return reference
        .place()
        .error(
            ErrorId.WRONG_TYPE,
            "'%s' is a %s, where a %s is needed"
                .formatted(
                    reference.resource(), kind.equals("buffer") ? "texture" : "buffer", kind));
  }
}
