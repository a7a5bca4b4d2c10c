#include "config.h"

#include "app/graph/weft-graph-browser-private.h"

#include <glib/gi18n.h>

#include "graph/weft-diff-tables.h"
#include "graph/weft-graph-outline.h"
#include "graph/weft-node-pairing.h"
#include "paint/graph/weft-graph-navigate.h"
#include "util/weft-id-map.h"

#define MOST_UNDO 20

enum
{
  PROP_MODE = 1,
  PROP_COMPARISON,
  PROP_ONLY_CHANGES,
  PROP_UNFILTERED,
  PROP_LONG_EDGES,
  PROP_STABLE,
  PROP_SKIPS_UNCHANGED,
};

enum
{
  REQUEST_CHANGED,
  SCENE_CHANGED,
  MARKS_CHANGED,
  N_SIGNALS,
};

typedef struct
{
  WeftGraphRequest *request;
  WeftGraphScene *scene;
  GError *error;
} Job;

static const char *const mode_names[] = { "nodes", "clusters", "blocks", NULL };
static const char *const comparison_names[] = { "off", "previous", "pinned", "other", NULL };
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (WeftGraphBrowser, weft_graph_browser, G_TYPE_OBJECT)

static void
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->scene = weft_graph_request_run (job->request, cancellable, &job->error);
  g_clear_pointer (&job->request->previous, weft_graph_scene_unref);
}

