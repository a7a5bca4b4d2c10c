/* Each attribute has a stack of its own, so regions of different attributes need not nest. Pairing
 * them ahead tells which do, and can go on the one call stack of a lane. */

#include "config.h"

#include "loaders/caliper/cali-pairs.h"

/* How far down its stack an end looks for its value, so that stray ends stay cheap. */
#define MAX_UNWIND 64

typedef struct
{
  guint32 position; /* of its begin, or %CALI_ENDS_A_SET */
  guint64 value;
} Open;

typedef struct
{
  WeftVector open;
  gboolean is_call;
} Subject;

typedef struct
{
  CaliPairs *pairs;
  WeftVector calls; /* positions of begins; those that ended out of turn leave when they surface */
} Pairing;

static gboolean
is_call (CaliFile *file, const char *name)
{
  WeftAttributeId id = weft_dictionary_find_attribute (file->cursor.dictionary, name);

  return !file->has_nesting || id == WEFT_NONE
         || (cali_file_get_attribute (file, id)->flags & WEFT_ATTRIBUTE_NESTED)
         || cali_file_get_meaning (file, id)->role == CALI_ROLE_ITERATION;
}

static void
close_open (Pairing *self, guint32 begin, guint32 end)
{
  CaliPairs *pairs = self->pairs;
  WeftVector *calls = &self->calls;

  pairs->partners[end] = begin;
  if (begin == CALI_ENDS_A_SET)
    return;

  pairs->partners[begin] = end;
  if (!pairs->is_aside[begin] && weft_vector_last (calls, guint32) != begin)
    pairs->is_aside[begin] = TRUE;
  while (calls->length > 0 && pairs->partners[weft_vector_last (calls, guint32)] != WEFT_NONE)
    calls->length--;
}

/* An end also ends what was begun inside it and left open. */
static void
take_end (Pairing *self, WeftVector *open, guint32 position, guint64 value)
{
  for (gsize inner = 0; inner < MIN (open->length, MAX_UNWIND); inner++)
    if (weft_vector_index (open, Open, open->length - 1 - inner).value == value)
      {
        for (gsize i = 0; i <= inner; i++)
          close_open (self, weft_vector_index (open, Open, --open->length).position, position);
        return;
      }
}

void
cali_pairs_find (CaliPairs *self, const CaliThread *thread)
{
  CaliFile *file = thread->file;
  g_autofree Subject *subjects = g_new0 (Subject, file->subjects.length);
  Pairing pairing = { .pairs = self };

  self->partners = g_new (guint32, thread->rows.length);
  self->is_aside = g_new0 (guint8, thread->rows.length);
  for (gsize i = 0; i < file->subjects.length; i++)
    subjects[i].is_call = is_call (file, weft_vector_index (&file->subjects, const char *, i));

  for (guint32 position = 0; position < thread->rows.length; position++)
    {
      const CaliRow *row = cali_thread_get_row (thread, position);
      const CaliShape *shape = cali_file_get_shape (file, row);
      WeftVector *open;
      guint64 value;

      self->partners[position] = WEFT_NONE;
      if (shape->kind < CALI_KIND_BEGIN || shape->kind > CALI_KIND_SET)
        continue;

      open = &subjects[shape->subject].open;
      value = cali_file_get_event (file, row).number;
      if (shape->kind == CALI_KIND_END)
        take_end (&pairing, open, position, value);
      else if (shape->kind == CALI_KIND_SET && open->length > 0)
        weft_vector_last (open, Open).value = value;
      else if (shape->kind == CALI_KIND_SET)
        *weft_vector_push (open, Open) = (Open){ CALI_ENDS_A_SET, value };
      else
        {
          *weft_vector_push (open, Open) = (Open){ position, value };
          self->is_aside[position] = !subjects[shape->subject].is_call;
          if (!self->is_aside[position])
            *weft_vector_push (&pairing.calls, guint32) = position;
        }
    }

  for (gsize i = 0; i < file->subjects.length; i++)
    weft_vector_clear (&subjects[i].open);
  weft_vector_clear (&pairing.calls);
}

void
cali_pairs_clear (CaliPairs *self)
{
  g_free (self->partners);
  g_free (self->is_aside);
}
