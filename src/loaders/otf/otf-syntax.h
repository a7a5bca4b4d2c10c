#pragma once

/* A record of OTF 1 is a line: a keyword, a value, and more pairs of keyword and value. Keywords
 * are in upper case, in a short or a long form, and numbers in lower-case hexadecimal. */

#include <glib.h>

/* clang-format off */
#define OTF_KINDS(X) \
  X (ENTER, "E", "ENTER") \
  X (LEAVE, "L", "LEAVE") \
  X (SEND, "S", "SEND") \
  X (RECEIVE, "R", "RECEIVE") \
  X (COUNTER, "CNT", "COUNTER") \
  X (COLLECTIVE, "COP", "COLLOP") \
  X (COLLECTIVE_BEGIN, "COPB", "COLLOPBEGIN") \
  X (COLLECTIVE_END, "COPE", "COLLOPEND") \
  X (COMMENT, "#", "#EVTCOMMENT") \
  X (NOTHING, "N", "NOOP") \
  X (PROCESS_BEGIN, "PB", "PROCESSBEGIN") \
  X (PROCESS_END, "PE", "PROCESSEND") \
  X (IO, "F", "FILEOP") \
  X (IO_BEGIN, "FA", "FILEOPBEGINNEW") \
  X (IO_END, "FF", "FILEOPENDNEW") \
  X (OLD_IO_BEGIN, "FB", "FILEOPBEGIN") \
  X (OLD_IO_END, "FE", "FILEOPEND") \
  X (RMA_PUT, "T", "TRMAPUT") \
  X (RMA_PUT_REMOTE_END, "U", "URMAPUTRE") \
  X (RMA_GET, "G", "GRMAGET") \
  X (RMA_END, "M", "MRMAEND") \
  X (KEY_VALUE, "K", "KEY") \
  X (DEF_VERSION, "DV", "DEFVERSION") \
  X (DEF_UNIQUE_ID, "DUI", "DEFUNIQUEID") \
  X (DEF_COMMENT, "DCMT", "DEFCOMMENT") \
  X (DEF_CREATOR, "DCR", "DEFCREATOR") \
  X (DEF_TIMER_RESOLUTION, "DTR", "DEFTIMERRESOLUTION") \
  X (DEF_PROCESS, "DP", "DEFPROCESS") \
  X (DEF_PROCESS_GROUP, "DPG", "DEFPROCESSGROUP") \
  X (DEF_FUNCTION, "DF", "DEFFUNCTION") \
  X (DEF_FUNCTION_GROUP, "DFG", "DEFFUNCTIONGROUP") \
  X (DEF_COLLECTIVE, "DCO", "DEFCOLLOP") \
  X (DEF_COUNTER, "DCNT", "DEFCOUNTER") \
  X (DEF_COUNTER_GROUP, "DCG", "DEFCOUNTERGROUP") \
  X (DEF_SOURCE, "DS", "DEFSCL") \
  X (DEF_SOURCE_FILE, "DSF", "DEFSCLFILE") \
  X (DEF_FILE, "DFL", "DEFFILE") \
  X (DEF_KEY, "DK", "DEFKEYVALUE") \
  X (DEF_MARKER, "MD", "MARKERDEF") \
  X (MARKER, "MS", "MARKERSPOT")

/* A short keyword can stand for several long ones, which never meet in one record. */
#define OTF_FIELDS(X) \
  X (BYTES, "B", "BYTES") \
  X (COMM, "C", "COMM") \
  X (DURATION, "D", "DUR") \
  X (FILE, "F", "FILE") \
  X (GROUP, "G", "GROUP") \
  X (HANDLE, "H", "HANDLEID") \
  X (LENGTH, "L", "LEN") \
  X (LINE, "LN", "LINE") \
  X (MATCH, "MI", "MATCHID") \
  X (MEMBERS, "M", "MEMBERS") \
  X (NAME, "NM", "NAME") \
  X (OPERATION, "OP", "OPERATION") \
  X (PARENT, "PT", "PARENT") \
  X (PROCESS, "P", "PROCESS", "PROPERTIES") \
  X (RECEIVED, "R", "RECVD") \
  X (ROOT, "RT", "ROOT") \
  X (SENT, "S", "SENT") \
  X (SOURCE, "X", "SCL") \
  X (TAG, "T", "TAG", "TIME") \
  X (TYPE, "Y", "TYPE") \
  X (UNIT, "U", "UNIT") \
  X (VALUE, "V", "VALUE")

#define OTF_KIND_ENUM(name, ...) OTF_##name,
#define OTF_FIELD_ENUM(name, ...) FIELD_##name,

typedef enum
{
  OTF_UNKNOWN,
  OTF_KINDS (OTF_KIND_ENUM)
  OTF_N_KINDS,
} OtfKind;

typedef enum
{
  FIELD_UNKNOWN,
  FIELD_FIRST, /* the value after the record's own keyword */
  OTF_FIELDS (OTF_FIELD_ENUM)
  N_FIELDS,
  FIELD_PROPERTIES = FIELD_PROCESS,
  FIELD_TIME = FIELD_TAG,
} OtfField;
/* clang-format on */

/**
 * OtfRecord:
 * @present: a bit for each field that the line has
 * @starts: where each value starts in the line, for those that are not plain numbers
 */
typedef struct
{
  OtfKind kind;
  guint32 present;
  const char *line;
  guint64 numbers[N_FIELDS];
  const char *starts[N_FIELDS];
} OtfRecord;

/* The value of each digit plus one, and 0 for other bytes. */
extern const guint8 otf_digits[256];

void otf_syntax_init (void);

/* Every line given to these ends in a line feed. */
const char *otf_parse_record (const char *line, OtfRecord *record);
const char *otf_record_get_text (const OtfRecord *self, OtfField field, gsize *length);

static inline gboolean
otf_is_digit (char c)
{
  return otf_digits[(guint8) c] != 0;
}

/* Returns where the number ends. Of a longer one, the last 16 digits count. */
static inline const char *
otf_parse_number (const char *text, guint64 *number)
{
  guint64 value = 0;

  for (guint digit; (digit = otf_digits[(guint8) *text]) != 0; text++)
    value = (value << 4) + digit - 1;
  *number = value;

  return text;
}

static inline const char *
otf_skip_blanks (const char *text)
{
  while (G_UNLIKELY (*text <= ' ') && (*text == ' ' || *text == '\t' || *text == '\r'))
    text++;

  return text;
}

/* Returns the start of the next line, or %NULL if there is more on this one. */
static inline const char *
otf_finish_line (const char *text)
{
  if (G_UNLIKELY (*text != '\n'))
    text = otf_skip_blanks (text);

  return *text == '\n' ? text + 1 : NULL;
}

static inline gboolean
otf_record_has (const OtfRecord *self, OtfField field)
{
  return (self->present >> field & 1) != 0;
}

/* What is left out is 0, as the format has it. */
static inline guint64
otf_record_get (const OtfRecord *self, OtfField field)
{
  return otf_record_has (self, field) ? self->numbers[field] : 0;
}
