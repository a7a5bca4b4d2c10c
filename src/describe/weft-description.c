#include "config.h"

#include "describe/weft-description.h"

#include <glib/gi18n-lib.h>

#include "util/weft-format.h"

static void
clear_fact (gpointer data)
{
  WeftFact *fact = data;

  g_free (fact->key);
  g_free (fact->value);
}

/**
 * weft_description_new:
 *
 * Returns: (transfer full): a description with no title and no facts
 */
WeftDescription *
weft_description_new (WeftTrace *trace)
{
  WeftDescription *self = g_new0 (WeftDescription, 1);

  self->trace = g_object_ref (trace);
  self->facts = g_array_new (FALSE, FALSE, sizeof (WeftFact));
  g_array_set_clear_func (self->facts, clear_fact);

  return self;
}

/**
 * weft_description_copy:
 *
 * Returns: (transfer full)
 */
WeftDescription *
weft_description_copy (const WeftDescription *self)
{
  WeftDescription *copy = weft_description_new (self->trace);

  copy->title = g_strdup (self->title);
  copy->subtitle = g_strdup (self->subtitle);
  copy->summary = g_strdup (self->summary);
  copy->name = self->name;
  for (guint i = 0; i < self->facts->len; i++)
    {
      const WeftFact *fact = &g_array_index (self->facts, WeftFact, i);

      weft_description_take_fact (copy, fact->kind, fact->key, g_strdup (fact->value), fact->link);
    }

  return copy;
}

void
weft_description_free (WeftDescription *self)
{
  g_object_unref (self->trace);
  g_free (self->title);
  g_free (self->subtitle);
  g_free (self->summary);
  g_array_unref (self->facts);
  g_free (self);
}

/**
 * weft_description_take_fact:
 * @value: (transfer full)
 */
void
weft_description_take_fact (WeftDescription *self,
                            WeftFactKind kind,
                            const char *key,
                            char *value,
                            WeftRef link)
{
  WeftFact fact = { kind, g_strdup (key), value, link };

  g_array_append_val (self->facts, fact);
}

/**
 * weft_description_add_section:
 * @title: (nullable): %NULL only ends the last section
 */
void
weft_description_add_section (WeftDescription *self, const char *title)
{
  if (self->facts->len > 0
      && g_array_index (self->facts, WeftFact, self->facts->len - 1).kind == WEFT_FACT_SECTION)
    g_array_set_size (self->facts, self->facts->len - 1);
  if (title != NULL)
    weft_description_take_fact (self, WEFT_FACT_SECTION, title, g_strdup (""), (WeftRef){ 0 });
}

void
weft_description_take_link (WeftDescription *self, const char *key, char *value, WeftRef link)
{
  weft_description_take_fact (self, WEFT_FACT_VALUE, key, value, link);
}

void
weft_description_take (WeftDescription *self, const char *key, char *value)
{
  weft_description_take_link (self, key, value, (WeftRef){ 0 });
}

/* An empty @value is left out. */
void
weft_description_add (WeftDescription *self, const char *key, const char *value)
{
  if (*value != '\0')
    weft_description_take (self, key, g_strdup (value));
}

/* Ends a list of @total links. */
void
weft_description_add_remainder (WeftDescription *self, guint64 total)
{
  g_autofree char *rest = NULL;

  if (total <= WEFT_DESCRIPTION_MAX_LINKS)
    return;

  rest = weft_format_count (total - WEFT_DESCRIPTION_MAX_LINKS);
  weft_description_take (self, "", g_strdup_printf (_ ("and %s more"), rest));
}

void
weft_description_add_lane (WeftDescription *self, const char *key, WeftLaneId lane)
{
  weft_description_take_link (self, key, weft_trace_dup_lane_label (self->trace, lane),
                              (WeftRef){ .kind = WEFT_REF_LANE, .owner = lane });
}

/* Links to a group, a graph or a part of one by its name, if the snapshot holds it. */
void
weft_description_add_graph_link (WeftDescription *self, const char *key, WeftRef ref)
{
  char *label = weft_graph_set_dup_label (weft_trace_get_graphs (self->trace), ref);

  if (label != NULL)
    weft_description_take_link (self, key, label, ref);
}

void
weft_description_add_property (WeftDescription *self, const WeftProperty *property)
{
  const char *key = weft_trace_get_string (self->trace, property->key);
  GString *plain;

  if (property->type == WEFT_VALUE_LANE && property->number < weft_trace_get_n_lanes (self->trace))
    weft_description_add_lane (self, key, property->number);
  else if (property->type == WEFT_VALUE_GRAPH)
    weft_description_add_graph_link (self, key, weft_ref_for_graph (property->number));
  else if (property->type == WEFT_VALUE_NODE)
    weft_description_add_graph_link (self, key, weft_property_get_node (property));
  else if (property->type == WEFT_VALUE_BYTES)
    weft_description_take (self, key, weft_format_bytes (property->number));
  else if (property->type == WEFT_VALUE_DURATION)
    weft_description_take (self, key, weft_format_duration (property->integer));
  else
    {
      plain = g_string_new (NULL);
      weft_catalog_append_value (weft_trace_get_catalog (self->trace), property, plain);
      weft_description_take_fact (
          self, weft_property_is_listing (property) ? WEFT_FACT_LISTING : WEFT_FACT_VALUE, key,
          g_string_free (plain, FALSE), (WeftRef){ 0 });
    }
}

