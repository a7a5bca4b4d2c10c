#include "config.h"

#include "model/graphs/weft-graph-private.h"
#include "model/weft-coding-private.h"

static void
code_colours (const WeftGraphColour **colours, guint *count, WeftCodec *codec)
{
  WeftGraphColour *each = WEFT_CODE_ARRAY (codec, *colours, *count);

  for (guint i = 0; i < *count; i++)
    {
      WEFT_CODE_STRING (codec, each[i].label);
      WEFT_CODE (codec, each[i].rgb);
    }
}

static void
code_dialect (WeftGraphDialect *self, WeftCodec *codec)
{
  WeftGraphRule *rules = WEFT_CODE_ARRAY (codec, self->rules, self->n_rules);

  for (WeftGraphRule *rule = rules; rule < rules + self->n_rules; rule++)
    {
      WEFT_CODE_STRING (codec, rule->title);
      WEFT_CODE (codec, rule->action);
      WEFT_CODE_STRING (codec, rule->nodes.key);
      WEFT_CODE_STRING (codec, rule->nodes.pattern);
      WEFT_CODE_STRING (codec, rule->sources.key);
      WEFT_CODE_STRING (codec, rule->sources.pattern);
      WEFT_CODE (codec, rule->is_default);
      WEFT_CODE (codec, rule->rgb);
    }

  WEFT_CODE_STRING (codec, self->name);
  code_colours (&self->categories, &self->n_categories, codec);
  code_colours (&self->edge_kinds, &self->n_edge_kinds, codec);
  WEFT_CODE_STRING (codec, self->frequency_key);
  WEFT_CODE_STRING (codec, self->live_range_key);
  WEFT_CODE_STRV (codec, self->incidental_keys);
  WEFT_CODE (codec, self->prefers_blocks);
}

/* A dialect is coded with the first graph that has it, and graphs go on sharing it. */
static void
code_dialect_of (WeftGraph *graph, GPtrArray *dialects, WeftCodec *codec)
{
  guint position = dialects->len;
  guint32 count = 1;

  g_ptr_array_find (dialects, graph->dialect, &position);
  WEFT_CODE (codec, position);

  if (position < dialects->len)
    {
      graph->dialect = dialects->pdata[position];
      return;
    }

  g_ptr_array_add (dialects, WEFT_CODE_ARRAY (codec, graph->dialect, count));
  if (count == 1)
    code_dialect (dialects->pdata[dialects->len - 1], codec);
  else
    codec->has_failed = TRUE;
}

static void
code_graph (WeftGraph *self, GPtrArray *dialects, WeftCodec *codec)
{
  WeftBlock *blocks = WEFT_CODE_ARRAY (codec, self->blocks, self->n_blocks);
  WeftSavedView *views = WEFT_CODE_ARRAY (codec, self->views, self->n_views);

  for (WeftSavedView *view = views; view < views + self->n_views; view++)
    {
      WEFT_CODE (codec, view->distance);
      WEFT_CODE (codec, view->shows_all);
      WEFT_CODE_INLINE (codec, view->nodes, view->n_nodes);
    }

  for (WeftBlock *block = blocks; block < blocks + self->n_blocks; block++)
    {
      WEFT_CODE (codec, block->name);
      WEFT_CODE (codec, block->properties);
      WEFT_CODE_INLINE (codec, block->nodes.rows, block->nodes.count);
      WEFT_CODE_INLINE (codec, block->successors.rows, block->successors.count);
      WEFT_CODE_INLINE (codec, block->live_out.rows, block->live_out.count);
    }

  WEFT_CODE (codec, self->id);
  WEFT_CODE (codec, self->group);
  WEFT_CODE (codec, self->previous);
  WEFT_CODE (codec, self->name);
  WEFT_CODE (codec, self->properties);
  WEFT_CODE (codec, self->digest);
  WEFT_CODE_INLINE (codec, self->nodes, self->n_nodes);
  WEFT_CODE_INLINE (codec, self->edges, self->n_edges);
  WEFT_CODE_INLINE (codec, self->live_ranges, self->n_live_ranges);
  code_dialect_of (self, dialects, codec);
}

