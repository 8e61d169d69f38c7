package dev.heddle.compiler.internal.spirv;

/** Numbers from the SPIR-V specification. */
public final class Spv {
  public static final int MAGIC = 0x07230203;
  public static final int HEADER_WORDS = 5;
  public static final int BOUND_WORD = 3;

  // Opcodes
  public static final int OP_NAME = 5;
  public static final int OP_MEMBER_NAME = 6;
  public static final int OP_EXTENSION = 10;
  public static final int OP_EXT_INST = 12;
  public static final int OP_ENTRY_POINT = 15;
  public static final int OP_EXECUTION_MODE = 16;
  public static final int OP_CAPABILITY = 17;
  public static final int OP_TYPE_VOID = 19;
  public static final int OP_TYPE_BOOL = 20;
  public static final int OP_TYPE_INT = 21;
  public static final int OP_TYPE_FLOAT = 22;
  public static final int OP_TYPE_VECTOR = 23;
  public static final int OP_TYPE_MATRIX = 24;
  public static final int OP_TYPE_IMAGE = 25;
  public static final int OP_TYPE_SAMPLER = 26;
  public static final int OP_TYPE_SAMPLED_IMAGE = 27;
  public static final int OP_TYPE_ARRAY = 28;
  public static final int OP_TYPE_RUNTIME_ARRAY = 29;
  public static final int OP_TYPE_STRUCT = 30;
  public static final int OP_TYPE_POINTER = 32;
  public static final int OP_CONSTANT_TRUE = 41;
  public static final int OP_CONSTANT_FALSE = 42;
  public static final int OP_CONSTANT = 43;
  public static final int OP_CONSTANT_COMPOSITE = 44;
  public static final int OP_CONSTANT_NULL = 46;
  public static final int OP_SPEC_CONSTANT_TRUE = 48;
  public static final int OP_SPEC_CONSTANT_FALSE = 49;
  public static final int OP_SPEC_CONSTANT = 50;
  public static final int OP_SPEC_CONSTANT_COMPOSITE = 51;
  public static final int OP_SPEC_CONSTANT_OP = 52;
  public static final int OP_FUNCTION = 54;
  public static final int OP_FUNCTION_PARAMETER = 55;
  public static final int OP_FUNCTION_END = 56;
  public static final int OP_FUNCTION_CALL = 57;
  public static final int OP_VARIABLE = 59;
  public static final int OP_IMAGE_TEXEL_POINTER = 60;
  public static final int OP_LOAD = 61;
  public static final int OP_STORE = 62;
  public static final int OP_COPY_MEMORY = 63;
  public static final int OP_COPY_MEMORY_SIZED = 64;
  public static final int OP_ACCESS_CHAIN = 65;
  public static final int OP_IN_BOUNDS_ACCESS_CHAIN = 66;
  public static final int OP_PTR_ACCESS_CHAIN = 67;
  public static final int OP_ARRAY_LENGTH = 68;
  public static final int OP_SELECTION_MERGE = 247;
  public static final int OP_BRANCH_CONDITIONAL = 250;
  public static final int OP_DECORATE = 71;
  public static final int OP_MEMBER_DECORATE = 72;
  public static final int OP_COMPOSITE_EXTRACT = 81;
  public static final int OP_COPY_OBJECT = 83;
  public static final int OP_SAMPLED_IMAGE = 86;
  public static final int OP_IMAGE_SAMPLE_IMPLICIT_LOD = 87;
  public static final int OP_IMAGE_FETCH = 95;
  public static final int OP_IMAGE_READ = 98;
  public static final int OP_IMAGE_WRITE = 99;
  public static final int OP_IMAGE = 100;
  public static final int OP_U_CONVERT = 113;
  public static final int OP_S_CONVERT = 114;
  public static final int OP_S_NEGATE = 126;
  public static final int OP_I_ADD = 128;
  public static final int OP_I_SUB = 130;
  public static final int OP_I_MUL = 132;
  public static final int OP_U_DIV = 134;
  public static final int OP_S_DIV = 135;
  public static final int OP_U_MOD = 137;
  public static final int OP_S_REM = 138;
  public static final int OP_S_MOD = 139;
  public static final int OP_LOGICAL_EQUAL = 164;
  public static final int OP_LOGICAL_NOT_EQUAL = 165;
  public static final int OP_LOGICAL_OR = 166;
  public static final int OP_LOGICAL_AND = 167;
  public static final int OP_LOGICAL_NOT = 168;
  public static final int OP_SELECT = 169;
  public static final int OP_I_EQUAL = 170;
  public static final int OP_I_NOT_EQUAL = 171;
  public static final int OP_U_GREATER_THAN = 172;
  public static final int OP_S_GREATER_THAN = 173;
  public static final int OP_U_GREATER_THAN_EQUAL = 174;
  public static final int OP_S_GREATER_THAN_EQUAL = 175;
  public static final int OP_U_LESS_THAN = 176;
  public static final int OP_S_LESS_THAN = 177;
  public static final int OP_U_LESS_THAN_EQUAL = 178;
  public static final int OP_S_LESS_THAN_EQUAL = 179;
  public static final int OP_SHIFT_RIGHT_LOGICAL = 194;
  public static final int OP_SHIFT_RIGHT_ARITHMETIC = 195;
  public static final int OP_SHIFT_LEFT_LOGICAL = 196;
  public static final int OP_BITWISE_OR = 197;
  public static final int OP_BITWISE_XOR = 198;
  public static final int OP_BITWISE_AND = 199;
  public static final int OP_NOT = 200;
  public static final int OP_ATOMIC_LOAD = 227;
  public static final int OP_ATOMIC_STORE = 228;
  public static final int OP_ATOMIC_EXCHANGE = 229;
  public static final int OP_ATOMIC_XOR = 242;
  public static final int OP_PHI = 245;
  public static final int OP_RETURN_VALUE = 254;
  public static final int OP_IMAGE_SPARSE_SAMPLE_IMPLICIT_LOD = 305;
  public static final int OP_IMAGE_SPARSE_FETCH = 313;
  public static final int OP_IMAGE_SPARSE_READ = 320;
  public static final int OP_EXECUTION_MODE_ID = 331;
  public static final int OP_COOPERATIVE_MATRIX_LOAD = 4457;
  public static final int OP_COOPERATIVE_MATRIX_STORE = 4458;

