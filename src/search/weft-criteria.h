#pragma once

#include "model/weft-navigate.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_CRITERIA_SEARCH, /* an event has to meet every term */
  WEFT_CRITERIA_FILTER, /* terms about calls let messages pass, and the other way round */
} WeftCriteriaUse;

/**
 * WeftCriteria:
 * @lanes: whether each lane is accepted
 * @names: likewise, by the index of a name
 * @inspects_calls: the name and the lane do not settle whether a span or an instant is accepted
 * @rejects_links: no endpoint is accepted
 *
 * A search or a filter, made ready for one snapshot. It never changes, and any thread may use it.
 */
typedef struct
{
  WeftTrace *trace;
  guint8 *lanes;
  guint8 *names;
  gboolean inspects_calls;
  gboolean rejects_links;

  /*< private >*/
  WeftCriteriaUse use;
  GPtrArray *terms;
  GArray *tests;
} WeftCriteria;

WeftCriteria *
weft_criteria_new (WeftTrace *trace, const char *text, WeftCriteriaUse use, GError **error);
WeftCriteria *weft_criteria_ref (WeftCriteria *self);
void weft_criteria_unref (WeftCriteria *self);

char *weft_criteria_dup_text_like (WeftTrace *trace, WeftRef ref);
gboolean weft_criteria_inspect_call (const WeftCriteria *self, WeftRef ref);

/* In the next three, %NULL accepts everything. */

gboolean weft_criteria_accepts_endpoint (const WeftCriteria *self, WeftEndpointRef endpoint);

static inline gboolean
weft_criteria_accepts_lane (const WeftCriteria *self, WeftLaneId lane)
{
  return self == NULL || self->lanes[lane];
}

/* @ref is a span or an instant called @name, in a lane that is accepted. */
static inline gboolean
weft_criteria_accepts_call (const WeftCriteria *self, WeftNameId name, WeftRef ref)
{
  return self == NULL
         || (self->names[weft_name_id_get_index (name)]
             && (!self->inspects_calls || weft_criteria_inspect_call (self, ref)));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftCriteria, weft_criteria_unref)

G_END_DECLS
