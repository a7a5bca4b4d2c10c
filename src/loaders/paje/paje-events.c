/* What each kind of line means. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>

#include "loaders/paje/paje-run.h"
#include "util/weft-decimal.h"

/* One end of a link. At time 0 it waits for the other, which tells whether they are topology. */
typedef struct
{
  PajeContainer *container;
  WeftStringId type;
  gboolean is_start;
  WeftLinkEnd end;
} Half;

/* The halves with one key that have no partner yet. There is seldom more than one. */
typedef struct
{
  Half first;
  GQueue later;
} OpenLink;

void
paje_run_init (PajeRun *self, WeftBuilder *builder)
{
  WeftCatalog *catalog = weft_builder_get_catalog (builder);

  *self = (PajeRun){
    .builder = builder,
    .catalog = catalog,
    .strings = weft_string_cache_new (catalog),
    .last_time = G_MININT64,
    .containers = g_ptr_array_new_with_free_func (paje_container_free),
    .slots = WEFT_ID_TABLE_INIT (PajeSlot),
    .open_links = WEFT_ID_TABLE_INIT (OpenLink),
    .value_key = weft_catalog_add_string (catalog, "value"),
  };
}

void
paje_run_clear (PajeRun *self)
{
  WEFT_ID_TABLE_FOREACH (&self->slots, PajeSlot, slot)
    weft_vector_clear (&slot->states);
  WEFT_ID_TABLE_FOREACH (&self->open_links, OpenLink, link)
    g_queue_clear_full (&link->later, g_free);

  weft_id_table_clear (&self->slots);
  weft_id_table_clear (&self->open_links);
  weft_id_map_clear (&self->scopes);
  paje_directory_clear (&self->types);
  paje_directory_clear (&self->values);
  paje_directory_clear (&self->container_ids);
  g_ptr_array_unref (self->containers);
  weft_string_cache_free (self->strings);
}

/* Three numbers up to 1, or in some files up to 255, between spaces or commas. */
static guint32
parse_colour (const char *text)
{
  double parts[3];
  double scale = 255;
  guint32 colour = 0xff;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      char *end;

      parts[i] = g_ascii_strtod (text, &end);
      if (end == text || !(parts[i] >= 0 && parts[i] <= 255))
        return 0;
      if (parts[i] > 1)
        scale = 1;
      text = end + strspn (end, " ,");
    }

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    colour = colour << 8 | (guint32) (parts[i] * scale + 0.5);

  return colour;
}

static WeftCategory
guess_category (const char *text)
{
  static const char *const waits[] = { "idle", "sleep", "wait", "blocked" };

  for (gsize i = 0; i < G_N_ELEMENTS (waits); i++)
    if (g_ascii_strncasecmp (text, waits[i], strlen (waits[i])) == 0)
      return WEFT_CATEGORY_WAITING;

  return weft_category_guess (text);
}

static WeftNameId
define_value (PajeRun *self, WeftStringId type, WeftStringId alias, PajeWord text, guint32 colour)
{
  WeftProperty property =
      weft_property_string (weft_catalog_add_string (self->catalog, "type"), type);
  WeftName name = {
    .text = text.length > 0 ? paje_run_intern (self, text) : alias,
    .category = guess_category (text.text),
    .properties = weft_catalog_add_properties (self->catalog, &property, 1),
    .colour = colour,
  };
  WeftNameId id = weft_catalog_add_name (self->catalog, &name);

  paje_directory_add (&self->values, weft_id_pair (type, alias), weft_id_pair (type, name.text),
                      id);

  return id;
}

/* A value needs no definition. */
static WeftNameId
get_value (PajeRun *self, WeftStringId type, PajeWord word)
{
  guint32 id =
      paje_directory_find (&self->values, weft_id_pair (type, paje_run_intern (self, word)));

  return id != WEFT_ID_MAP_MISSING ? id : define_value (self, type, 0, word, 0);
}

static WeftEventProperties
add_extras (PajeRun *self, PajeContainer *container, const PajeRecord *record)
{
  return weft_lane_builder_add_properties (paje_run_get_events (self, container), record->extras,
                                           record->n_extras);
}

static PajeSlot *
get_slot (PajeRun *self, PajeContainer *container, WeftStringId type)
{
  return weft_id_table_ensure (&self->slots, weft_id_pair (container->index, type));
}

/* A span beside the call stack has no properties at its end, so they become an instant, as does a
 * pop that ends nothing. */