static void
finish_job (gpointer owner, gpointer data)
{
  WeftGraphBrowser *self = owner;
  Job *job = data;
  g_autoptr (WeftGraphScene) before = g_steal_pointer (&self->scene);

  if (job->error != NULL)
    weft_session_tell (self->session, job->error->message);

  g_clear_pointer (&self->marks, g_free);
  g_clear_pointer (&self->shown, weft_graph_request_free);
  self->shown = g_steal_pointer (&job->request);
  self->scene = g_steal_pointer (&job->scene);
  g_signal_emit (self, signals[SCENE_CHANGED], 0, before);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->request, weft_graph_request_free);
  g_clear_pointer (&job->scene, weft_graph_scene_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static WeftGraphId
choose_base (WeftGraphBrowser *self)
{
  WeftGraphId partner = WEFT_NONE;

  if (self->comparison == WEFT_COMPARISON_PREVIOUS)
    return weft_graph_browser_get_graph (self)->previous;
  if (self->comparison == WEFT_COMPARISON_PINNED)
    return self->pinned;
  if (self->comparison == WEFT_COMPARISON_OFF || self->other_set == NULL)
    return WEFT_NONE;

  if (self->graph < self->other_partners->len)
    partner = g_array_index (self->other_partners, WeftGraphId, self->graph);
  if (partner == WEFT_NONE && weft_graph_set_get_n_graphs (self->other_set) == 1)
    return 0;
  if (partner == WEFT_NONE)
    weft_session_tell (self->session, _ ("The other file has no graph of this name"));

  return partner;
}

static WeftGraphRequest *
dup_request (WeftGraphBrowser *self, WeftGraphScene *previous, WeftSceneNudge nudge)
{
  WeftGraphRequest request = {
    .set = weft_graph_browser_get_set (self),
    .graph = self->graph,
    .base = choose_base (self),
    .shows_only_changes = self->shows_only_changes,
    .mode = self->mode,
    .keeps_long_edges = self->keeps_long_edges,
    .book = self->is_unfiltered ? NULL : self->book,
    .focus = self->focus,
    .colours = self->colours,
    .spared = self->spared,
    .previous = previous,
    .nudge = nudge,
  };

  if (request.base != WEFT_NONE)
    request.base_set =
        self->comparison == WEFT_COMPARISON_OTHER_TRACE ? self->other_set : request.set;

  return weft_graph_request_copy (&request);
}

static void
start_job (WeftGraphBrowser *self, WeftGraphRequest *request)
{
  static const WeftJobType type = { run_job, finish_job, free_job };

  weft_job_slot_start (&self->job, &type, self,
                       g_memdup2 (&(Job){ .request = request }, sizeof (Job)));
  g_signal_emit (self, signals[REQUEST_CHANGED], 0);
}

/**
 * _weft_graph_browser_lay_out:
 * @previous: (nullable): the scene to stay close to
 */
void
_weft_graph_browser_lay_out (WeftGraphBrowser *self, WeftGraphScene *previous)
{
  start_job (self, dup_request (self, previous, (WeftSceneNudge){ 0 }));
}

void
_weft_graph_browser_save_for_undo (WeftGraphBrowser *self)
{
  g_queue_push_head (&self->undo, dup_request (self, self->scene, (WeftSceneNudge){ 0 }));
  if (self->undo.length > MOST_UNDO)
    weft_graph_request_free (g_queue_pop_tail (&self->undo));
}

/* The scene on the screen, if the next one is to stay close to it. */
static WeftGraphScene *
get_hints (WeftGraphBrowser *self)
{
  gboolean is_related = self->scene != NULL
                        && self->scene->graph->group == weft_graph_browser_get_graph (self)->group;

  return self->is_stable && is_related ? self->scene : NULL;
}

static void
forget_edits (WeftGraphBrowser *self)
{
  g_clear_pointer (&self->focus, g_array_unref);
  g_clear_pointer (&self->colours, g_array_unref);
  g_queue_clear_full (&self->undo, (GDestroyNotify) weft_graph_request_free);
  self->spared = self->earlier_id = 0;
}

/* Ids mean nothing outside their group, so the focus and the colours stay behind. */
static void
choose_graph (WeftGraphBrowser *self, WeftGraphId id)
{
  const WeftGraph *before = weft_graph_browser_get_graph (self);
  const WeftGraph *graph = weft_graph_set_get_graph (weft_graph_browser_get_set (self), id);

  if (before == NULL || before->group != graph->group || ((before->id ^ id) & WEFT_GRAPH_NESTED))
    forget_edits (self);

  self->graph = id;
  if (!self->has_chosen_mode)
    {
      self->mode = graph->dialect->prefers_blocks ? WEFT_GRAPH_MODE_BLOCKS : WEFT_GRAPH_MODE_NODES;
      g_object_notify (G_OBJECT (self), "mode");
    }
}

/* Leaves the selection as it is. */
void
weft_graph_browser_show (WeftGraphBrowser *self, WeftGraphId graph)
{
  if (graph == self->graph)
    return;

  choose_graph (self, graph);
  _weft_graph_browser_lay_out (self, get_hints (self));
}

/* Of those that the trace has saved; after the last, the first again. */
void
_weft_graph_browser_open_next_view (WeftGraphBrowser *self)
{
  WeftGraphSet *set = weft_graph_browser_get_set (self);
  WeftGraphId owner, other;
  const WeftSavedView *view = weft_graph_set_get_view (
      set, self->n_views_opened++ % weft_graph_set_get_n_views (set), &owner);
  WeftRows phases;
  gint64 place = weft_graph_set_find_phase (set, weft_graph_set_get_graph (set, owner), &phases);

  other = phases.rows[CLAMP (place + view->distance, 0, (gint64) phases.count - 1)];
  choose_graph (self, MAX (owner, other));
  self->pinned = MIN (owner, other);
  self->comparison = other != owner ? WEFT_COMPARISON_PINNED : WEFT_COMPARISON_OFF;
  g_object_notify (G_OBJECT (self), "comparison");

  g_clear_pointer (&self->focus, g_array_unref);
  self->spared = 0;
  if (!view->shows_all)
    self->focus = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (WeftStringId)),
                                       view->nodes, view->n_nodes);
  _weft_graph_browser_lay_out (self, NULL);
}

/* The first view may come long after the first graph, and by then the user may be busy. */
static void
offer_first_view (WeftGraphBrowser *self)
{
  if (self->n_views_opened == 0 && self->graph == 0 && self->undo.length == 0 && self->focus == NULL
      && self->comparison == WEFT_COMPARISON_OFF
      && weft_session_get_selection (self->session).kind == WEFT_REF_NONE
      && weft_graph_set_get_n_views (weft_graph_browser_get_set (self)) > 0)
    _weft_graph_browser_open_next_view (self);
}

/* Returns 0 for a node that has gone. */
static WeftStringId
translate_id (const WeftIdMap *ids, WeftStringId id)
{
  guint32 found = weft_id_map_lookup (ids, id);

  return found != WEFT_ID_MAP_MISSING ? found : 0;
}

/* @array is shared with the history of edits, and each element starts with an id. */
static void
translate_ids (const WeftIdMap *ids, GArray **array)
{
  g_autoptr (GArray) shared = *array;

  *array = shared != NULL ? g_array_copy (shared) : NULL;
  for (gsize i = 0; shared != NULL && i < shared->len; i++)
    {
      WeftStringId *id = (WeftStringId *) ((*array)->data + i * g_array_get_element_size (shared));

      *id = translate_id (ids, *id);
    }
}