static void
code_graphs (WeftVector *graphs, GPtrArray *dialects, WeftCodec *codec)
{
  gsize count = weft_codec_count (codec, graphs->length);

  for (gsize i = 0; i < count && !codec->has_failed; i++)
    {
      WeftStoredGraph stored = { 0 };

      if (!weft_codec_reads (codec))
        stored.graph = *weft_vector_index (graphs, const WeftGraph *, i);
      code_graph (&stored.graph, dialects, codec);
      if (weft_codec_reads (codec))
        *weft_vector_push (graphs, const WeftGraph *) =
            weft_arena_copy (codec->arena, &stored, sizeof stored);
    }
}

static void
code_groups (WeftVector *groups, WeftCodec *codec)
{
  gsize count = weft_codec_count (codec, groups->length);

  for (gsize i = 0; i < count; i++)
    {
      WeftGraphGroup *group;

      if (weft_codec_reads (codec))
        *weft_vector_push (groups, WeftGraphGroup) = (WeftGraphGroup){ 0 };
      group = &weft_vector_index (groups, WeftGraphGroup, i);

      WEFT_CODE (codec, group->parent);
      WEFT_CODE (codec, group->name);
      WEFT_CODE (codec, group->properties);
      WEFT_CODE (codec, group->origin);
      WEFT_CODE (codec, group->document);
      WEFT_CODE_INLINE (codec, group->methods, group->n_methods);
    }
}

/* A snapshot sorts the groups and the graphs into their parents, each once. */
static gboolean
has_sound_tree (const WeftGraphStore *store)
{
  guint32 n_groups = 0, n_graphs = 0;

  for (gsize i = 0; i < store->arrivals.length; i++)
    {
      WeftRef ref = weft_vector_index (&store->arrivals, WeftRef, i);
      WeftGraphGroupId parent;

      if (n_graphs < store->graphs.length && weft_ref_equal (ref, weft_ref_for_graph (n_graphs)))
        parent = weft_vector_index (&store->graphs, const WeftGraph *, n_graphs++)->group;
      else if (n_groups < store->groups.length
               && weft_ref_equal (ref, weft_ref_for_graph_group (n_groups)))
        parent = weft_vector_index (&store->groups, WeftGraphGroup, n_groups++).parent;
      else
        return FALSE;

      if (_weft_graph_group_get_entry (parent) > n_groups)
        return FALSE;
    }

  return n_groups == store->groups.length && n_graphs == store->graphs.length;
}

/* Writing fills the deferred graphs, which adds to the catalog; so that is written afterwards. */
void
_weft_graphs_code (WeftContents *contents, WeftCodec *codec)
{
  WeftGraphStore *store = weft_codec_reads (codec) ? contents->graph_store
                                                   : _weft_graph_set_get_store (contents->graphs);
  g_autoptr (GPtrArray) dialects = g_ptr_array_new ();
  g_autoptr (GMutexLocker) locker = NULL;

  if (weft_codec_reads (codec))
    weft_arena_keep (store->arena, weft_arena_ref (codec->arena),
                     (GDestroyNotify) weft_arena_unref);
  else
    for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (contents->graphs); id++)
      weft_graph_set_get_graph (contents->graphs, id);

  locker = g_mutex_locker_new (&store->mutex);
  code_groups (&store->groups, codec);
  code_graphs (&store->graphs, dialects, codec);
  code_graphs (&store->nested, dialects, codec);
  weft_codec_vector (codec, &store->arrivals, sizeof (WeftRef));
  codec->has_failed |= weft_codec_reads (codec) && !has_sound_tree (store);
  weft_interner_code (store->methods, codec);
  weft_interner_code (store->positions, codec);
}
