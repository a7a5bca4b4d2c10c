#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The element that the mender puts around everything. */
#define MENDER_ROOT "weft-stream"

typedef enum
{
  MENDER_AT_START,
  MENDER_IN_MARKUP,
  MENDER_BEFORE_LISTING,
  MENDER_IN_LISTING,
} MenderState;

/**
 * Mender:
 * @n_replaced: characters that XML forbids, and bytes that are not UTF-8
 * @n_zeroes: in a row, at the end of what has been written
 * @has_hole: there were so many that they stand in place of something else
 *
 * Makes XML of what compilers write, line for line. It replaces what no XML parser accepts, guards
 * the "]]>" that string constants put into listings, and opens one element around the whole input,
 * since a debugger appends graphs to a finished document. Inside an element a DTD is a syntax
 * error, so none can ever be read. All zeroes is a new mender.
 */
typedef struct
{
  MenderState state;
  gboolean is_utf8;
  GString *undecided;
  guint64 n_replaced;
  guint64 n_zeroes;
  gboolean has_hole;
} Mender;

void mender_write (Mender *self, const char *bytes, gsize length, GString *output);
void mender_finish (Mender *self, GString *output);
void mender_clear (Mender *self);

G_END_DECLS
