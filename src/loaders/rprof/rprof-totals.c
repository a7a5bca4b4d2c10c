#include "config.h"

#include "loaders/rprof/rprof-totals.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  WeftNameId name;
  guint64 last_sample;
  WeftTime total;
  WeftTime own;
  double allocated;
} Entry;

/**
 * rprof_totals_add:
 * @stack: (array length=depth): innermost first. A name counts once, however often it recurs
 */
void
rprof_totals_add (RprofTotals *self,
                  const WeftNameId *stack,
                  gsize depth,
                  WeftTime microseconds,
                  double allocated)
{
  self->n_samples++;
  self->microseconds += microseconds;

  for (gsize i = 0; i < depth; i++)
    {
      guint32 row = weft_id_map_lookup (&self->rows, stack[i]);
      Entry *entry;

      if (row == WEFT_ID_MAP_MISSING)
        {
          row = self->entries.length;
          weft_id_map_insert (&self->rows, stack[i], row);
          *weft_vector_push (&self->entries, Entry) = (Entry){ .name = stack[i] };
        }

      entry = &weft_vector_index (&self->entries, Entry, row);
      entry->own += i == 0 ? microseconds : 0;
      if (entry->last_sample != self->n_samples)
        {
          entry->last_sample = self->n_samples;
          entry->total += microseconds;
          entry->allocated += allocated;
        }
    }
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Entry *) b)->total, ((const Entry *) a)->total);
}

/**
 * rprof_totals_fill:
 * @table: has one column, for the names
 *
 * Nothing can be added afterwards.
 */
void
rprof_totals_fill (RprofTotals *self, WeftCatalog *catalog, gboolean has_memory, WeftTable *table)
{
  weft_table_add_column (table, "total_ns", _ ("Total"), WEFT_UNIT_NANOSECONDS);
  weft_table_add_column (table, "total_share", _ ("Total Share"), WEFT_UNIT_FRACTION);
  weft_table_add_column (table, "self_ns", _ ("Self"), WEFT_UNIT_NANOSECONDS);
  weft_table_add_column (table, "self_share", _ ("Self Share"), WEFT_UNIT_FRACTION);
  if (has_memory)
    weft_table_add_column (table, "allocated_bytes", _ ("Allocated"), WEFT_UNIT_BYTES);

  weft_sort (self->entries.data, self->entries.length, sizeof (Entry), compare_totals);
  for (gsize i = 0; i < self->entries.length; i++)
    {
      const Entry *entry = &weft_vector_index (&self->entries, Entry, i);
      WeftCell cells[] = {
        weft_cell_text (weft_catalog_get_name_text (catalog, entry->name)),
        weft_cell_integer (entry->total * 1000),
        weft_cell_real ((double) entry->total / (double) self->microseconds),
        weft_cell_integer (entry->own * 1000),
        weft_cell_real ((double) entry->own / (double) self->microseconds),
        weft_cell_real (entry->allocated),
      };

      weft_table_add_row (table, WEFT_NONE, (WeftRef){ 0 }, cells);
    }
}

void
rprof_totals_clear (RprofTotals *self)
{
  weft_vector_clear (&self->entries);
  weft_id_map_clear (&self->rows);
}
