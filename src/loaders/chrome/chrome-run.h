#pragma once

/* What is known of a run while its files are read. Events come in any order, and threads are named
 * last as often as first, so lanes stay drafts until the end. */

#include "loaders/chrome/chrome-json.h"
#include "model/lanes/weft-lane-draft.h"
#include "util/weft-key-table.h"

typedef struct
{
  ChromeId id;
  guint file;
  guint order;
  WeftStringId name;
  WeftStringId labels;
  gint64 sort_index;
  WeftLaneGroupId group;
  WeftLaneId totals;
} ChromeProcess;

/* Where a "B" or an "E" is. */
typedef struct
{
  WeftTime time;
  WeftNameId name : 31;
  guint32 is_end : 1;
  WeftEventProperties properties;
} ChromeEdge;

typedef enum
{
  CHROME_STAGE_START,
  CHROME_STAGE_STEP,
  CHROME_STAGE_FINISH,
} ChromeStage;

/**
 * ChromeMark:
 * @family: with @id, says which marks belong together
 * @order: in the input
 * @link_in: the number of the link that ends here, or 0
 * @link_out: likewise, of the first that starts here; the others follow it
 *
 * A moment of a flow or of an asynchronous operation.
 */
typedef struct
{
  WeftTime time;
  guint64 id;
  guint32 family;
  guint32 order;
  WeftNameId name;
  WeftEventProperties properties;
  guint32 link_in;
  guint32 link_out;
  guint32 n_links_out : 28;
  guint32 stage : 2;
  guint32 binds_next : 1;
  guint32 is_bound : 1; /* it is part of a span's own event, and may have many receivers */
} ChromeMark;

#define CHROME_MAX_MARKS ((1 << 28) - 1)

typedef struct
{
  WeftScopeId scope;
  gboolean has_text_ids;
} ChromeFamily;

typedef struct
{
  ChromeProcess *process;
  ChromeId id;
  WeftStringId name;
  WeftLaneKind kind;
  gint64 sort_index;
  WeftLaneId lane; /* %WEFT_NONE while it is a draft */
  WeftLaneBuilder *events;
  guint64 n_events;
  guint64 n_unfinished;
  WeftTime last_time;
  WeftStringId total; /* the name of its last span, if that is one of clang's sums */

  WeftVector edges;      /* ChromeEdge */
  WeftVector unfinished; /* ChromeEdge, for each "X" without a duration */
  WeftVector beginnings; /* WeftTime, of its spans */
  WeftVector flows;      /* ChromeMark */
  WeftVector operations; /* ChromeMark */
} ChromeThread;

typedef struct
{
  const WeftLoadRequest *request;
  WeftBuilder *builder;
  WeftCatalog *catalog;
  guint file; /* that is being read */

  WeftKeyTable process_keys;
  WeftKeyTable thread_keys;
  GPtrArray *processes;
  GPtrArray *threads;

  WeftIdMap names; /* by text and category */
  WeftIdMap metadata_keys;
  WeftKeyTable counter_keys;
  WeftVector counters;
  WeftKeyTable family_keys;
  WeftVector families;
  guint64 n_marks;

  WeftIdMap written_lanes; /* by the file and the lane's number in it */
} ChromeRun;

/* chrome-threads.c */
void chrome_run_init (ChromeRun *self, const WeftLoadRequest *request, WeftBuilder *builder);
void chrome_run_clear (ChromeRun *self);
ChromeProcess *chrome_run_get_process (ChromeRun *self, ChromeId id);
ChromeThread *chrome_run_get_thread (ChromeRun *self, const ChromeEvent *event);
ChromeThread *chrome_run_get_counters (ChromeRun *self, const ChromeEvent *event);
void
chrome_run_add_lane (ChromeRun *self, ChromeThread *thread, guint32 rank, WeftLaneId detail_of);
void chrome_run_add_lanes (ChromeRun *self);
WeftProperty chrome_id_to_property (ChromeId id, WeftStringId key);

/* chrome-events.c */
gboolean chrome_run_add_event (const ChromeEvent *json, gpointer self);

/* chrome-pairs.c */
void chrome_thread_pair_edges (ChromeThread *thread);
void chrome_run_pair_operations (ChromeRun *self);
void chrome_run_pair_flows (ChromeRun *self);
void chrome_run_add_links (ChromeRun *self, ChromeThread *thread);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ChromeRun, chrome_run_clear)
