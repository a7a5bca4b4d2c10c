#pragma once

#include <glib/gi18n-lib.h>

#include "loaders/pir/pir-graph.h"
#include "loaders/rir-recording/rir-timeline.h"
#include "model/weft-catalog-cache.h"
#include "model/weft-table.h"
#include "util/weft-id-table.h"
#include "util/weft-interner.h"

G_BEGIN_DECLS

#define RIR_CATEGORY_NATIVE WEFT_CATEGORY_COMPUTATION
#define RIR_CATEGORY_BASELINE WEFT_CATEGORY_OTHER
#define RIR_CATEGORY_FEEDBACK WEFT_CATEGORY_MEMORY
#define RIR_CATEGORY_FAILED WEFT_CATEGORY_WAITING
#define RIR_CATEGORY_UNKNOWN WEFT_CATEGORY_MEASUREMENT

/* Properties being collected for one event or lane. */
typedef struct
{
  WeftProperty items[24];
  guint count;
} RirFacts;

/* Where an arrow may start. @lane is %NULL for nowhere. */
typedef struct
{
  WeftLaneBuilder *lane;
  WeftTime time;
} RirSpot;

typedef struct _RirSite RirSite;

/* One function that has events. */
typedef struct
{
  guint32 function;
  WeftStringId name;
  WeftLaneGroupId group;
  WeftLaneId id;
  WeftLaneBuilder *lane;
  WeftGraphGroupId graphs;
  guint32 n_instants;
  guint n_version_lanes;

  guint n_sessions_open;
  guint n_live_versions;
  gboolean is_bar_open; /* the span that says that it has compiled code */
  RirSpot last_call;
  WeftVector awaiting; /* RirSpot: deopts, or their feedback, that lead to the next compilation */
  WeftVector slots;    /* RirSlot, at the last compilation, in order */
  RirSite *sites;      /* the newest */

  guint64 n_calls;
  guint64 n_compilations;
  guint64 n_polluted;
  guint64 n_compared_slots;
  guint64 n_changed_slots;
  guint64 n_failures;
  guint64 n_deopts;
  gint64 compile_time;

  /* The last deopt or failure, unless the function was compiled after it. */
  gboolean has_failed;
  WeftRef setback;
  WeftTime setback_time;
} RirSubject;

typedef struct
{
  WeftStringId reason;
  WeftStringId slot;
  guint32 row;
} RirGuard;

/* A function as compiled for one context, or its baseline. The same pair can be compiled again. */
typedef struct
{
  RirSubject *subject;
  WeftStringId context;
  WeftLaneBuilder *lane; /* made when it has something to show */

  gboolean has_graph;
  WeftGraphId graph;
  WeftVector guards; /* RirGuard */
  guint32 stub;      /* the row that speculates on a stub environment, or %WEFT_NONE */
  gint64 compile_time;

  gboolean is_alive;
  WeftTime born;
  WeftProperty listing; /* of LLVM IR; its key is 0 if there is none */
} RirVersion;

/* One reason at one slot, in one function. */
struct _RirSite
{
  RirSubject *subject;
  RirSite *next;
  const char *reason;
  const char *slot;
  guint32 origin;

  guint64 n_deopts;
  guint64 n_rounds;       /* deopts with a compilation since the one before */
  guint64 n_compilations; /* of the subject, at the latest deopt */
  gint64 wasted_time;
  WeftRange range;
  WeftRef latest;
};

/* A run of the compiler, from its start to its end. */
typedef struct
{
  RirSubject *subject;
  gboolean is_osr;
  gsize first_lowered; /* in the timeline's list */
  RirFacts facts;      /* of the version that it was started for */
} RirSession;

struct _RirTimeline
{
  const RirRecording *recording;
  WeftBuilder *builder;
  WeftCatalog *catalog;
  WeftCatalogCache cache;
  WeftIdMap labels;
  WeftIdMap groups; /* by the name of an environment */

  WeftIdTable subjects; /* by function */
  WeftIdTable versions; /* by function and context */
  WeftIdTable sites;    /* by id in @site_keys */
  WeftInterner *site_keys;
  WeftVector sessions; /* those that are open */
  WeftVector lowered;  /* RirVersion *, to be installed when their session ends */
  PirBody body;
  GString *text;
  WeftTable *compilations;

  WeftTime now;
  RirSite *deopt_site; /* of the event before, if that was a deopt */
  guint64 n_events[RIR_EVENT_UNKNOWN + 1];
  guint64 n_links;
  guint64 n_unpaired;
  gboolean has_times;
};

/* rir-timeline.c. A @label is marked with N_(), and other text belongs to the recording. */
WeftStringId rir_timeline_get_label (RirTimeline *self, const char *label);
WeftNameId rir_timeline_get_name (RirTimeline *self, const char *label, WeftCategory category);
void rir_timeline_note (RirTimeline *self,
                        RirFacts *facts,
                        const char *label,
                        WeftValueType type,
                        guint64 value);
void
rir_timeline_note_text (RirTimeline *self, RirFacts *facts, const char *label, const char *text);
RirSubject *rir_timeline_get_subject (RirTimeline *self, guint32 row);
RirVersion *rir_timeline_get_version (RirTimeline *self, RirSubject *subject, const char *context);
WeftLaneBuilder *rir_timeline_get_version_lane (RirTimeline *self, RirVersion *version);
WeftRef rir_timeline_add_instant (RirTimeline *self,
                                  RirSubject *subject,
                                  WeftNameId name,
                                  const RirFacts *facts);
void rir_timeline_link (RirTimeline *self, RirSpot from, RirSubject *to, const char *label);

/* rir-compilations.c */
WeftTable *rir_compilations_new_table (void);
const RirSlot *rir_subject_find_slot (const RirSubject *self, const RirSlot *place);
void rir_compilations_start (RirTimeline *self, RirSubject *subject, const RirEvent *event);
void rir_compilations_add (RirTimeline *self, RirSubject *subject, const RirEvent *event);
void rir_compilations_end (RirTimeline *self, RirSubject *subject, const RirEvent *event);
void rir_compilations_retire (RirTimeline *self, RirVersion *version, const char *label);
void rir_compilations_finish (RirTimeline *self);

/* rir-deopts.c */
void rir_deopts_find_guards (RirTimeline *self, RirVersion *version);
void rir_deopts_add (RirTimeline *self, RirSubject *subject, const RirEvent *event);
void rir_deopts_add_feedback (RirTimeline *self, RirSubject *subject, const RirEvent *event);
const char *rir_deopts_explain (const char *reason);
void rir_deopts_describe_site (RirTimeline *self, const RirSite *site, GString *text);

/* rir-summary.c */
void rir_summarize (RirTimeline *self);

static inline WeftEventProperties
rir_facts_add_to (const RirFacts *self, WeftLaneBuilder *lane)
{
  return weft_lane_builder_add_properties (lane, self->items, self->count);
}

static inline const char *
rir_timeline_get_string (RirTimeline *self, WeftStringId id)
{
  return weft_catalog_get_string (self->catalog, id);
}

G_END_DECLS
