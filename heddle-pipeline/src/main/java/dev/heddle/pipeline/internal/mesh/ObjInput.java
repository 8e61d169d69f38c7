package dev.heddle.pipeline.internal.mesh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.javagl.obj.FloatTuple;
import de.javagl.obj.FloatTuples;
import de.javagl.obj.Obj;
import de.javagl.obj.ObjFace;
import de.javagl.obj.ObjReader;
import de.javagl.obj.Objs;
import dev.heddle.compiler.ErrorId;
import dev.heddle.compiler.HeddleException;
import dev.heddle.pipeline.internal.data.DataErrors;
import dev.heddle.pipeline.internal.data.TextEditor;
import dev.heddle.pipeline.internal.mesh.Geometry.Vertex;
import dev.heddle.pipeline.internal.mesh.VertexLayout.Attribute;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the vertices and faces of a Wavefront OBJ file, with all its objects as one mesh. */
public final class ObjInput implements Geometry.Source {
  private static final int MISSING = -1;

  private final Obj obj;

  /** The colour of each vertex that has one, by its index. */
  private final Map<Integer, FloatTuple> colours;

  private ObjInput(Obj obj, Map<Integer, FloatTuple> colours) {
    this.colours = colours;
    this.obj = obj;
  }

  /** Reads a file. Its materials are numbered in the order of their first use. */
  public static Geometry read(Path file) throws IOException {
    Obj obj = Objs.create();
    Lines lines = new Lines(new TextEditor(file, ISO_8859_1).text(), obj);
    try {
      ObjReader.read(lines, obj);
    } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw DataErrors.at(
          lines.getLineNumber(), 0, invalid("this line is no valid vertex or face"));
    }
    return new ObjInput(obj, lines.colours).geometry();
  }

  @Override
  public boolean read(Attribute attribute, Vertex vertex, float[] components) {
    return switch (attribute) {
      case POSITION -> copy(obj::getVertex, vertex.position(), 3, components);
      case NORMAL -> copy(obj::getNormal, vertex.normal(), 3, components);
      case TEXCOORD_0 -> copy(obj::getTexCoord, vertex.uv(), 3, components);
      case COLOR_0 ->
          colours.containsKey(vertex.position())
              && copy(colours::get, vertex.position(), 4, components);
      case TANGENT -> false;
    };
  }

  private Geometry geometry() {
    Geometry mesh = new Geometry();
    int count = obj.getNumVertices();
    for (int i = 0; i < count; i++) {
      if (obj.getVertex(i).getDimensions() < 3) {
        throw invalid("vertex " + (i + 1) + " has fewer than three numbers");
      }
      // A cloud of points has no faces to pair them up, and lists each attribute in one order.
      int uv = obj.getNumTexCoords() == count ? i : MISSING;
      mesh.add(new Vertex(this, i, uv, obj.getNumNormals() == count ? i : MISSING, 0));
    }
    Map<String, Integer> materials = new HashMap<>();
    String material = "";
    for (int i = 0; i < obj.getNumFaces(); i++) {
      ObjFace face = obj.getFace(i);
      String activated = obj.getActivatedMaterialGroupName(face);
      material = activated == null ? material : activated;
      materials.putIfAbsent(material, materials.size());
      Vertex[] corners = corners(face, i + 1, materials.getOrDefault(material, 0));
      float[][] points = new float[corners.length][3];
      for (int corner = 0; corner < corners.length; corner++) {
        read(Attribute.POSITION, corners[corner], points[corner]);
      }
      for (int corner : Polygon.triangles(points)) {
        mesh.addCorner(corners[corner].position(), corners[corner]);
      }
    }
    return mesh;
  }

  private Vertex[] corners(ObjFace face, int number, int material) {
    if (face.getNumVertices() < 3) {
      throw invalid("face " + number + " has fewer than three corners");
    }
    Vertex[] corners = new Vertex[face.getNumVertices()];
    for (int i = 0; i < corners.length; i++) {
      int position = within(face.getVertexIndex(i), obj.getNumVertices(), number, "vertex");
      int uv =
          face.containsTexCoordIndices()
              ? within(face.getTexCoordIndex(i), obj.getNumTexCoords(), number, "uv")
              : MISSING;
      int normal =
          face.containsNormalIndices()
              ? within(face.getNormalIndex(i), obj.getNumNormals(), number, "normal")
              : MISSING;
      corners[i] = new Vertex(this, position, uv, normal, material);
    }
    return corners;
  }

  private static int within(int index, int count, int face, String noun) {
    if (index < 0 || index >= count) {
      throw invalid(
          "face %d uses %s %d, but the file has %d".formatted(face, noun, index + 1, count));
    }
    return index;
  }

  private static boolean copy(
      IntFunction<FloatTuple> list, int index, int most, float[] components) {
    if (index == MISSING) {
      return false;
    }
    FloatTuple tuple = list.apply(index);
    for (int i = 0; i < Math.min(most, tuple.getDimensions()); i++) {
      components[i] = tuple.get(i);
    }
    return true;
  }

  private static HeddleException invalid(String reason) {
    return new HeddleException(ErrorId.INVALID_DATA, "cannot read this as an OBJ file: " + reason);
  }

  /**
   * Counts lines for errors, and takes from them what the library does not know: a comment after
   * some numbers, and a colour after a position.
   */
  private static final class Lines extends LineNumberReader {
    private static final int WORDS_WITH_COLOUR = 7;

    private final Obj readSoFar;
    private final Map<Integer, FloatTuple> colours = new HashMap<>();

    Lines(String text, Obj readSoFar) {
      super(new StringReader(text));
      this.readSoFar = readSoFar;
    }

    @Override
    public @Nullable String readLine() throws IOException {
      String whole = super.readLine();
      if (whole == null || whole.startsWith("usemtl")) {
        return whole;
      }
      String line = whole.indexOf('#') < 0 ? whole : whole.substring(0, whole.indexOf('#'));
      StringTokenizer words = new StringTokenizer(line);
      if (words.countTokens() >= WORDS_WITH_COLOUR && words.nextToken().equals("v")) {
        float[] numbers = {0, 0, 0, 0, 0, 0, 1};
        for (int i = 0; i < numbers.length && words.hasMoreTokens(); i++) {
          numbers[i] = Float.parseFloat(words.nextToken());
        }
        colours.put(
            readSoFar.getNumVertices(),
            FloatTuples.create(numbers[3], numbers[4], numbers[5], numbers[6]));
      }
      return line;
    }
  }
}