/* Where the phase has numbered its nodes afresh, what the user chose follows the nodes. */
static void
follow_renumbering (WeftGraphBrowser *self, WeftGraphId id)
{
  WeftGraphSet *set = weft_graph_browser_get_set (self);
  const WeftGraph *before = weft_graph_browser_get_graph (self);
  const WeftGraph *after = weft_graph_set_get_graph (set, id);
  g_autofree guint32 *partners = NULL;
  g_auto (WeftIdMap) ids = { 0 };
  gboolean is_by_id = TRUE;

  if (before != NULL && before != after && before->group == after->group
      && (self->selected_id != 0 || self->focus != NULL || self->colours != NULL))
    partners = weft_pair_nodes (weft_graph_set_get_catalog (set), before, after, TRUE, &is_by_id);
  if (is_by_id)
    return;

  for (guint32 row = 0; row < after->n_nodes; row++)
    if (partners[row] != WEFT_NONE)
      weft_id_map_insert (&ids, before->nodes[partners[row]].id, after->nodes[row].id);

  self->selected_id = translate_id (&ids, self->selected_id);
  translate_ids (&ids, &self->focus);
  translate_ids (&ids, &self->colours);
}

/* Takes the selected node along. If the phase lacks it, it stays selected for one that has it. */
void
weft_graph_browser_go_to_phase (WeftGraphBrowser *self, WeftGraphId graph)
{
  guint32 row;

  follow_renumbering (self, graph);
  weft_graph_browser_show (self, graph);
  row = weft_graph_find_node (weft_graph_browser_get_graph (self), self->selected_id);

  if (self->selected_id == 0)
    weft_session_select (self->session, weft_ref_for_graph (graph));
  else if (row != WEFT_NONE)
    weft_session_select (self->session, weft_ref_for_node (graph, row));
}

/**
 * weft_graph_browser_bring_out:
 * @ref: a graph, or a part of one
 *
 * Changes whatever keeps @ref from being drawn: the graph, the mode or a filter.
 *
 * Returns: %TRUE if there is nothing to wait for; otherwise ask again when the scene has changed
 */
gboolean
weft_graph_browser_bring_out (WeftGraphBrowser *self, WeftRef ref)
{
  WeftGraphItem item = { WEFT_ITEM_NONE, 0 };
  WeftStringId id;

  if (weft_graph_browser_is_busy (self)
      && (ref.owner == self->graph || ref.owner == choose_base (self))
      && ref.kind != WEFT_REF_GRAPH)
    return FALSE;
  if (self->scene != NULL && !weft_graph_browser_is_busy (self))
    item = weft_graph_item_from_ref (self->scene, ref);

  if (item.kind == WEFT_ITEM_NONE && ref.owner != self->graph)
    weft_graph_browser_show (self, ref.owner);
  else if (ref.kind == WEFT_REF_BLOCK && self->mode == WEFT_GRAPH_MODE_NODES)
    g_object_set (self, "mode", mode_names[WEFT_GRAPH_MODE_CLUSTERS], NULL);
  else if (item.kind == WEFT_ITEM_NODE && self->scene->places[item.index].box == WEFT_NONE
           && (id = self->scene->graph->nodes[item.index].id) != self->spared)
    {
      self->spared = id;
      _weft_graph_browser_lay_out (self, get_hints (self));
    }

  return !weft_graph_browser_is_busy (self);
}

/* Each graph is then compared with its namesake in @other, the graphs of another trace. */
void
weft_graph_browser_compare_with (WeftGraphBrowser *self, WeftGraphSet *other)
{
  g_clear_pointer (&self->other_set, weft_graph_set_unref);
  g_clear_pointer (&self->other_partners, g_array_unref);
  self->other_set = weft_graph_set_ref (other);
  self->other_partners = weft_graph_sets_pair (other, weft_graph_browser_get_set (self));
  g_object_set (self, "comparison", comparison_names[WEFT_COMPARISON_OTHER_TRACE], NULL);
}

/* @nudge is of the scene on the screen. */
void
weft_graph_browser_nudge (WeftGraphBrowser *self, WeftSceneNudge nudge)
{
  _weft_graph_browser_save_for_undo (self);
  start_job (self, dup_request (self, self->scene, nudge));
}

