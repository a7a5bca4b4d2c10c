#include "config.h"

#include "model/weft-contents-private.h"

void
_weft_contents_init (WeftContents *self)
{
  *self = (WeftContents){
    .catalog = weft_catalog_new (),
    .arena = weft_arena_new (),
    .ticks_per_second = WEFT_NANOSECONDS_PER_SECOND,
    .is_complete = TRUE,
    .groups = g_array_new (FALSE, FALSE, sizeof (WeftLaneGroup)),
    .lanes = g_array_new (FALSE, FALSE, sizeof (WeftLaneEntry)),
    .markers = g_array_new (FALSE, FALSE, sizeof (WeftMarker)),
    .metadata = g_array_new (FALSE, FALSE, sizeof (WeftProperty)),
    .diagnostics = g_array_new (FALSE, FALSE, sizeof (WeftDiagnostic)),
    .attachments = g_ptr_array_new_with_free_func (g_object_unref),
  };
  weft_arena_use_huge_pages (self->arena);
  self->graph_store = weft_graph_store_new (self->catalog);
}

static gpointer
ref_object (gconstpointer object, gpointer user_data)
{
  return g_object_ref ((gpointer) object);
}

void
_weft_contents_copy (const WeftContents *self, WeftContents *copy)
{
  *copy = *self;
  copy->catalog = weft_catalog_ref (self->catalog);
  copy->arena = weft_arena_ref (self->arena);
  copy->graph_store = NULL;
  copy->graphs = self->graphs != NULL ? weft_graph_set_ref (self->graphs)
                                      : weft_graph_store_snapshot (self->graph_store);
  copy->groups = g_array_copy (self->groups);
  copy->lanes = g_array_copy (self->lanes);
  copy->markers = g_array_copy (self->markers);
  copy->metadata = g_array_copy (self->metadata);
  copy->diagnostics = g_array_copy (self->diagnostics);
  copy->attachments = g_ptr_array_copy (self->attachments, ref_object, NULL);
}

void
_weft_contents_clear (WeftContents *self)
{
  g_clear_pointer (&self->attachments, g_ptr_array_unref);
  g_clear_pointer (&self->diagnostics, g_array_unref);
  g_clear_pointer (&self->metadata, g_array_unref);
  g_clear_pointer (&self->markers, g_array_unref);
  g_clear_pointer (&self->lanes, g_array_unref);
  g_clear_pointer (&self->groups, g_array_unref);
  g_clear_pointer (&self->graphs, weft_graph_set_unref);
  g_clear_pointer (&self->graph_store, weft_graph_store_unref);
  g_clear_pointer (&self->arena, weft_arena_unref);
  g_clear_pointer (&self->catalog, weft_catalog_unref);
}

void
_weft_contents_count_lane (WeftContents *self, const WeftLane *lane)
{
  self->counts.records += lane->n_records;
  self->counts.instants += lane->instants.count;
  self->counts.endpoints += lane->endpoints.count;
  self->categories |= lane->instants.categories;

  for (guint32 i = 0; i < lane->n_series; i++)
    self->counts.samples += lane->series[i].count;
  for (guint32 i = 0; i < lane->n_tracks; i++)
    {
      self->counts.spans += lane->tracks[i].n_edges / 2;
      self->categories |= lane->tracks[i].categories;
    }

  if (lane->has_events)
    {
      if (!self->has_events)
        self->range = lane->range;
      self->has_events = TRUE;
      self->range.begin = MIN (self->range.begin, lane->range.begin);
      self->range.end = MAX (self->range.end, lane->range.end);
    }
}

/* The counts that come of pairing sends with receives. */
void
_weft_counts_add_links (WeftCounts *self, const WeftCounts *more)
{
  self->links += more->links;
  self->backward_links += more->backward_links;
  self->longest_link = MAX (self->longest_link, more->longest_link);
  self->messages += more->messages;
  self->backward_messages += more->backward_messages;
  self->unmatched_sends += more->unmatched_sends;
  self->unmatched_receives += more->unmatched_receives;
}

/**
 * _weft_contents_dup_attachments:
 *
 * Returns: (transfer container) (element-type GObject)
 */
GPtrArray *
_weft_contents_dup_attachments (const WeftContents *self, GType type)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < self->attachments->len; i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (self->attachments->pdata[i], type))
      g_ptr_array_add (found, self->attachments->pdata[i]);

  return found;
}
