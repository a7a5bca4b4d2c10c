/* BGV carries a method's code as the JVM has it, where the XML printers write a listing. */

#include "config.h"

#include "loaders/bgv/bytecodes.h"

#include "loaders/bgv/cursor.h"

static const char *const mnemonics[] = {
  "nop",           "aconst_null",  "iconst_m1",
  "iconst_0",      "iconst_1",     "iconst_2",
  "iconst_3",      "iconst_4",     "iconst_5",
  "lconst_0",      "lconst_1",     "fconst_0",
  "fconst_1",      "fconst_2",     "dconst_0",
  "dconst_1",      "bipush",       "sipush",
  "ldc",           "ldc_w",        "ldc2_w",
  "iload",         "lload",        "fload",
  "dload",         "aload",        "iload_0",
  "iload_1",       "iload_2",      "iload_3",
  "lload_0",       "lload_1",      "lload_2",
  "lload_3",       "fload_0",      "fload_1",
  "fload_2",       "fload_3",      "dload_0",
  "dload_1",       "dload_2",      "dload_3",
  "aload_0",       "aload_1",      "aload_2",
  "aload_3",       "iaload",       "laload",
  "faload",        "daload",       "aaload",
  "baload",        "caload",       "saload",
  "istore",        "lstore",       "fstore",
  "dstore",        "astore",       "istore_0",
  "istore_1",      "istore_2",     "istore_3",
  "lstore_0",      "lstore_1",     "lstore_2",
  "lstore_3",      "fstore_0",     "fstore_1",
  "fstore_2",      "fstore_3",     "dstore_0",
  "dstore_1",      "dstore_2",     "dstore_3",
  "astore_0",      "astore_1",     "astore_2",
  "astore_3",      "iastore",      "lastore",
  "fastore",       "dastore",      "aastore",
  "bastore",       "castore",      "sastore",
  "pop",           "pop2",         "dup",
  "dup_x1",        "dup_x2",       "dup2",
  "dup2_x1",       "dup2_x2",      "swap",
  "iadd",          "ladd",         "fadd",
  "dadd",          "isub",         "lsub",
  "fsub",          "dsub",         "imul",
  "lmul",          "fmul",         "dmul",
  "idiv",          "ldiv",         "fdiv",
  "ddiv",          "irem",         "lrem",
  "frem",          "drem",         "ineg",
  "lneg",          "fneg",         "dneg",
  "ishl",          "lshl",         "ishr",
  "lshr",          "iushr",        "lushr",
  "iand",          "land",         "ior",
  "lor",           "ixor",         "lxor",
  "iinc",          "i2l",          "i2f",
  "i2d",           "l2i",          "l2f",
  "l2d",           "f2i",          "f2l",
  "f2d",           "d2i",          "d2l",
  "d2f",           "i2b",          "i2c",
  "i2s",           "lcmp",         "fcmpl",
  "fcmpg",         "dcmpl",        "dcmpg",
  "ifeq",          "ifne",         "iflt",
  "ifge",          "ifgt",         "ifle",
  "if_icmpeq",     "if_icmpne",    "if_icmplt",
  "if_icmpge",     "if_icmpgt",    "if_icmple",
  "if_acmpeq",     "if_acmpne",    "goto",
  "jsr",           "ret",          "tableswitch",
  "lookupswitch",  "ireturn",      "lreturn",
  "freturn",       "dreturn",      "areturn",
  "return",        "getstatic",    "putstatic",
  "getfield",      "putfield",     "invokevirtual",
  "invokespecial", "invokestatic", "invokeinterface",
  "invokedynamic", "new",          "newarray",
  "anewarray",     "arraylength",  "athrow",
  "checkcast",     "instanceof",   "monitorenter",
  "monitorexit",   "wide",         "multianewarray",
  "ifnull",        "ifnonnull",    "goto_w",
  "jsr_w",
};