/**
 * weft_graph_browser_take_book:
 * @book: (transfer full): applies from now on, and is saved for the next time
 */
void
weft_graph_browser_take_book (WeftGraphBrowser *self, WeftFilterBook *book)
{
  g_autoptr (GError) error = NULL;

  weft_filter_book_unref (self->book);
  self->book = book;
  if (self->book_path != NULL && !weft_filter_book_save (book, self->book_path, &error))
    weft_session_tell (self->session, error->message);

  g_object_set (self, "unfiltered", FALSE, NULL);
}

/**
 * weft_graph_browser_get_book:
 *
 * Reads the user's filters again, since another window may have added to them.
 *
 * Returns: (transfer none)
 */
WeftFilterBook *
weft_graph_browser_get_book (WeftGraphBrowser *self)
{
  g_autoptr (GError) error = NULL;
  WeftFilterBook *book =
      self->book_path != NULL ? weft_filter_book_load (self->book_path, &error) : NULL;

  if (book != NULL)
    {
      weft_filter_book_unref (self->book);
      self->book = book;
    }
  else if (error != NULL && !g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    {
      g_prefix_error (&error, "%s ", _ ("Your filters are neither used nor replaced."));
      weft_session_tell (self->session, error->message);
      g_clear_pointer (&self->book_path, g_free);
    }

  return self->book;
}

/**
 * weft_graph_browser_take_marks:
 * @marks: (transfer full) (nullable): for each node of the scene, whether it stands out
 */
void
weft_graph_browser_take_marks (WeftGraphBrowser *self, guint8 *marks)
{
  if (marks == NULL && self->marks == NULL)
    return;

  g_free (self->marks);
  self->marks = marks;
  g_signal_emit (self, signals[MARKS_CHANGED], 0);
}

static void
on_selection_changed (WeftGraphBrowser *self)
{
  WeftRef ref = weft_session_get_selection (self->session);
  WeftStringId id = 0;

  if (ref.kind == WEFT_REF_NODE)
    id = weft_graph_set_get_graph (weft_graph_browser_get_set (self), ref.owner)
             ->nodes[ref.index]
             .id;
  if (id != self->selected_id && self->selected_id != 0)
    self->earlier_id = self->selected_id;

  self->selected_id = id;
  g_signal_emit (self, signals[REQUEST_CHANGED], 0);
}

static gboolean *
find_flag (WeftGraphBrowser *self, guint id)
{
  gboolean *const flags[] = {
    [PROP_ONLY_CHANGES] = &self->shows_only_changes, [PROP_UNFILTERED] = &self->is_unfiltered,
    [PROP_LONG_EDGES] = &self->keeps_long_edges,     [PROP_STABLE] = &self->is_stable,
    [PROP_SKIPS_UNCHANGED] = &self->skips_unchanged,
  };

  return flags[id];
}

static guint
find_name (const char *const *names, const GValue *value)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (names[i], g_value_get_string (value)) == 0)
      return i;

  g_return_val_if_reached (0);
}

static void
weft_graph_browser_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  WeftGraphBrowser *self = WEFT_GRAPH_BROWSER (object);

  if (id == PROP_MODE)
    g_value_set_static_string (value, mode_names[self->mode]);
  else if (id == PROP_COMPARISON)
    g_value_set_static_string (value, comparison_names[self->comparison]);
  else
    g_value_set_boolean (value, *find_flag (self, id));
}

static void
weft_graph_browser_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WeftGraphBrowser *self = WEFT_GRAPH_BROWSER (object);

  if (id == PROP_MODE)
    {
      self->mode = find_name (mode_names, value);
      self->has_chosen_mode = TRUE;
    }
  else if (id == PROP_COMPARISON)
    {
      self->comparison = find_name (comparison_names, value);
      self->pinned = self->graph;
    }
  else
    *find_flag (self, id) = g_value_get_boolean (value);

  if (id == PROP_STABLE || id == PROP_SKIPS_UNCHANGED)
    g_signal_emit (self, signals[REQUEST_CHANGED], 0);
  else
    _weft_graph_browser_lay_out (self, id == PROP_COMPARISON ? get_hints (self) : NULL);
}

