#pragma once

#include "app/base/weft-job.h"
#include "app/graph/weft-graph-browser.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_COMPARISON_OFF,
  WEFT_COMPARISON_PREVIOUS,
  WEFT_COMPARISON_PINNED,
  WEFT_COMPARISON_OTHER_TRACE,
} WeftComparison;

struct _WeftGraphBrowser
{
  GObject parent_instance;

  WeftSession *session;

  /* The choices. Arrays are replaced and never changed, because layouts read them. */
  WeftGraphId graph;
  WeftGraphMode mode;
  gboolean has_chosen_mode;
  WeftComparison comparison;
  WeftGraphId pinned;
  WeftGraphSet *other_set;
  GArray *other_partners;
  gboolean shows_only_changes;
  gboolean is_unfiltered;
  gboolean keeps_long_edges;
  gboolean is_stable;
  gboolean skips_unchanged;
  WeftFilterBook *book;
  char *book_path; /* %NULL if the file there must not be replaced */
  GArray *focus;
  GArray *colours;
  WeftStringId spared;
  guint32 n_views_opened; /* of those that the trace has saved */
  GQueue undo;            /* WeftGraphRequest */

  /* The ids of the selected node, and of the one that was selected before it. */
  WeftStringId selected_id;
  WeftStringId earlier_id;

  /* What is on the screen. */
  WeftJobSlot job;
  WeftGraphRequest *shown;
  WeftGraphScene *scene;
  guint8 *marks;
};

void _weft_graph_browser_lay_out (WeftGraphBrowser *self, WeftGraphScene *previous);
void _weft_graph_browser_open_next_view (WeftGraphBrowser *self);
void _weft_graph_browser_save_for_undo (WeftGraphBrowser *self);

G_END_DECLS