enum
{
  BIPUSH = 16,
  SIPUSH,
  LDC,
  LDC_W,
  LDC2_W,
  ILOAD,
  ALOAD = 25,
  ISTORE = 54,
  ASTORE = 58,
  IINC = 132,
  IFEQ = 153,
  JSR = 168,
  RET,
  TABLESWITCH,
  LOOKUPSWITCH,
  GETSTATIC = 178,
  INVOKEINTERFACE = 185,
  INVOKEDYNAMIC,
  NEW,
  NEWARRAY,
  ANEWARRAY,
  CHECKCAST = 192,
  INSTANCEOF,
  WIDE = 196,
  MULTIANEWARRAY,
  IFNULL,
  IFNONNULL,
  GOTO_W,
  JSR_W,
};

static gint64
read_signed (Cursor *cursor, gsize size)
{
  guint64 sign = (guint64) 1 << (8 * size - 1);

  return (gint64) ((cursor_read (cursor, size) ^ sign) - sign);
}

static void
append_number (GString *text, const char *prefix, gint64 number)
{
  g_string_append_printf (text, "%s%" G_GINT64_FORMAT, prefix, number);
}

static void
append_switch (GString *text, Cursor *cursor, gint64 bci, gboolean is_table)
{
  gint64 otherwise, first, count;

  cursor_take (cursor, 3 - bci % 4);
  otherwise = cursor_read_int (cursor);
  first = is_table ? cursor_read_int (cursor) : 0;
  count = cursor_read_int (cursor) + (is_table ? 1 - first : 0);

  for (gint64 i = 0; i < count && cursor_is_sound (cursor); i++)
    {
      append_number (text, " ", is_table ? first + i : cursor_read_int (cursor));
      append_number (text, "→", bci + cursor_read_int (cursor));
    }
  append_number (text, " default→", bci + otherwise);
}

/* @width is that of a local variable's index. */
static void
append_operands (GString *text, Cursor *cursor, gint64 bci, guint opcode, gsize width)
{
  switch (opcode)
    {
    case BIPUSH ... SIPUSH:
      append_number (text, " ", read_signed (cursor, opcode == BIPUSH ? 1 : 2));
      break;
    case ILOAD ... ALOAD:
    case ISTORE ... ASTORE:
    case IINC:
    case RET:
    case NEWARRAY:
      append_number (text, " ", cursor_read (cursor, width));
      if (opcode == IINC)
        append_number (text, ", ", read_signed (cursor, width));
      break;
    case IFEQ ... JSR:
    case IFNULL ... JSR_W:
      append_number (text, " ", bci + read_signed (cursor, opcode >= GOTO_W ? 4 : 2));
      break;
    case TABLESWITCH ... LOOKUPSWITCH:
      append_switch (text, cursor, bci, opcode == TABLESWITCH);
      break;
    case LDC ... LDC2_W:
    case GETSTATIC ... NEW:
    case ANEWARRAY:
    case CHECKCAST ... INSTANCEOF:
    case MULTIANEWARRAY:
      append_number (text, " #", cursor_read (cursor, opcode == LDC ? 1 : 2));
      if (opcode == MULTIANEWARRAY)
        append_number (text, ", ", cursor_read (cursor, 1));
      if (opcode == INVOKEINTERFACE || opcode == INVOKEDYNAMIC)
        cursor_take (cursor, 2);
      break;
    default:
      break;
    }
}

/**
 * bytecodes_list:
 *
 * Returns: (transfer full): a line for each instruction. Constants are only numbers, since the
 *   file does not have the constant pool
 */
char *
bytecodes_list (const guint8 *code, gsize length)
{
  Cursor cursor = { .next = code, .end = code + length };
  GString *text = g_string_new (NULL);

  while (cursor.next < cursor.end && cursor_is_sound (&cursor))
    {
      gint64 bci = cursor.next - code;
      guint opcode = cursor_read (&cursor, 1);
      gboolean is_wide = opcode == WIDE;

      if (is_wide)
        opcode = cursor_read (&cursor, 1);

      g_string_append_printf (text, "%s%4" G_GINT64_FORMAT ": %s", bci > 0 ? "\n" : "", bci,
                              opcode < G_N_ELEMENTS (mnemonics) ? mnemonics[opcode] : "?");
      append_operands (text, &cursor, bci, opcode, is_wide ? 2 : 1);
    }

  return g_string_free (text, FALSE);
}