static void
pop_aside (PajeRun *self,
           PajeContainer *container,
           PajeSlot *slot,
           WeftStringId type,
           PajeState pop)
{
  if (slot->states.length == 0 || pop.properties != 0)
    weft_lane_builder_add_instant (
        container->events, pop.begin,
        weft_catalog_add_name (self->catalog, &(WeftName){ .text = type }), pop.properties);
  if (slot->states.length > 0)
    paje_container_end_states (container, slot, pop.begin, slot->states.length - 1);
}

static void
change_state (PajeRun *self, PajeContainer *container, const PajeRecord *record, WeftTime time)
{
  WeftStringId type = paje_run_get_type (self, record->words[PAJE_TYPE]);
  PajeState state = { time, .properties = add_extras (self, container, record) };
  PajeSlot *slot;

  if (container->main_type == WEFT_NONE)
    container->main_type = type;
  slot = type != container->main_type ? get_slot (self, container, type) : NULL;

  if (record->kind == PAJE_POP_STATE)
    {
      if (slot == NULL)
        weft_lane_builder_leave (container->events, time, 0, state.properties);
      else
        pop_aside (self, container, slot, type, state);
      return;
    }

  if (record->kind != PAJE_PUSH_STATE)
    paje_container_end_states (container, slot, time, 0);
  if (record->kind == PAJE_RESET_STATE)
    return;

  state.name = get_value (self, type, record->words[PAJE_VALUE]);
  if (slot == NULL)
    {
      weft_lane_builder_enter (container->events, time, state.name, state.properties);
      return;
    }

  if (slot->states.capacity == 0)
    {
      slot->next = container->side_states;
      container->side_states = slot;
    }
  *weft_vector_push (&slot->states, PajeState) = state;
}

static gboolean
change_variable (PajeRun *self, PajeContainer *container, const PajeRecord *record, WeftTime time)
{
  WeftStringId type = paje_run_get_type (self, record->words[PAJE_TYPE]);
  PajeSlot *slot = get_slot (self, container, type);
  WeftEventProperties properties = add_extras (self, container, record);
  double value;

  if (!paje_parse_real (record->words[PAJE_VALUE], &value))
    return FALSE;

  if (!slot->has_counter)
    slot->counter = weft_catalog_add_counter (self->catalog, &(WeftCounter){ .name = type });
  slot->has_counter = TRUE;
  slot->value = record->kind == PAJE_SET_VARIABLE   ? value
                : record->kind == PAJE_ADD_VARIABLE ? slot->value + value
                                                    : slot->value - value;
  weft_lane_builder_add_sample (container->events, time, slot->counter, slot->value, properties);

  return TRUE;
}

static void
add_half (PajeRun *self, Half half, gboolean is_structure)
{
  guint64 key = weft_id_pair (half.type, is_structure);

  half.end.scope = weft_id_map_lookup (&self->scopes, key);
  if (half.end.scope == WEFT_ID_MAP_MISSING)
    {
      half.end.scope =
          weft_catalog_add_scope (self->catalog, &(WeftScope){ .kind = WEFT_LINK_MESSAGE,
                                                               .name = half.type,
                                                               .is_structure = is_structure });
      weft_id_map_insert (&self->scopes, key, half.end.scope);
    }

  if (half.is_start)
    weft_lane_builder_send (half.container->events, &half.end);
  else
    weft_lane_builder_receive (half.container->events, &half.end);
}

/* SimGrid and StarPU give the bytes of a message in a field called Size. */
static guint64
find_size (PajeRun *self, const PajeRecord *record)
{
  for (const WeftProperty *extra = record->extras; extra < record->extras + record->n_extras;
       extra++)
    if (g_ascii_strcasecmp (weft_catalog_get_string (self->catalog, extra->key), "Size") == 0)
      {
        double size = 0;

        if (extra->type == WEFT_VALUE_STRING)
          size = g_ascii_strtod (weft_catalog_get_string (self->catalog, extra->number), NULL);
        else
          weft_property_to_double (extra, &size);

        return size >= 0 && size < (double) G_MAXINT64 ? (guint64) size : 0;
      }

  return 0;
}

static Half
read_half (PajeRun *self, PajeRecord *record, WeftTime time)
{
  Half half = {
    paje_run_get_container (self, record->words[PAJE_PEER], time),
    paje_run_get_type (self, record->words[PAJE_TYPE]),
    record->kind == PAJE_START_LINK,
    { .time = time, .peer = WEFT_PEER_ANY, .bytes = find_size (self, record) },
  };

  if (half.is_start)
    record->extras[record->n_extras++] = weft_property_string (
        self->value_key, weft_catalog_get_name (
                             self->catalog, get_value (self, half.type, record->words[PAJE_VALUE]))
                             ->text);
  half.end.properties = add_extras (self, half.container, record);

  return half;
}