static void
weft_graph_browser_finalize (GObject *object)
{
  WeftGraphBrowser *self = WEFT_GRAPH_BROWSER (object);

  weft_job_slot_clear (&self->job);
  forget_edits (self);
  g_clear_pointer (&self->shown, weft_graph_request_free);
  g_clear_pointer (&self->scene, weft_graph_scene_unref);
  g_clear_pointer (&self->other_set, weft_graph_set_unref);
  g_clear_pointer (&self->other_partners, g_array_unref);
  weft_filter_book_unref (self->book);
  g_free (self->book_path);
  g_free (self->marks);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (weft_graph_browser_parent_class)->finalize (object);
}

static void
weft_graph_browser_class_init (WeftGraphBrowserClass *klass)
{
  static const char *const flags[] = {
    [PROP_ONLY_CHANGES] = "only-changes",       [PROP_UNFILTERED] = "unfiltered",
    [PROP_LONG_EDGES] = "long-edges",           [PROP_STABLE] = "stable",
    [PROP_SKIPS_UNCHANGED] = "skips-unchanged",
  };
  static const char *const signal_names[] = { "request-changed", "scene-changed", "marks-changed" };
  const GParamFlags access = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = weft_graph_browser_finalize;
  object_class->get_property = weft_graph_browser_get_property;
  object_class->set_property = weft_graph_browser_set_property;

  g_object_class_install_property (object_class, PROP_MODE,
                                   g_param_spec_string ("mode", NULL, NULL, "nodes", access));
  g_object_class_install_property (object_class, PROP_COMPARISON,
                                   g_param_spec_string ("comparison", NULL, NULL, "off", access));
  for (guint id = PROP_ONLY_CHANGES; id < G_N_ELEMENTS (flags); id++)
    g_object_class_install_property (
        object_class, id, g_param_spec_boolean (flags[id], NULL, NULL, id == PROP_STABLE, access));

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (signal_names[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                               NULL, NULL, NULL, G_TYPE_NONE, i == SCENE_CHANGED, G_TYPE_POINTER);
}

static void
weft_graph_browser_init (WeftGraphBrowser *self)
{
  self->graph = WEFT_NONE;
  self->is_stable = TRUE;
  self->book = weft_filter_book_new ();
  self->book_path = g_build_filename (g_get_user_config_dir (), "weft", "graph-filters.ini", NULL);
}

/**
 * weft_graph_browser_new:
 * @session: whose trace has graphs
 *
 * Returns: (transfer full): a browser that shows the graph of the selection, or else the trace's
 *   first saved view, or else its first graph
 */
WeftGraphBrowser *
weft_graph_browser_new (WeftSession *session)
{
  WeftGraphBrowser *self = g_object_new (WEFT_TYPE_GRAPH_BROWSER, NULL);
  WeftRef selection = weft_session_get_selection (session);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  weft_graph_browser_get_book (self);
  weft_graph_browser_show (self, weft_ref_is_in_graph (selection) ? selection.owner : 0);
  on_selection_changed (self);
  g_signal_connect_object (session, "trace-changed", G_CALLBACK (offer_first_view), self,
                           G_CONNECT_SWAPPED);
  offer_first_view (self);

  return self;
}

WeftSession *
weft_graph_browser_get_session (WeftGraphBrowser *self)
{
  return self->session;
}

/* Of the latest snapshot. */
WeftGraphSet *
weft_graph_browser_get_set (WeftGraphBrowser *self)
{
  return weft_trace_get_graphs (weft_session_get_trace (self->session));
}

/* The one that the user chose, which the scene may not show yet. */
const WeftGraph *
weft_graph_browser_get_graph (WeftGraphBrowser *self)
{
  return weft_graph_set_get_graph (weft_graph_browser_get_set (self), self->graph);
}

/**
 * weft_graph_browser_get_scene:
 *
 * Returns: (transfer none) (nullable)
 */
WeftGraphScene *
weft_graph_browser_get_scene (WeftGraphBrowser *self)
{
  return self->scene;
}

/* What the scene was made from. */
const WeftGraphRequest *
weft_graph_browser_get_shown_request (WeftGraphBrowser *self)
{
  return self->shown;
}

gboolean
weft_graph_browser_is_busy (WeftGraphBrowser *self)
{
  return weft_job_slot_is_busy (&self->job);
}

/* The #WeftNode.id of the selection, or 0 if that is no node. */
WeftStringId
weft_graph_browser_get_selected_id (WeftGraphBrowser *self)
{
  return self->selected_id;
}

const guint8 *
weft_graph_browser_get_marks (WeftGraphBrowser *self)
{
  return self->marks;
}
