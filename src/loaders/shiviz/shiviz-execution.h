#pragma once

#include "loaders/shiviz/shiviz-clock.h"
#include "loading/weft-loader.h"
#include "model/weft-string-cache.h"
#include "util/weft-id-map.h"

/* The part of one file that belongs to one execution. */
typedef struct
{
  const char *file;
  ShivizText text;
  guint32 first_line;
} ShivizSection;

/**
 * ShivizEntry:
 * @members: (element-type ShivizMember): of @clock
 * @fields: (array length=n_fields): what else the entry says
 */
typedef struct
{
  const char *file;
  guint32 line;
  ShivizText host;
  ShivizText event;
  ShivizText clock;
  const WeftVector *members;
  const WeftProperty *fields;
  guint n_fields;
} ShivizEntry;

typedef struct
{
  guint32 host;
  guint32 count;
} ShivizTick;

/**
 * ShivizEvent:
 * @count: its host's own entry in its clock
 * @first_tick: where its clock starts in the execution's ticks
 * @first_sender: where the events that it received from start in the execution's senders
 * @row: among the events of its host
 */
typedef struct
{
  const char *file;
  guint32 line;
  guint32 host;
  guint32 count;
  guint32 row;
  guint32 first_tick;
  guint32 n_ticks;
  guint32 first_sender;
  guint32 n_senders;
  guint64 sum; /* of its clock */
  WeftTime time;
  WeftNameId name;
  WeftEventProperties properties;
} ShivizEvent;

typedef struct
{
  WeftStringId name;
  WeftLaneBuilder *lane; /* %NULL for a host that only clocks know of */
  WeftLaneId lane_id;
  WeftVector events; /* guint32, in order of their counts once they are ordered */
} ShivizHost;

typedef enum
{
  SHIVIZ_FLAW_UNREADABLE,
  SHIVIZ_FLAW_UNMATCHED,
  SHIVIZ_FLAW_NO_OWN_COUNT,
  SHIVIZ_FLAW_REPEATED,
  SHIVIZ_FLAW_GAP,
  SHIVIZ_FLAW_BACKWARDS,
  SHIVIZ_FLAW_AHEAD,
  SHIVIZ_FLAW_UNKNOWN_EVENT,
  SHIVIZ_FLAW_FORGETFUL,
  SHIVIZ_FLAW_CYCLE,
  SHIVIZ_N_FLAWS,
} ShivizFlaw;

typedef struct
{
  WeftBuilder *builder;
  WeftCatalog *catalog;
  WeftStringCache *strings;
  WeftStringId line_key;
  WeftStringId clock_key;

  WeftVector events;  /* ShivizEvent, in the order of the log */
  WeftVector ticks;   /* ShivizTick */
  WeftVector senders; /* guint32 */
  WeftVector hosts;   /* ShivizHost */
  WeftIdMap host_ids; /* by name */
  WeftVector properties;
  guint64 n_flaws[SHIVIZ_N_FLAWS];
} ShivizExecution;

void shiviz_execution_init (ShivizExecution *self, WeftBuilder *builder);
void shiviz_execution_clear (ShivizExecution *self);

gboolean shiviz_execution_knows_host (ShivizExecution *self, ShivizText name);
void shiviz_execution_add (ShivizExecution *self, const ShivizEntry *entry);
void shiviz_execution_report (ShivizExecution *self,
                              ShivizFlaw flaw,
                              const char *file,
                              guint32 line,
                              guint32 host);
void shiviz_execution_finish (ShivizExecution *self);

static inline ShivizEvent *
shiviz_execution_get_event (const ShivizExecution *self, guint32 index)
{
  return &weft_vector_index (&self->events, ShivizEvent, index);
}

static inline ShivizHost *
shiviz_execution_get_host (const ShivizExecution *self, guint32 index)
{
  return &weft_vector_index (&self->hosts, ShivizHost, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ShivizExecution, shiviz_execution_clear)
