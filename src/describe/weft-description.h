#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_FACT_SECTION, /* a heading, in @key */
  WEFT_FACT_VALUE,
  WEFT_FACT_LISTING, /* many lines, best shown in a pane of their own */
  WEFT_FACT_SOURCE,  /* the place in a file where the description's name is defined */
  WEFT_FACT_PROBLEM,
} WeftFactKind;

/**
 * WeftFact:
 * @key: may be empty
 * @link: where a click on the value leads, if anywhere
 */
typedef struct
{
  WeftFactKind kind;
  char *key;
  char *value;
  WeftRef link;
} WeftFact;

/**
 * WeftDescription:
 * @name: gives the colour of the thing, or 0
 * @summary: (nullable): one line, for tooltips and screen readers
 * @facts: (element-type WeftFact)
 *
 * Everything that is known about one thing, as plain text in the user's language. The property
 * panel, tooltips and `weft-cli info` only lay it out.
 */
typedef struct
{
  WeftTrace *trace;
  char *title;
  char *subtitle;
  char *summary;
  WeftNameId name;
  GArray *facts;
} WeftDescription;

/* A list of links stops here, and says how many it left out. */
#define WEFT_DESCRIPTION_MAX_LINKS 24

WeftDescription *weft_description_new (WeftTrace *trace);
WeftDescription *weft_description_copy (const WeftDescription *self);
void weft_description_free (WeftDescription *self);

/* A section that stays empty is dropped. The `take` functions free @value. */
void weft_description_add_section (WeftDescription *self, const char *title);
void weft_description_add (WeftDescription *self, const char *key, const char *value);
void weft_description_take (WeftDescription *self, const char *key, char *value);
void weft_description_take_link (WeftDescription *self, const char *key, char *value, WeftRef link);
void weft_description_take_fact (WeftDescription *self,
                                 WeftFactKind kind,
                                 const char *key,
                                 char *value,
                                 WeftRef link);
void weft_description_add_remainder (WeftDescription *self, guint64 total);

void weft_description_add_property (WeftDescription *self, const WeftProperty *property);
void weft_description_add_properties (WeftDescription *self, WeftPropertiesId properties);
void weft_description_add_event_properties (WeftDescription *self,
                                            WeftLaneId lane,
                                            WeftEventProperties properties);
void weft_description_add_lane (WeftDescription *self, const char *key, WeftLaneId lane);
void weft_description_add_graph_link (WeftDescription *self, const char *key, WeftRef ref);
void weft_description_add_time (WeftDescription *self,
                                const char *key,
                                WeftLaneId lane,
                                WeftTime recorded);

const char *weft_description_lookup (const WeftDescription *self, const char *key);
char *weft_description_to_text (const WeftDescription *self);

char *weft_trace_format_time (WeftTrace *trace, WeftTime drawn);
char *weft_trace_format_duration (WeftTrace *trace, double ticks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftDescription, weft_description_free)

G_END_DECLS
