#include "config.h"

#include "graph/weft-graph-outline.h"

#include "util/weft-id-map.h"
#include "util/weft-vector.h"

/* How many phases decide whether a way to start their names is the usual one. */
#define LEAST_SAMPLED 4
#define MOST_SAMPLED 32

typedef struct
{
  const WeftGraphSet *set;
  const WeftOutlineChoices *choices;
  char *needle;
  WeftIdMap verdicts;
  GArray *rows;
  WeftVector stack;
} Lister;

/* A group whose children are being listed. */
typedef struct
{
  const WeftRef *next;
  const WeftRef *end;
  gboolean fits;
  guint n_rows_before;
} Level;

static gboolean
name_fits (Lister *self, WeftStringId name)
{
  guint32 verdict = weft_id_map_lookup (&self->verdicts, name);

  if (verdict == WEFT_ID_MAP_MISSING)
    {
      g_autofree char *folded = g_utf8_casefold (
          weft_catalog_get_string (weft_graph_set_get_catalog (self->set), name), -1);

      verdict = strstr (folded, self->needle) != NULL;
      weft_id_map_insert (&self->verdicts, name, verdict);
    }

  return verdict;
}

static void
enter (Lister *self, WeftGraphGroupId group, gboolean fits)
{
  guint32 count;
  const WeftRef *children = weft_graph_set_get_children (self->set, group, &count);

  *weft_vector_push (&self->stack, Level) =
      (Level){ children, count > 0 ? children + count : children, fits, self->rows->len };
}

static void
visit (Lister *self, WeftRef ref, gboolean parent_fits)
{
  WeftOutlineRow row = { ref, self->stack.length - 1, FALSE };
  gboolean fits;

  if (ref.kind == WEFT_REF_GRAPH)
    {
      if ((parent_fits || name_fits (self, weft_graph_set_get_graph_name (self->set, ref.owner)))
          && (!self->choices->skips_unchanged || ref.owner == self->choices->kept
              || !weft_graph_set_is_unchanged (self->set, ref.owner)))
        g_array_append_val (self->rows, row);
      return;
    }

  /* A group that does not fit is searched, and listed only for the sake of what it holds. */
  fits = parent_fits || name_fits (self, weft_graph_set_get_group (self->set, ref.index)->name);
  row.is_open =
      !fits || g_hash_table_contains (self->choices->open_groups, GUINT_TO_POINTER (ref.index));
  g_array_append_val (self->rows, row);
  if (row.is_open)
    enter (self, ref.index, fits);
}

/**
 * weft_graph_outline_list:
 *
 * Returns: (transfer full) (element-type WeftOutlineRow)
 */
GArray *
weft_graph_outline_list (const WeftGraphSet *set, const WeftOutlineChoices *choices)
{
  g_autofree char *needle = g_utf8_casefold (choices->filter, -1);
  Lister self = { set,  choices, needle, { 0 }, g_array_new (FALSE, FALSE, sizeof (WeftOutlineRow)),
                  { 0 } };

  enter (&self, WEFT_NONE, *needle == '\0');
  while (self.stack.length > 0)
    {
      Level *level = &weft_vector_last (&self.stack, Level);

      if (level->next != level->end)
        visit (&self, *level->next++, level->fits);
      else if (--self.stack.length > 0 && !level->fits && self.rows->len == level->n_rows_before)
        g_array_set_size (self.rows, self.rows->len - 1);
    }

  weft_id_map_clear (&self.verdicts);
  weft_vector_clear (&self.stack);

  return self.rows;
}

/**
 * weft_graph_set_dup_short_name:
 *
 * Returns: (transfer full): the name of @phase without its first two words, such as "After phase",
 *   if most phases of the group start with those
 */
char *
weft_graph_set_dup_short_name (const WeftGraphSet *set, const WeftGraph *phase)
{
  g_autofree char *name = weft_graph_set_dup_label (set, weft_ref_for_graph (phase->id));
  WeftRows phases = weft_graph_set_get_phases (set, phase->group);
  guint32 n_sampled = MIN (phases.count, MOST_SAMPLED), n_alike = 0;
  const char *space = strchr (name, ' ');

  if (space == NULL || (space = strchr (space + 1, ' ')) == NULL || n_sampled < LEAST_SAMPLED)
    return g_steal_pointer (&name);

  for (guint32 i = 0; i < n_sampled; i++)
    {
      WeftStringId other = weft_graph_set_get_graph_name (set, phases.rows[i]);

      n_alike += strncmp (weft_catalog_get_string (weft_graph_set_get_catalog (set), other), name,
                          space + 1 - name)
                 == 0;
    }

  return g_strdup (2 * n_alike > n_sampled && space[1] != '\0' ? space + 1 : name);
}

/**
 * weft_graph_set_find_phase:
 * @phases: (out): those of the graph's group
 *
 * Returns: the place of @graph among them, or %WEFT_NONE for a nested graph
 */
guint32
weft_graph_set_find_phase (const WeftGraphSet *set, const WeftGraph *graph, WeftRows *phases)
{
  *phases = weft_graph_set_get_phases (set, graph->group);
  for (guint32 i = 0; i < phases->count; i++)
    if (phases->rows[i] == graph->id)
      return i;

  return WEFT_NONE;
}

/* The next phase of the group for a @direction of 1, the one before for -1, or %WEFT_NONE. */
WeftGraphId
weft_graph_set_step (const WeftGraphSet *set,
                     WeftGraphId from,
                     int direction,
                     gboolean skips_unchanged)
{
  WeftRows phases;
  guint32 at = weft_graph_set_find_phase (set, weft_graph_set_get_graph (set, from), &phases);

  while (at != WEFT_NONE && (at += direction) < phases.count)
    if (!skips_unchanged || !weft_graph_set_is_unchanged (set, phases.rows[at]))
      return phases.rows[at];

  return WEFT_NONE;
}
