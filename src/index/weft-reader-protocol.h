#pragma once

/* weft-reader FINGERPRINT PATH FORMAT KEY=VALUE… -- INPUT…
 *
 * It builds an index in the file that is open as WEFT_READER_INDEX_FD, and tells how that goes in
 * messages on WEFT_READER_MESSAGE_FD. PATH is what the index will be called. It and FORMAT may be
 * empty. */

#include <glib.h>

G_BEGIN_DECLS

#define WEFT_READER_INDEX_FD 3
#define WEFT_READER_MESSAGE_FD 4

typedef enum
{
  WEFT_READER_PROGRESS, /* a #WeftProgress */
  WEFT_READER_SNAPSHOT, /* a directory */
  WEFT_READER_FAILED,   /* an error's domain, code and message, through a codec */
  WEFT_READER_DONE,     /* nothing */
} WeftReaderMessageKind;

/* What comes before the bytes of a message. */
typedef struct
{
  guint64 kind;
  guint64 size;
} WeftReaderMessage;

G_END_DECLS