void
weft_description_add_properties (WeftDescription *self, WeftPropertiesId properties)
{
  gsize count;
  const WeftProperty *each =
      weft_catalog_get_properties (weft_trace_get_catalog (self->trace), properties, &count);

  for (gsize i = 0; i < count; i++)
    weft_description_add_property (self, &each[i]);
}

void
weft_description_add_event_properties (WeftDescription *self,
                                       WeftLaneId lane,
                                       WeftEventProperties properties)
{
  const WeftLane *events = weft_trace_get_lane (self->trace, lane);

  for (guint32 i = 0; i < weft_lane_get_n_properties (events, properties); i++)
    {
      WeftProperty property = weft_lane_get_property (events, properties, i);

      weft_description_add_property (self, &property);
    }
}

/* Where clocks were repaired, the time as recorded follows. */
void
weft_description_add_time (WeftDescription *self,
                           const char *key,
                           WeftLaneId lane,
                           WeftTime recorded)
{
  WeftTrace *raw = weft_trace_get_recorded (self->trace);
  WeftTime drawn = weft_clock_to_drawn (weft_trace_get_clock (self->trace, lane), recorded);

  weft_description_take (self, key, weft_trace_format_time (self->trace, drawn));
  if (raw != self->trace)
    weft_description_take (
        self, _ ("as recorded"),
        weft_trace_format_time (raw,
                                weft_clock_to_drawn (weft_trace_get_clock (raw, lane), recorded)));
}

/**
 * weft_description_lookup:
 *
 * Returns: (nullable): the value of the first fact with @key
 */
const char *
weft_description_lookup (const WeftDescription *self, const char *key)
{
  for (guint i = 0; i < self->facts->len; i++)
    {
      const WeftFact *fact = &g_array_index (self->facts, WeftFact, i);

      if (fact->kind != WEFT_FACT_SECTION && g_str_equal (fact->key, key))
        return fact->value;
    }

  return NULL;
}

static void
append_printable (GString *text, const char *part, const char *after)
{
  g_autofree char *printable = weft_format_printable (part);

  g_string_append (text, printable);
  g_string_append (text, after);
}

/**
 * weft_description_to_text:
 *
 * Returns: (transfer full): a line for each fact, safe for a terminal
 */
char *
weft_description_to_text (const WeftDescription *self)
{
  GString *text = g_string_new (NULL);

  append_printable (text, self->title, self->subtitle != NULL ? " (" : "\n");
  if (self->subtitle != NULL)
    append_printable (text, self->subtitle, ")\n");

  for (guint i = 0; i < self->facts->len; i++)
    {
      const WeftFact *fact = &g_array_index (self->facts, WeftFact, i);

      g_string_append (text, fact->kind == WEFT_FACT_SECTION ? "\n" : "  ");
      append_printable (text, fact->key,
                        fact->kind == WEFT_FACT_SECTION || *fact->key == '\0' ? "" : ": ");
      append_printable (text, fact->value, "\n");
    }

  return g_string_free (text, FALSE);
}

static double
nanoseconds_per_tick (WeftTrace *trace)
{
  return (double) WEFT_NANOSECONDS_PER_SECOND / weft_trace_get_ticks_per_second (trace);
}

/**
 * weft_trace_format_time:
 *
 * Returns: (transfer full): a drawn time, exact to the tick; on an axis of order, the event's
 * number
 */
char *
weft_trace_format_time (WeftTrace *trace, WeftTime drawn)
{
  double tick;

  if (weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER)
    {
      g_autofree char *number =
          weft_format_number (drawn + weft_trace_get_recorded_range (trace).begin);

      return g_strdup_printf (_ ("event %s"), number);
    }

  tick = nanoseconds_per_tick (trace);

  return weft_format_duration_to (drawn * tick, MAX (drawn, 1) * tick, tick);
}

/**
 * weft_trace_format_duration:
 *
 * Returns: (transfer full): a rounded length on the trace's axis
 */
char *
weft_trace_format_duration (WeftTrace *trace, double ticks)
{
  g_autofree char *number = NULL;

  if (weft_trace_get_ticks_per_second (trace) != WEFT_AXIS_ORDER)
    return weft_format_duration (ticks * nanoseconds_per_tick (trace));

  number = weft_format_number (ticks);

  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s event", "%s events", (gulong) ABS (ticks)), number);
}
