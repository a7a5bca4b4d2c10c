#include "config.h"

#include "graph/weft-code-listing.h"

#include <glib/gi18n-lib.h>

#include "graph/algorithms/weft-buckets.h"
#include "util/weft-id-map.h"
#include "util/weft-vector.h"

/* A method as inlined in one place, or one bytecode of that. Each comes after its parent. */
typedef struct
{
  guint32 parent;
  gboolean is_method;
  gint32 number; /* the method, or the index of the bytecode */
  WeftPositionId position;
  const char *text;
  guint32 n_nodes; /* with those of all below it */
} Entry;

typedef struct
{
  const WeftGraphSet *set;
  WeftCatalog *catalog;
  WeftGraphGroupId group;
  WeftCodeListing *listing;
  WeftVector entries;
  WeftIdMap by_key;
  WeftIdMap by_position;
  guint32 *inlined; /* the entry of each row of the group's inlining tree */
} Builder;

static Entry *
get_entry (const Builder *self, guint32 entry)
{
  return &weft_vector_index (&self->entries, Entry, entry);
}

/* Methods and bytecodes alternate, so the parent tells which is meant. */
static guint32
find_entry (Builder *self, guint32 parent, gint32 number)
{
  guint64 key = (guint64) parent << 32 | (guint32) number;
  guint32 entry = weft_id_map_lookup (&self->by_key, key);
  gboolean is_method = parent == WEFT_NONE || !get_entry (self, parent)->is_method;

  if (entry == WEFT_ID_MAP_MISSING)
    {
      entry = self->entries.length;
      *weft_vector_push (&self->entries, Entry) =
          (Entry){ .parent = parent, .is_method = is_method, .number = number };
      weft_id_map_insert (&self->by_key, key, entry);
    }

  return entry;
}

static void
add_inlining_tree (Builder *self, const WeftGraphGroup *group)
{
  self->inlined = g_new (guint32, group->n_methods);
  for (guint32 i = 0; i < group->n_methods; i++)
    {
      const WeftInlinedMethod *method = &group->methods[i];
      guint32 call = WEFT_NONE;

      if (method->parent != WEFT_NONE)
        call = find_entry (self, self->inlined[method->parent], method->bci);
      self->inlined[i] = find_entry (self, call, (gint32) method->method);
    }
}

/* Works inwards from the innermost frame of @id that is known. */
static guint32
find_position (Builder *self, WeftPositionId id, WeftVector *stack)
{
  guint32 entry = WEFT_NONE;

  for (; id != 0 && (entry = weft_id_map_lookup (&self->by_position, id)) == WEFT_ID_MAP_MISSING;
       id = weft_graph_set_get_position (self->set, id)->caller)
    *weft_vector_push (stack, WeftPositionId) = id;

  for (; stack->length > 0; stack->length--)
    {
      const WeftPosition *frame;
      guint32 row;

      id = weft_vector_last (stack, WeftPositionId);
      frame = weft_graph_set_get_position (self->set, id);
      row = weft_graph_set_find_inlined_method (self->set, self->group, id);
      entry =
          row != WEFT_NONE ? self->inlined[row] : find_entry (self, entry, (gint32) frame->method);
      entry = find_entry (self, entry, frame->bci);
      get_entry (self, entry)->position = id;
      weft_id_map_insert (&self->by_position, id, entry);
    }

  return entry;
}

/* Returns how many of the nodes have an entry. */
static guint32
count_nodes (Builder *self, const guint32 *node_entries, guint32 n_nodes)
{
  guint32 total = 0;

  for (guint32 i = 0; i < n_nodes; i++)
    if (node_entries[i] != WEFT_NONE)
      get_entry (self, node_entries[i])->n_nodes++;

  for (guint32 i = self->entries.length; i-- > 0;)
    {
      const Entry *entry = get_entry (self, i);

      *(entry->parent != WEFT_NONE ? &get_entry (self, entry->parent)->n_nodes : &total) +=
          entry->n_nodes;
    }

  return total;
}

/* An instruction is an index that rises, and a mnemonic. Other lines annotate it, as "0 key: 1". */
static void
add_bytecodes (Builder *self, guint32 owner, const char *listing)
{
  g_auto (GStrv) lines = g_strsplit (listing, "\n", -1);
  gint64 last = -1;

  for (char **line = lines; *line != NULL; line++)
    {
      const char *text = g_strstrip (*line);
      char *word;
      gint64 bci = g_ascii_strtoll (text, &word, 10);
      guint32 entry;

      word += strspn (word, ": \t");
      if (!g_ascii_isdigit (*text) || bci <= last || bci > G_MAXINT32
          || word[strcspn (word, ": \t")] == ':')
        continue;

      entry = find_entry (self, owner, (gint32) (last = bci));
      get_entry (self, entry)->text = g_string_chunk_insert_const (self->listing->texts, text);
    }
}