  public static final int OP_UNDEF = 1;
  public static final int OP_SOURCE_CONTINUED = 2;
  public static final int OP_SOURCE = 3;
  public static final int OP_STRING = 7;
  public static final int OP_LINE = 8;
  public static final int OP_EXT_INST_IMPORT = 11;
  public static final int OP_TYPE_FUNCTION = 33;
  public static final int OP_VECTOR_SHUFFLE = 79;
  public static final int OP_COMPOSITE_CONSTRUCT = 80;
  public static final int OP_IMAGE_QUERY_SIZE_LOD = 103;
  public static final int OP_IMAGE_QUERY_SIZE = 104;
  public static final int OP_IMAGE_QUERY_LEVELS = 106;
  public static final int OP_F_CONVERT = 115;
  public static final int OP_BITCAST = 124;
  public static final int OP_CONTROL_BARRIER = 224;
  public static final int OP_LOOP_MERGE = 246;
  public static final int OP_LABEL = 248;
  public static final int OP_RETURN = 253;
  public static final int OP_NO_LINE = 317;
  public static final int OP_MODULE_PROCESSED = 330;

  // Capabilities and scopes
  public static final int CAPABILITY_IMAGE_QUERY = 50;
  public static final int CAPABILITY_VULKAN_MEMORY_MODEL = 5345;
  public static final int SCOPE_WORKGROUP = 2;
  public static final int SCOPE_SUBGROUP = 3;
  public static final int SCOPE_QUEUE_FAMILY = 5;

  // Decorations
  public static final int SPEC_ID = 1;
  public static final int BUFFER_BLOCK = 3;
  public static final int ROW_MAJOR = 4;
  public static final int ARRAY_STRIDE = 6;
  public static final int MATRIX_STRIDE = 7;
  public static final int BUILT_IN = 11;
  public static final int VOLATILE = 21;
  public static final int COHERENT = 23;
  public static final int NON_WRITABLE = 24;
  public static final int LOCATION = 30;
  public static final int COMPONENT = 31;
  public static final int BINDING = 33;
  public static final int DESCRIPTOR_SET = 34;
  public static final int OFFSET = 35;

  // Storage classes
  public static final int STORAGE_UNIFORM_CONSTANT = 0;
  public static final int STORAGE_INPUT = 1;
  public static final int STORAGE_UNIFORM = 2;
  public static final int STORAGE_OUTPUT = 3;
  public static final int STORAGE_WORKGROUP = 4;
  public static final int STORAGE_PUSH_CONSTANT = 9;
  public static final int STORAGE_BUFFER = 12;

  // Execution models and modes, and built-in variables
  public static final int MODEL_COMPUTE = 5;
  public static final int MODE_LOCAL_SIZE = 17;
  public static final int MODE_LOCAL_SIZE_ID = 38;
  public static final int BUILT_IN_POINT_SIZE = 1;
  public static final int BUILT_IN_WORKGROUP_SIZE = 25;

  private Spv() {}
}
