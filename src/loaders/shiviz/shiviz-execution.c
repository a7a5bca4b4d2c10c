/* Collects the entries of one execution, and hands them to the builder once they are ordered. */

#include "config.h"

#include "loaders/shiviz/shiviz-execution.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>

#include "model/weft-transcript.h"

/* Of each kind of flaw, so many are listed with their lines. */
#define MOST_LISTED 20

void
shiviz_execution_init (ShivizExecution *self, WeftBuilder *builder)
{
  WeftCatalog *catalog = weft_builder_get_catalog (builder);

  *self = (ShivizExecution){
    .builder = builder,
    .catalog = catalog,
    .strings = weft_string_cache_new (catalog),
    .line_key = weft_catalog_add_string (catalog, "line"),
    .clock_key = weft_catalog_add_string (catalog, "clock"),
  };
}

void
shiviz_execution_clear (ShivizExecution *self)
{
  for (gsize i = 0; i < self->hosts.length; i++)
    weft_vector_clear (&shiviz_execution_get_host (self, i)->events);
  weft_vector_clear (&self->hosts);
  weft_vector_clear (&self->events);
  weft_vector_clear (&self->ticks);
  weft_vector_clear (&self->senders);
  weft_vector_clear (&self->properties);
  weft_id_map_clear (&self->host_ids);
  weft_string_cache_free (self->strings);
}

static char *
dup_flaw_text (ShivizFlaw flaw, const char *host)
{
  switch (flaw)
    {
    case SHIVIZ_FLAW_UNREADABLE:
      return g_strdup (_ ("the entry is cut or its clock is damaged, so it was left out"));
    case SHIVIZ_FLAW_UNMATCHED:
      return g_strdup (_ ("the line has a clock, but the pattern does not match it"));
    case SHIVIZ_FLAW_NO_OWN_COUNT:
      return g_strdup_printf (
          _ ("the clock has no usable count for its own host, %s, so the entry was left out"),
          host);
    case SHIVIZ_FLAW_REPEATED:
      return g_strdup_printf (_ ("inconsistent clock: %s has had this count before"), host);
    case SHIVIZ_FLAW_GAP:
      return g_strdup_printf (_ ("the clock skips events of %s that are not in the log"), host);
    case SHIVIZ_FLAW_BACKWARDS:
      return g_strdup_printf (_ ("inconsistent clock: its count for %s runs backwards"), host);
    case SHIVIZ_FLAW_AHEAD:
      return g_strdup_printf (
          _ ("inconsistent clock: its count for %s is ahead of the host’s next entry"), host);
    case SHIVIZ_FLAW_UNKNOWN_EVENT:
      return g_strdup_printf (_ ("the clock refers to an event of %s that is not in the log"),
                              host);
    case SHIVIZ_FLAW_FORGETFUL:
      return g_strdup_printf (
          _ ("inconsistent clock: it follows an event of %s, but not all that came before that"),
          host);
    default:
      return g_strdup_printf (
          _ ("inconsistent clock: it follows an event of %s that in turn follows it"), host);
    }
}

void
shiviz_execution_report (ShivizExecution *self,
                         ShivizFlaw flaw,
                         const char *file,
                         guint32 line,
                         guint32 host)
{
  WeftStringId name = host != WEFT_NONE ? shiviz_execution_get_host (self, host)->name : 0;
  g_autofree char *text = NULL;

  if (self->n_flaws[flaw]++ >= MOST_LISTED)
    return;

  /* A log may leave out events on purpose, and their counts with them. */
  text = dup_flaw_text (flaw, weft_catalog_get_string (self->catalog, name));
  weft_builder_report (self->builder,
                       flaw == SHIVIZ_FLAW_GAP ? WEFT_SEVERITY_WARNING : WEFT_SEVERITY_LOSS,
                       _ ("%s: line %u: %s"), file, line, text);
}

gboolean
shiviz_execution_knows_host (ShivizExecution *self, ShivizText name)
{
  WeftStringId id =
      weft_string_cache_add (self->strings, name.start, shiviz_text_get_length (name));

  return weft_id_map_lookup (&self->host_ids, id) != WEFT_ID_MAP_MISSING;
}

static guint32
find_host (ShivizExecution *self, ShivizText text)
{
  WeftStringId name =
      weft_string_cache_add (self->strings, text.start, shiviz_text_get_length (text));
  guint32 host = weft_id_map_lookup (&self->host_ids, name);

  if (host == WEFT_ID_MAP_MISSING)
    {
      host = self->hosts.length;
      weft_id_map_insert (&self->host_ids, name, host);
      *weft_vector_push (&self->hosts, ShivizHost) = (ShivizHost){ .name = name };
    }

  return host;
}

