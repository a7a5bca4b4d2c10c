#pragma once

#include "loading/weft-progress.h"

G_BEGIN_DECLS

/**
 * WeftSource:
 *
 * The bytes of one input, read once from start to end by one thread at a time: a file or a pipe,
 * plain or packed as gz, bz2, xz, zst or a zip of one file. It holds no file open until it is read.
 * UTF-16 is read as UTF-8, and a byte order mark is skipped. Reading checks for cancellation and
 * counts as progress.
 *
 * When packed data is cut or damaged, the sound part is delivered first and then the read fails
 * with %WEFT_ERROR_INVALID. Errors do not name the file: whoever reports them does.
 */
#define WEFT_TYPE_SOURCE (weft_source_get_type ())
G_DECLARE_FINAL_TYPE (WeftSource, weft_source, WEFT, SOURCE, GObject)

#define WEFT_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* How much a loader gets to see when it sniffs. */
#define WEFT_SOURCE_HEAD_SIZE 8192

/* The longest line, and the most that can be peeked at. */
#define WEFT_SOURCE_MAX_LINE (256 << 20)

/**
 * WeftLine:
 * @text: NUL-terminated, without its LF or CRLF; the reader may change it in place
 * @number: from 1
 * @is_terminated: %FALSE for a last line with no line end
 */
typedef struct
{
  char *text;
  gsize length;
  guint64 number;
  gboolean is_terminated;
} WeftLine;

WeftSource *weft_source_new (GFile *file, WeftProgress *progress, GCancellable *cancellable);

GFile *weft_source_get_file (WeftSource *self);
const char *weft_source_get_name (WeftSource *self);
void weft_source_name_within (WeftSource *self, GFile *folder);
guint64 weft_source_get_offset (WeftSource *self);

/* Gives at least @wanted unread bytes and a NUL after them, or fewer at the end. Often it gives
 * many more: parse them in place, then skip what was used. They last until the next call. */
const char *weft_source_peek (WeftSource *self, gsize wanted, gsize *length, GError **error);
void weft_source_skip (WeftSource *self, gsize length);

/* Returns %FALSE at the end, or with @error set. */
gboolean weft_source_read_line (WeftSource *self, WeftLine *line, GError **error);

/* Lets go of the file, if it can be opened again; the next read then starts from the top. */
void weft_source_close (WeftSource *self);

G_END_DECLS
