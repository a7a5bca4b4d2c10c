#include "config.h"

#include "loaders/otf2/otf2-framing.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

/* A file is a run of chunks of one size, the last one shorter. A chunk is a header and records.
 * A record is a byte for its kind, a length and that many bytes. */
enum
{
  END_OF_CHUNK = 0,
  END_OF_FILE = 2,
  CHUNK_HEADER = 3,
  FIRST_KIND = 5,
  TIMESTAMP = 5,  /* in event files, and always of eight bytes */
  ATTRIBUTES = 6, /* in event files, for the next record */
};

#define HEADER_SIZE 18
#define LITTLE_ENDIAN_MARK 0x42
#define BIG_ENDIAN_MARK 0x23
#define LONG_LENGTH 0xff
#define ANCHOR_VERSION_OFFSET 7
#define ANCHOR_CHUNK_SIZES_OFFSET 12
#define ANCHOR_TEXTS_OFFSET 46

/* These events are one number, whose own length serves as theirs. There, 0xff means undefined. */
#define BARE_EVENTS                                                                                \
  (1U << 12 | 1U << 13 | 1U << 16 | 1U << 17 | 1U << 20 | 1U << 21 | 1U << 24 | 7U << 28)

typedef enum
{
  OUTCOME_NEXT_CHUNK,
  OUTCOME_WHOLE,
  OUTCOME_CUT,
  OUTCOME_BROKEN,
  OUTCOME_BAD_TIME,
} Outcome;

typedef struct
{
  Otf2Framing result;
  gboolean is_events;
  gboolean is_swapped;
  OTF2_TimeStamp origin;
  OTF2_TimeStamp time;
  guint64 n_records_before_time;
  gsize position; /* in the chunk */
} Walk;

static inline guint64
read_number (const Walk *self, const guint8 *bytes)
{
  guint64 number;

  memcpy (&number, bytes, sizeof number);

  return self->is_swapped ? GUINT64_SWAP_LE_BE (number) : number;
}

static inline gboolean
take_time (Walk *self, OTF2_TimeStamp time)
{
  if (G_UNLIKELY (time - self->origin + WEFT_TIME_LIMIT > 2 * (guint64) WEFT_TIME_LIMIT))
    return FALSE;

  /* Either time may be the wrong one, so the records of both are given up. */
  if (G_UNLIKELY (time < self->time))
    {
      self->result.n_records = self->n_records_before_time;
      return FALSE;
    }

  self->time = time;
  self->n_records_before_time = self->result.n_records;

  return TRUE;
}

static inline Outcome
walk_records (Walk *self, const guint8 *restrict chunk, gsize size)
{
  while (self->position < size)
    {
      const guint8 *record = chunk + self->position;
      gsize left = size - self->position;
      guint8 kind = record[0];
      guint64 length;

      if (kind == TIMESTAMP && self->is_events)
        {
          if (left < 9)
            return OUTCOME_CUT;
          if (!take_time (self, read_number (self, record + 1)))
            return OUTCOME_BAD_TIME;
          self->position += 9;
          continue;
        }

      if (G_UNLIKELY (kind < FIRST_KIND))
        return kind == END_OF_CHUNK  ? OUTCOME_NEXT_CHUNK
               : kind == END_OF_FILE ? OUTCOME_WHOLE
                                     : OUTCOME_BROKEN;
      if (left < 2)
        return OUTCOME_CUT;

      length = record[1];
      if (G_UNLIKELY (length == LONG_LENGTH))
        {
          if (self->is_events && kind < 32 && (BARE_EVENTS >> kind & 1))
            length = 0;
          else
            length = left < 10 ? left : 8 + MIN (read_number (self, record + 2), left);
        }
      if (length > left - 2)
        return OUTCOME_CUT;

      self->position += 2 + length;
      if (G_UNLIKELY (kind == ATTRIBUTES && self->is_events))
        self->result.has_attributes = TRUE;
      else
        self->result.n_records++;
    }

  return OUTCOME_CUT;
}

