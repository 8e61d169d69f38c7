package dev.heddle.export.internal.bindings;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.heddle.compiler.internal.layout.DataType;
import dev.heddle.compiler.internal.layout.Scalar;
import dev.heddle.compiler.internal.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** The Java types of a shader's types, and the records that stand for its structs. */
final class JavaTypes {
  final List<TypeSpec> records = new ArrayList<>();

  private final ClassName owner;
  private final JavaNames names;

  /** A struct has one record, in whichever layouts it lies. */
  private final Map<List<Object>, ClassName> known = new HashMap<>();

  JavaTypes(ClassName owner) {
    this.owner = owner;
    this.names = new JavaNames(owner.simpleName());
  }

  /** Returns the type that a method takes, which for JOML is the one that cannot be changed. */
  TypeName parameter(DataType type) {
    TypeName own = of(type);
    return own instanceof ClassName named && named.packageName().equals("org.joml")
        ? named.peerClass(named.simpleName() + "c")
        : own;
  }

  TypeName of(DataType type) {
    if (type instanceof Scalar scalar) {
      return scalar == Scalar.BOOL
          ? TypeName.BOOLEAN
          : scalar.size() == Long.BYTES
              ? scalar.isFloat() ? TypeName.DOUBLE : TypeName.LONG
              : scalar.isFloat() ? TypeName.FLOAT : TypeName.INT;
    } else if (type instanceof DataType.Vector vector) {
      return joml("Vector" + vector.length(), vector.scalar(), true);
    } else if (type instanceof DataType.Matrix matrix) {
      return joml("Matrix" + matrix.rows(), matrix.scalar(), matrix.rows() == matrix.columns());
    } else if (type instanceof DataType.Array array) {
      return ParameterizedTypeName.get(ClassName.get(List.class), of(array.element()).box());
    }
    return record((DataType.Struct) type);
  }

  private TypeName joml(String name, Scalar scalar, boolean hasThatShape) {
    TypeName element = of(scalar);
    return hasThatShape && !element.equals(TypeName.BOOLEAN) && !element.equals(TypeName.LONG)
        ? ClassName.get("org.joml", name + element.toString().charAt(0))
        : ArrayTypeName.of(element);
  }

  /**
   * A member may be used whatever its name, so the record has padding too; a second constructor
   * zeroes it.
   */
  private static List<MethodSpec> withoutPadding(
      List<DataType.Member> members, List<ParameterSpec> components) {
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc("Leaves its padding zero.\n");
    List<CodeBlock> arguments = new ArrayList<>();
    boolean leavesOut = false;
    for (int i = 0; i < members.size(); i++) {
      ParameterSpec component = components.get(i);
      boolean isVector =
          members.get(i).type() instanceof DataType.Vector && component.type() instanceof ClassName;
      boolean isNumber =
          component.type().isPrimitive() && !component.type().equals(TypeName.BOOLEAN);
      if (members.get(i).isPadding() && (isVector || isNumber)) {
        leavesOut = true;
        arguments.add(isVector ? CodeBlock.of("new $T()", component.type()) : CodeBlock.of("0"));
      } else {
        constructor.addParameter(component);
        arguments.add(CodeBlock.of("$N", component));
      }
    }
    return leavesOut
        ? List.of(constructor.addStatement("this($L)", CodeBlock.join(arguments, ", ")).build())
        : List.of();
  }

  private ClassName record(DataType.Struct struct) {
    List<DataType.Member> members = struct.members();
    JavaNames own = new JavaNames();
    boolean areAlike =
        members.stream().map(member -> Names.fold(member.name())).distinct().count()
            < members.size();
    List<ParameterSpec> components =
        members.stream()
            .map(
                member ->
                    ParameterSpec.builder(
                            of(member.type()),
                            own.unique(areAlike ? member.name() : JavaNames.camel(member.name())))
                        .build())
            .toList();
    List<Object> key = List.of(struct.name(), components);
    if (!known.containsKey(key)) {
      String name =
          names.unique(JavaNames.pascal(struct.name().isEmpty() ? "Element" : struct.name()));
      known.put(key, owner.nestedClass(name));
      records.add(
          TypeSpec.recordBuilder(name)
              .addModifiers(Modifier.PUBLIC)
              .addJavadoc("The struct {@code $L}.\n", JavaNames.inComment(struct.name()))
              .recordConstructor(MethodSpec.constructorBuilder().addParameters(components).build())
              .addMethods(withoutPadding(members, components))
              .build());
    }
    return requireNonNull(known.get(key));
  }
}