/* Methods that left no nodes in this graph are only named, unless no node says where it is from. */
static void
name_methods (Builder *self, gboolean has_positions)
{
  for (guint32 i = 0, count = self->entries.length; i < count; i++)
    {
      const WeftMethod *method;

      if (!get_entry (self, i)->is_method)
        continue;

      method = weft_graph_set_get_method (self->set, get_entry (self, i)->number);
      get_entry (self, i)->text = method != NULL
                                      ? weft_catalog_get_string (self->catalog, method->name)
                                      : _ ("Unnamed method");
      if (method != NULL && (get_entry (self, i)->n_nodes > 0 || !has_positions))
        add_bytecodes (self, i, weft_catalog_get_string (self->catalog, method->bytecodes));
    }
}

static const char *
describe (const Builder *self, const Entry *entry)
{
  const WeftPosition *position = weft_graph_set_get_position (self->set, entry->position);
  g_autoptr (GString) text = g_string_new (entry->text);

  if (entry->text == NULL)
    g_string_printf (text, "bci %d", entry->number);
  if (position != NULL && position->line != 0)
    g_string_append_printf (
        text, "  %s:%u",
        position->file != 0 ? weft_catalog_get_string (self->catalog, position->file) : _ ("line"),
        position->line);

  return g_string_chunk_insert_const (self->listing->texts, text->str);
}

static int
compare_entries (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return WEFT_COMPARE (get_entry (user_data, *(const guint32 *) a)->number,
                       get_entry (user_data, *(const guint32 *) b)->number);
}

/* Returns: (transfer full): the line of each entry, when the tree is written out depth first */
static guint32 *
write_lines (Builder *self)
{
  guint32 count = self->entries.length, next_root = 0;
  guint32 *numbers = g_new0 (guint32, count);
  g_autofree guint32 *sizes = g_new0 (guint32, count);
  WeftCodeLine *lines = g_new0 (WeftCodeLine, count);
  g_auto (WeftBuckets) children = { 0 };

  for (guint32 i = count; i-- > 0;)
    {
      guint32 parent = get_entry (self, i)->parent;

      sizes[i]++;
      if (parent != WEFT_NONE)
        sizes[parent] += sizes[i];
    }

  for (int has_nodes = TRUE; has_nodes >= FALSE; has_nodes--)
    for (guint32 i = 0; i < count; i++)
      if (get_entry (self, i)->parent == WEFT_NONE
          && (get_entry (self, i)->n_nodes > 0) == has_nodes)
        numbers[i] = (next_root += sizes[i]) - sizes[i];

  weft_buckets_init_by (&children, count, get_entry (self, 0), parent, count);
  for (guint32 i = 0; i < count; i++)
    {
      const Entry *entry = get_entry (self, i);
      guint32 depth = 0, next;

      if (entry->parent != WEFT_NONE)
        depth = lines[numbers[entry->parent]].depth + entry->is_method;
      lines[numbers[i]] = (WeftCodeLine){ describe (self, entry), entry->is_method, depth,
                                          numbers[i] + sizes[i], entry->n_nodes };

      next = numbers[i] + 1;
      weft_rows_sort (weft_buckets_get (&children, i), weft_buckets_count (&children, i),
                      compare_entries, self);
      WEFT_FOR_BUCKET (child, &children, i)
        numbers[child] = (next += sizes[child]) - sizes[child];
    }

  self->listing->lines = lines;
  self->listing->n_lines = count;

  return numbers;
}

/**
 * weft_code_listing_new:
 *
 * Returns: (transfer full): it has no lines if the input says nothing about the code
 */
WeftCodeListing *
weft_code_listing_new (const WeftGraphSet *set, const WeftGraph *graph)
{
  const WeftGraphGroup *group = weft_graph_set_get_group (set, graph->group);
  WeftCodeListing *listing = g_new0 (WeftCodeListing, 1);
  Builder self = { .set = set,
                   .catalog = weft_graph_set_get_catalog (set),
                   .group = graph->group,
                   .listing = listing };
  g_auto (WeftVector) stack = { 0 };
  g_autofree guint32 *numbers = NULL;
  guint32 *lines = listing->node_lines = g_new (guint32, graph->n_nodes);

  listing->texts = g_string_chunk_new (4096);
  if (group != NULL)
    add_inlining_tree (&self, group);
  for (guint32 i = 0; i < graph->n_nodes; i++)
    lines[i] = find_position (&self, graph->nodes[i].position, &stack);
  name_methods (&self, count_nodes (&self, lines, graph->n_nodes) > 0);

  numbers = write_lines (&self);
  for (guint32 i = 0; i < graph->n_nodes; i++)
    if (lines[i] != WEFT_NONE)
      lines[i] = numbers[lines[i]];

  weft_vector_clear (&self.entries);
  weft_id_map_clear (&self.by_key);
  weft_id_map_clear (&self.by_position);
  g_free (self.inlined);

  return listing;
}

void
weft_code_listing_free (WeftCodeListing *self)
{
  g_free (self->lines);
  g_free (self->node_lines);
  g_string_chunk_free (self->texts);
  g_free (self);
}