static Outcome
walk_chunk (Walk *self, const guint8 *chunk, gsize size, gsize chunk_size)
{
  Outcome outcome;
  Walk local;

  self->position = 0;
  if (size < HEADER_SIZE)
    return OUTCOME_CUT;
  if (chunk[0] != CHUNK_HEADER || (chunk[1] != LITTLE_ENDIAN_MARK && chunk[1] != BIG_ENDIAN_MARK))
    return OUTCOME_BROKEN;

  self->is_swapped = (chunk[1] == LITTLE_ENDIAN_MARK) != (G_BYTE_ORDER == G_LITTLE_ENDIAN);
  self->position = HEADER_SIZE;

  /* A copy stays in registers. */
  local = *self;
  outcome = walk_records (&local, chunk, size);
  *self = local;

  if (outcome == OUTCOME_NEXT_CHUNK && size < chunk_size)
    return OUTCOME_CUT;

  /* The header gives the number of the chunk's last event. */
  if (outcome <= OUTCOME_WHOLE && self->is_events
      && read_number (self, chunk + 10) != self->result.n_records)
    return OUTCOME_BROKEN;

  return outcome;
}

static char *
describe (Outcome outcome, guint64 offset, guint64 n_records)
{
  g_autofree char *place = g_strdup_printf ("%" G_GUINT64_FORMAT, offset);
  g_autofree char *count = g_strdup_printf ("%" G_GUINT64_FORMAT, n_records);

  switch (outcome)
    {
    case OUTCOME_CUT:
      return g_strdup_printf (_ ("cut short at byte %s; %s records were read"), place, count);
    case OUTCOME_BAD_TIME:
      return g_strdup_printf (_ ("damaged time at byte %s; %s records were read"), place, count);
    case OUTCOME_BROKEN:
      return g_strdup_printf (_ ("damaged at or before byte %s; %s records were read"), place,
                              count);
    default:
      return NULL;
    }
}

static Otf2Framing
walk_file (Walk *self, const char *path, gsize chunk_size)
{
  FILE *file = fopen (path, "rbe");
  int code = errno;
  g_autofree guint8 *chunk = NULL;
  Outcome outcome = OUTCOME_NEXT_CHUNK;
  guint64 offset = 0;

  if (file == NULL)
    return (Otf2Framing){
      .is_missing = code == ENOENT,
      .damage = g_strdup (code == ENOENT ? _ ("the file is missing") : g_strerror (code)),
    };

  chunk = g_malloc (chunk_size);
  for (; outcome == OUTCOME_NEXT_CHUNK; offset += chunk_size)
    outcome = walk_chunk (self, chunk, fread (chunk, 1, chunk_size, file), chunk_size);
  fclose (file);

  self->result.damage =
      describe (outcome, offset - chunk_size + self->position, self->result.n_records);

  return self->result;
}

/* Also for marker files. */
Otf2Framing
otf2_framing_check_definitions (const char *path, gsize chunk_size)
{
  return walk_file (&(Walk){ .is_events = FALSE }, path, chunk_size);
}

Otf2Framing
otf2_framing_check_events (const char *path, gsize chunk_size, OTF2_TimeStamp origin)
{
  return walk_file (&(Walk){ .is_events = TRUE, .origin = origin }, path, chunk_size);
}

/* The library believes an anchor's count of properties, and reads that many whatever follows. */
gboolean
otf2_framing_check_anchor (const guint8 *bytes, gsize size)
{
  gsize position = ANCHOR_TEXTS_OFFSET;
  guint32 n_properties;

  /* The machine, the creator and the description. */
  for (guint i = 0; i < 3 && position < size; i++)
    position += strnlen ((const char *) bytes + position, size - position) + 1;
  if (position >= size
      || memchr (bytes + size - MIN (size - position, 8), END_OF_FILE, MIN (size - position, 8))
             == NULL)
    return FALSE;
  if (bytes[ANCHOR_VERSION_OFFSET] < 2)
    return TRUE;
  if (size - position < sizeof n_properties)
    return FALSE;

  memcpy (&n_properties, bytes + position, sizeof n_properties);

  return (bytes[1] == BIG_ENDIAN_MARK ? GUINT32_FROM_BE (n_properties)
                                      : GUINT32_FROM_LE (n_properties))
         <= size - position;
}

void
otf2_framing_clear (Otf2Framing *self)
{
  g_clear_pointer (&self->damage, g_free);
}

/* @anchor has passed otf2_framing_check_anchor(). */
void
otf2_framing_set_chunk_sizes (guint8 *anchor, guint64 events, guint64 definitions)
{
  guint64 sizes[] = { events, definitions };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    sizes[i] = anchor[1] == BIG_ENDIAN_MARK ? GUINT64_TO_BE (sizes[i]) : GUINT64_TO_LE (sizes[i]);
  memcpy (anchor + ANCHOR_CHUNK_SIZES_OFFSET, sizes, sizeof sizes);
}