static void
read_clock (ShivizExecution *self, const WeftVector *members, ShivizEvent *event)
{
  event->first_tick = self->ticks.length;
  for (gsize i = 0; i < members->length; i++)
    {
      const ShivizMember *member = &weft_vector_index (members, ShivizMember, i);
      ShivizTick tick = { find_host (self, member->host), MIN (member->count, G_MAXUINT32) };

      if (tick.host == event->host)
        event->count = tick.count;
      event->sum += tick.count;
      *weft_vector_push (&self->ticks, ShivizTick) = tick;
    }
  event->n_ticks = members->length;
}

static WeftStringId
add_string (ShivizExecution *self, ShivizText text)
{
  return weft_catalog_add_string_len (self->catalog, text.start, shiviz_text_get_length (text));
}

static WeftEventProperties
describe (ShivizExecution *self, WeftLaneBuilder *lane, const ShivizEntry *entry)
{
  self->properties.length = 0;
  *weft_vector_push (&self->properties, WeftProperty) =
      weft_property_string (self->clock_key, add_string (self, entry->clock));
  *weft_vector_push (&self->properties, WeftProperty) =
      weft_property_integer (self->line_key, entry->line);
  for (guint i = 0; i < entry->n_fields; i++)
    *weft_vector_push (&self->properties, WeftProperty) = entry->fields[i];

  return weft_lane_builder_add_properties (lane, self->properties.data, self->properties.length);
}

void
shiviz_execution_add (ShivizExecution *self, const ShivizEntry *entry)
{
  ShivizEvent event = { entry->file, entry->line, .host = find_host (self, entry->host) };
  ShivizText text = shiviz_text_strip (entry->event);
  ShivizHost *host;

  weft_builder_count_records (self->builder, 1);
  read_clock (self, entry->members, &event);
  if (event.count == 0 || event.count == G_MAXUINT32)
    {
      shiviz_execution_report (self, SHIVIZ_FLAW_NO_OWN_COUNT, event.file, event.line, event.host);
      return;
    }

  host = shiviz_execution_get_host (self, event.host);
  if (host->lane == NULL)
    {
      WeftLaneInfo info = WEFT_LANE_INFO_INIT;

      info.name = host->name;
      host->lane_id = weft_builder_add_lane (self->builder, &info);
      host->lane = weft_builder_open_lane (self->builder, host->lane_id);
    }

  event.name = weft_catalog_add_name (
      self->catalog,
      &(WeftName){ .text = add_string (self, text.start < text.end ? text : entry->clock),
                   .category = WEFT_CATEGORY_COMPUTATION });
  event.properties = describe (self, host->lane, entry);
  *weft_vector_push (&host->events, guint32) = self->events.length;
  *weft_vector_push (&self->events, ShivizEvent) = event;
}

/* An event that passes something on has received it first, so all receives go before all sends. */
static void
add_link_ends (ShivizExecution *self, WeftRole role)
{
  WeftLinkEnd end = { .peer = WEFT_PEER_ANY };

  end.scope = weft_catalog_add_scope (self->catalog, &(WeftScope){ .kind = WEFT_LINK_MESSAGE });

  for (gsize i = 0; i < self->events.length; i++)
    {
      const ShivizEvent *receiver = shiviz_execution_get_event (self, i);

      for (guint32 j = 0; j < receiver->n_senders; j++, end.tag++)
        {
          guint32 sender = weft_vector_index (&self->senders, guint32, receiver->first_sender + j);
          const ShivizEvent *event =
              role == WEFT_ROLE_SEND ? shiviz_execution_get_event (self, sender) : receiver;
          WeftLaneBuilder *lane = shiviz_execution_get_host (self, event->host)->lane;

          end.time = event->time;
          end.properties = event->properties;
          if (role == WEFT_ROLE_SEND)
            weft_lane_builder_send (lane, &end);
          else
            weft_lane_builder_receive (lane, &end);
        }
    }
}

/* The events have been ordered. */
void
shiviz_execution_finish (ShivizExecution *self)
{
  WeftTranscriptEntry *entries = g_new (WeftTranscriptEntry, self->events.length);
  g_autoptr (WeftTranscript) transcript = weft_transcript_new_take (entries, self->events.length);
  guint64 n_unlisted = 0;

  for (gsize i = 0; i < self->events.length; i++)
    {
      const ShivizEvent *event = shiviz_execution_get_event (self, i);
      const ShivizHost *host = shiviz_execution_get_host (self, event->host);

      weft_lane_builder_add_instant (host->lane, event->time, event->name, event->properties);
      entries[i] =
          (WeftTranscriptEntry){ { WEFT_REF_INSTANT, host->lane_id, 0, event->row }, event->line };
    }
  add_link_ends (self, WEFT_ROLE_RECEIVE);
  add_link_ends (self, WEFT_ROLE_SEND);
  weft_builder_attach (self->builder, G_OBJECT (transcript));

  for (ShivizFlaw flaw = 0; flaw < SHIVIZ_N_FLAWS; flaw++)
    n_unlisted += MAX (self->n_flaws[flaw], MOST_LISTED) - MOST_LISTED;
  if (n_unlisted > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                         _ ("Further flaws of the same kinds: %ju"), (uintmax_t) n_unlisted);
}
