#pragma once

#include "analysis/findings/weft-waits.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/* What a call is there for, as far as its name and category tell. */
typedef enum
{
  WEFT_PURPOSE_NONE,
  WEFT_PURPOSE_POLL,     /* looks for a message that a later call takes */
  WEFT_PURPOSE_EXCHANGE, /* blocks on messages */
  WEFT_PURPOSE_COLLECTIVE,
  WEFT_PURPOSE_MEETING, /* of all processes, which tracers need not record */
  WEFT_PURPOSE_BARRIER, /* of the threads of a process */
  WEFT_PURPOSE_LOCK,
  WEFT_PURPOSE_UNLOCK,
  WEFT_PURPOSE_JOIN,
  WEFT_PURPOSE_COPY,
  WEFT_PURPOSE_WAIT, /* for a device, if there is one */
} WeftPurpose;

/**
 * WeftSilentCall:
 * @peer: the lane that it sent to, or %WEFT_NONE
 *
 * A stop that no record ties to another lane.
 */
typedef struct
{
  guint32 stop;
  WeftLaneId peer;
  WeftPurpose purpose;
  WeftStringId name;
} WeftSilentCall;

guint8 *_weft_list_purposes (const WeftCatalog *catalog);
WeftLaneId _weft_find_host (WeftTrace *trace, WeftLaneId device);
void _weft_waits_infer (WeftWaits *self, const WeftVector *silent_calls);

G_END_DECLS
