package dev.heddle.compiler.internal.spirv;

/** Numbers from the SPIR-V specification. */
final class Spv {
  static final int MAGIC = 0x07230203;
  static final int HEADER_WORDS = 5;
  static final int BOUND_WORD = 3;

  // Opcodes
  static final int OP_NAME = 5;
  static final int OP_MEMBER_NAME = 6;
  static final int OP_EXTENSION = 10;
  static final int OP_EXT_INST = 12;
  static final int OP_ENTRY_POINT = 15;
  static final int OP_EXECUTION_MODE = 16;
  static final int OP_CAPABILITY = 17;
  static final int OP_TYPE_VOID = 19;
  static final int OP_TYPE_BOOL = 20;
  static final int OP_TYPE_INT = 21;
  static final int OP_TYPE_FLOAT = 22;
  static final int OP_TYPE_VECTOR = 23;
  static final int OP_TYPE_MATRIX = 24;
  static final int OP_TYPE_IMAGE = 25;
  static final int OP_TYPE_SAMPLER = 26;
  static final int OP_TYPE_SAMPLED_IMAGE = 27;
  static final int OP_TYPE_ARRAY = 28;
  static final int OP_TYPE_RUNTIME_ARRAY = 29;
  static final int OP_TYPE_STRUCT = 30;
  static final int OP_TYPE_POINTER = 32;
  static final int OP_CONSTANT_TRUE = 41;
  static final int OP_CONSTANT_FALSE = 42;
  static final int OP_CONSTANT = 43;
  static final int OP_CONSTANT_COMPOSITE = 44;
  static final int OP_CONSTANT_NULL = 46;
  static final int OP_SPEC_CONSTANT_TRUE = 48;
  static final int OP_SPEC_CONSTANT_FALSE = 49;
  static final int OP_SPEC_CONSTANT = 50;
  static final int OP_SPEC_CONSTANT_COMPOSITE = 51;
  static final int OP_SPEC_CONSTANT_OP = 52;
  static final int OP_FUNCTION = 54;
  static final int OP_FUNCTION_PARAMETER = 55;
  static final int OP_FUNCTION_END = 56;
  static final int OP_FUNCTION_CALL = 57;
  static final int OP_VARIABLE = 59;
  static final int OP_IMAGE_TEXEL_POINTER = 60;
  static final int OP_LOAD = 61;
  static final int OP_STORE = 62;
  static final int OP_COPY_MEMORY = 63;
  static final int OP_COPY_MEMORY_SIZED = 64;
  static final int OP_ACCESS_CHAIN = 65;
  static final int OP_IN_BOUNDS_ACCESS_CHAIN = 66;
  static final int OP_PTR_ACCESS_CHAIN = 67;
  static final int OP_ARRAY_LENGTH = 68;
  static final int OP_SELECTION_MERGE = 247;
  static final int OP_BRANCH_CONDITIONAL = 250;
  static final int OP_DECORATE = 71;
  static final int OP_MEMBER_DECORATE = 72;
  static final int OP_COMPOSITE_EXTRACT = 81;
  static final int OP_COPY_OBJECT = 83;
  static final int OP_SAMPLED_IMAGE = 86;
  static final int OP_IMAGE_SAMPLE_IMPLICIT_LOD = 87;
  static final int OP_IMAGE_FETCH = 95;
  static final int OP_IMAGE_READ = 98;
  static final int OP_IMAGE_WRITE = 99;
  static final int OP_IMAGE = 100;
  static final int OP_U_CONVERT = 113;
  static final int OP_S_CONVERT = 114;
  static final int OP_S_NEGATE = 126;
  static final int OP_I_ADD = 128;
  static final int OP_I_SUB = 130;
  static final int OP_I_MUL = 132;
  static final int OP_U_DIV = 134;
  static final int OP_S_DIV = 135;
  static final int OP_U_MOD = 137;
  static final int OP_S_REM = 138;
  static final int OP_S_MOD = 139;
  static final int OP_LOGICAL_EQUAL = 164;
  static final int OP_LOGICAL_NOT_EQUAL = 165;
  static final int OP_LOGICAL_OR = 166;
  static final int OP_LOGICAL_AND = 167;
  static final int OP_LOGICAL_NOT = 168;
  static final int OP_SELECT = 169;
  static final int OP_I_EQUAL = 170;
  static final int OP_I_NOT_EQUAL = 171;
  static final int OP_U_GREATER_THAN = 172;
  static final int OP_S_GREATER_THAN = 173;
  static final int OP_U_GREATER_THAN_EQUAL = 174;
  static final int OP_S_GREATER_THAN_EQUAL = 175;
  static final int OP_U_LESS_THAN = 176;
  static final int OP_S_LESS_THAN = 177;
  static final int OP_U_LESS_THAN_EQUAL = 178;
  static final int OP_S_LESS_THAN_EQUAL = 179;
  static final int OP_SHIFT_RIGHT_LOGICAL = 194;
  static final int OP_SHIFT_RIGHT_ARITHMETIC = 195;
  static final int OP_SHIFT_LEFT_LOGICAL = 196;
  static final int OP_BITWISE_OR = 197;
  static final int OP_BITWISE_XOR = 198;
  static final int OP_BITWISE_AND = 199;
  static final int OP_NOT = 200;
  static final int OP_ATOMIC_LOAD = 227;
  static final int OP_ATOMIC_STORE = 228;
  static final int OP_ATOMIC_EXCHANGE = 229;
  static final int OP_ATOMIC_XOR = 242;
  static final int OP_PHI = 245;
  static final int OP_RETURN_VALUE = 254;
  static final int OP_IMAGE_SPARSE_SAMPLE_IMPLICIT_LOD = 305;
  static final int OP_IMAGE_SPARSE_FETCH = 313;
  static final int OP_IMAGE_SPARSE_READ = 320;
  static final int OP_EXECUTION_MODE_ID = 331;
  static final int OP_COOPERATIVE_MATRIX_LOAD = 4457;
  static final int OP_COOPERATIVE_MATRIX_STORE = 4458;

  // Decorations
  static final int SPEC_ID = 1;
  static final int BUFFER_BLOCK = 3;
  static final int ROW_MAJOR = 4;
  static final int ARRAY_STRIDE = 6;
  static final int MATRIX_STRIDE = 7;
  static final int BUILT_IN = 11;
  static final int NON_WRITABLE = 24;
  static final int LOCATION = 30;
  static final int COMPONENT = 31;
  static final int BINDING = 33;
  static final int DESCRIPTOR_SET = 34;
  static final int OFFSET = 35;

  // Storage classes
  static final int STORAGE_UNIFORM_CONSTANT = 0;
  static final int STORAGE_INPUT = 1;
  static final int STORAGE_UNIFORM = 2;
  static final int STORAGE_OUTPUT = 3;
  static final int STORAGE_WORKGROUP = 4;
  static final int STORAGE_PUSH_CONSTANT = 9;
  static final int STORAGE_BUFFER = 12;

  // Execution models and modes, and built-in variables
  static final int MODEL_COMPUTE = 5;
  static final int MODE_LOCAL_SIZE = 17;
  static final int MODE_LOCAL_SIZE_ID = 38;
  static final int BUILT_IN_POINT_SIZE = 1;
  static final int BUILT_IN_WORKGROUP_SIZE = 25;

  private Spv() {}
}