static Half
take_first_half (PajeRun *self, OpenLink *link)
{
  g_autofree Half *next = g_queue_pop_head (&link->later);
  Half first = link->first;

  if (next != NULL)
    link->first = *next;
  else
    weft_id_table_remove (&self->open_links, link);

  return first;
}

/* Either end may come first. A key holds within its type and the container that has the link. */
static void
add_link_end (PajeRun *self, PajeRecord *record, WeftTime time)
{
  Half half = read_half (self, record, time);
  PajeWord key = record->words[PAJE_KEY];
  WeftStringId owner = paje_run_intern (self, record->words[PAJE_CONTAINER]);
  guint64 place = weft_id_pair (half.type, paje_directory_find (&self->container_ids, owner));
  guint64 id = weft_hash_mix (weft_hash_mix (0, place), weft_hash_bytes (key.text, key.length));
  OpenLink *link = weft_id_table_find (&self->open_links, id);

  if (link != NULL && link->first.is_start != half.is_start)
    {
      Half other = take_first_half (self, link);
      gboolean is_structure = time == 0 && other.end.time == 0;

      half.end.tag = other.end.tag;
      if (other.end.time == 0)
        add_half (self, other, is_structure);
      add_half (self, half, is_structure);
      return;
    }

  half.end.tag = self->n_links++;
  if (time != 0)
    add_half (self, half, FALSE);

  if (link != NULL)
    g_queue_push_tail (&link->later, g_memdup2 (&half, sizeof half));
  else
    *(OpenLink *) weft_id_table_ensure (&self->open_links, id) = (OpenLink){ half, G_QUEUE_INIT };
}

static void
define (PajeRun *self, const PajeRecord *record)
{
  WeftStringId alias = paje_run_intern (self, record->words[PAJE_ALIAS]);
  WeftStringId name = paje_run_intern (self, record->words[PAJE_NAME]);

  if (record->kind == PAJE_DEFINE_ENTITY_VALUE)
    define_value (self, paje_run_get_type (self, record->words[PAJE_TYPE]), alias,
                  record->words[PAJE_NAME], parse_colour (record->words[PAJE_COLOUR].text));
  else
    paje_directory_add (&self->types, alias, name, name != 0 ? name : alias);
}

static gboolean
add_to_container (PajeRun *self, const PajeRecord *record, WeftTime time)
{
  const PajeWord *words = record->words;
  gboolean is_named = record->kind == PAJE_DESTROY_CONTAINER && words[PAJE_NAME].length > 0;
  PajeContainer *container =
      paje_run_get_container (self, words[is_named ? PAJE_NAME : PAJE_CONTAINER], time);

  if (record->kind == PAJE_DESTROY_CONTAINER)
    paje_container_destroy (container, time);
  else if (record->kind == PAJE_NEW_EVENT)
    weft_lane_builder_add_instant (
        paje_run_get_events (self, container), time,
        get_value (self, paje_run_get_type (self, words[PAJE_TYPE]), words[PAJE_VALUE]),
        add_extras (self, container, record));
  else if (record->kind < PAJE_NEW_EVENT)
    change_state (self, container, record, time);
  else
    return change_variable (self, container, record, time);

  return TRUE;
}

/* Returns %FALSE if a number in the record is none. */
gboolean
paje_run_add_record (PajeRun *self, PajeRecord *record)
{
  PajeWord stamp = record->words[PAJE_TIME];
  WeftDecimal exact;
  WeftTime time;

  if (record->kind < PAJE_CREATE_CONTAINER)
    {
      define (self, record);
      return TRUE;
    }
  if (!weft_decimal_parse (&exact, stamp.text, stamp.length, self->time_shift))
    return FALSE;

  time = weft_decimal_round (exact);
  self->last_time = MAX (self->last_time, time);

  if (record->kind == PAJE_CREATE_CONTAINER)
    paje_run_create_container (self, record, time);
  else if (record->kind >= PAJE_START_LINK)
    add_link_end (self, record, time);
  else
    return add_to_container (self, record, time);

  return TRUE;
}

void
paje_run_finish (PajeRun *self)
{
  while (self->open_links.length > 0)
    {
      Half half = take_first_half (self, weft_id_table_get_nth (&self->open_links, 0));

      if (half.end.time == 0)
        add_half (self, half, FALSE);
    }

  if (self->n_undefined > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                         _ ("Containers that are used and were never created, shown at the top "
                            "level: %ju, the first in line %ju"),
                         (uintmax_t) self->n_undefined, (uintmax_t) self->first_undefined);

  paje_run_add_lanes (self);
}
