#pragma once

#include <stdbool.h>

#include "loading/weft-loader.h"
#include "util/weft-decimal.h"

/**
 * ChromeId:
 * @value: a number, or if @is_text a #WeftStringId
 *
 * Of a process, a thread, a flow or an asynchronous operation. 16, "16" and "0x10" are the same.
 */
typedef struct
{
  guint64 value;
  gboolean is_text;
} ChromeId;

/**
 * ChromeEvent:
 * @phase: 0 if the event has none
 * @time: in nanoseconds, as is @duration
 * @scope: a name space for @id
 * @is_local: @id holds only within the process
 * @binds_enclosing: the end of a flow stays where it is, and does not move to the next span
 * @arguments: (element-type WeftProperty)
 * @extension: (element-type WeftProperty): the member "weft"
 *
 * One element of the array. What it lacks is zero.
 */
typedef struct
{
  char phase;
  bool has_time, has_duration, has_id, has_binding;
  bool is_local, binds_enclosing, flows_in, flows_out;
  WeftStringId name;
  WeftStringId category;
  WeftStringId scope;
  WeftDecimal time;
  WeftDecimal duration;
  ChromeId process;
  ChromeId thread;
  ChromeId id;
  ChromeId binding;
  const WeftVector *arguments;
  const WeftVector *extension;
} ChromeEvent;

/* Returns %FALSE if the event makes no sense. */
typedef gboolean (*ChromeEventFunc) (const ChromeEvent *event, gpointer user_data);

gboolean chrome_json_read (WeftSource *source,
                           WeftBuilder *builder,
                           ChromeEventFunc func,
                           gpointer user_data,
                           GError **error);
