#include "config.h"

#include "loaders/r-events/r-events-timeline.h"

#include <glib/gi18n-lib.h>

#include "util/weft-id-map.h"
#include "util/weft-interner.h"

#define ENTRY_SUFFIX "_entry"
#define EXIT_SUFFIX "_exit"

#define CATEGORY_CLOSURES WEFT_CATEGORY_COMPUTATION
#define CATEGORY_BUILTINS WEFT_CATEGORY_LIBRARY
#define CATEGORY_SPECIALS WEFT_CATEGORY_RUNTIME
#define CATEGORY_EVAL WEFT_CATEGORY_COMPILATION
#define CATEGORY_CONTEXTS WEFT_CATEGORY_THREADS
#define CATEGORY_VARIABLES WEFT_CATEGORY_IO
#define CATEGORY_COPIES WEFT_CATEGORY_TRANSFER
#define CATEGORY_JUMPS WEFT_CATEGORY_WAITING

typedef enum
{
  ACTION_POINT,
  ACTION_ENTER,
  ACTION_LEAVE,
  ACTION_WRITE, /* this one and the rest are about a variable */
  ACTION_READ,
  ACTION_REMOVE,
} Action;

/* Entries and exits are listed without their suffix. An instant's title is its verb and a name. */
static const struct
{
  const char *kind;
  WeftCategory category;
  Action action;
  const char *verb;
} kinds[] = {
  { "closure_call", CATEGORY_CLOSURES, ACTION_POINT, NULL },
  { "builtin_call", CATEGORY_BUILTINS, ACTION_POINT, NULL },
  { "special_call", CATEGORY_SPECIALS, ACTION_POINT, NULL },
  { "eval", CATEGORY_EVAL, ACTION_POINT, "eval" },
  { "context", CATEGORY_CONTEXTS, ACTION_POINT, "Context" },
  { "context_jump", CATEGORY_JUMPS, ACTION_POINT, "Jump" },
  { "variable_definition", CATEGORY_VARIABLES, ACTION_WRITE, "Define" },
  { "variable_assignment", CATEGORY_VARIABLES, ACTION_WRITE, "Assign" },
  { "variable_lookup", CATEGORY_VARIABLES, ACTION_READ, "Look up" },
  { "variable_removal", CATEGORY_VARIABLES, ACTION_REMOVE, "Remove" },
  { "object_coerce", CATEGORY_COPIES, ACTION_POINT, "Coerce" },
  { "object_duplicate", CATEGORY_COPIES, ACTION_POINT, "Duplicate" },
  { "vector_copy", CATEGORY_COPIES, ACTION_POINT, "Copy vector" },
  { "matrix_copy", CATEGORY_COPIES, ACTION_POINT, "Copy matrix" },
  { "gc_allocation", WEFT_CATEGORY_MEMORY, ACTION_POINT, "Allocate" },
  { "gc_unmark", WEFT_CATEGORY_MEMORY, ACTION_POINT, "Collector visits" },
  { "gc", WEFT_CATEGORY_MEMORY, ACTION_POINT, "Garbage collection" },
};

/* What a kind of event with one name and one type turns into. */
typedef struct
{
  Action action;
  WeftNameId name;
  WeftStringId variable;
  WeftStringId type;
} Meaning;

/* When each of some things was last seen. */
typedef struct
{
  WeftIdMap rows;
  WeftVector times;
} Sightings;

typedef struct
{
  WeftLaneBuilder *lane;
  WeftTime time;
  WeftIdMap environments; /* numbered, to fit in a key with a name */
  Sightings objects;
  Sightings variables;
} Process;

struct _REventsTimeline
{
  WeftBuilder *builder;
  WeftCatalog *catalog;
  WeftIdMap process_rows;
  WeftVector processes;
  GString *key;
  WeftInterner *keys;
  WeftVector meanings; /* by id in @keys */

  struct
  {
    WeftStringId type, length, object, environment, source, unwound, note;
  } labels;
  WeftNameId unwinding;
  WeftScopeId copies;
  WeftScopeId lookups;
  guint64 n_links;
  guint64 n_reversed;
};

static void
sightings_set (Sightings *self, guint64 key, WeftTime time)
{
  guint32 row = weft_id_map_lookup (&self->rows, key);

  if (row == WEFT_ID_MAP_MISSING)
    {
      row = self->times.length;
      weft_id_map_insert (&self->rows, key, row);
      weft_vector_extend (&self->times, 1, sizeof (WeftTime));
    }
  weft_vector_index (&self->times, WeftTime, row) = time;
}

/* Returns -1 if there is none. */
static WeftTime
sightings_get (const Sightings *self, guint64 key)
{
  guint32 row = weft_id_map_lookup (&self->rows, key);

  return row != WEFT_ID_MAP_MISSING ? weft_vector_index (&self->times, WeftTime, row) : -1;
}

static void
sightings_clear (Sightings *self)
{
  weft_id_map_clear (&self->rows);
  weft_vector_clear (&self->times);
}

static void
label_categories (WeftBuilder *builder)
{
  weft_builder_set_category_label (builder, CATEGORY_CLOSURES, N_ ("Closures"));
  weft_builder_set_category_label (builder, CATEGORY_BUILTINS, N_ ("Builtins"));
  weft_builder_set_category_label (builder, CATEGORY_SPECIALS, N_ ("Specials"));
  weft_builder_set_category_label (builder, CATEGORY_EVAL, N_ ("Evaluation"));
  weft_builder_set_category_label (builder, CATEGORY_CONTEXTS, N_ ("Contexts"));
  weft_builder_set_category_label (builder, CATEGORY_VARIABLES, N_ ("Variables"));
  weft_builder_set_category_label (builder, CATEGORY_COPIES, N_ ("Copies"));
  weft_builder_set_category_label (builder, CATEGORY_JUMPS, N_ ("Unwinding"));
}

REventsTimeline *
r_events_timeline_new (WeftBuilder *builder)
{
  REventsTimeline *self = g_new0 (REventsTimeline, 1);
  WeftCatalog *catalog = weft_builder_get_catalog (builder);

  self->builder = builder;
  self->catalog = catalog;
  self->key = g_string_new (NULL);
  self->keys = weft_interner_new ();

  self->labels.type = weft_catalog_add_string (catalog, "Type");
  self->labels.length = weft_catalog_add_string (catalog, "Length");
  self->labels.object = weft_catalog_add_string (catalog, "Object");
  self->labels.environment = weft_catalog_add_string (catalog, "Environment");
  self->labels.source = weft_catalog_add_string (catalog, "Made from");
  self->labels.unwound = weft_catalog_add_string (catalog, "Unwound");
  self->labels.note = weft_catalog_add_string (catalog, "Note");

  self->unwinding = weft_catalog_add_plain_name (catalog, "Unwind", CATEGORY_JUMPS);
  self->copies = weft_catalog_add_scope (
      catalog, &(WeftScope){ .kind = WEFT_LINK_COPY,
                             .name = weft_catalog_add_string (catalog, "Object to its copy") });
  self->lookups = weft_catalog_add_scope (
      catalog, &(WeftScope){ .kind = WEFT_LINK_CAUSE,
                             .name = weft_catalog_add_string (catalog, "Assignment to lookup") });

  weft_builder_set_ticks_per_second (builder, G_USEC_PER_SEC);
  label_categories (builder);

  return self;
}

void
r_events_timeline_free (REventsTimeline *self)
{
  for (gsize i = 0; i < self->processes.length; i++)
    {
      Process *process = &weft_vector_index (&self->processes, Process, i);

      weft_id_map_clear (&process->environments);
      sightings_clear (&process->objects);
      sightings_clear (&process->variables);
    }

  weft_id_map_clear (&self->process_rows);
  weft_vector_clear (&self->processes);
  weft_vector_clear (&self->meanings);
  weft_interner_free (self->keys);
  g_string_free (self->key, TRUE);
  g_free (self);
}

static Process *
get_process (REventsTimeline *self, guint64 pid)
{
  guint32 row = weft_id_map_lookup (&self->process_rows, pid);

  if (row == WEFT_ID_MAP_MISSING)
    {
      g_autofree char *name =
          pid != 0 ? g_strdup_printf ("Process %llu", (unsigned long long) pid) : g_strdup ("R");
      WeftLaneInfo info = WEFT_LANE_INFO_INIT;

      info.name = weft_catalog_add_string (self->catalog, name);
      row = self->processes.length;
      weft_id_map_insert (&self->process_rows, pid, row);
      *weft_vector_push (&self->processes, Process) = (Process){
        .lane =
            weft_builder_open_lane (self->builder, weft_builder_add_lane (self->builder, &info)),
      };
    }

  return &weft_vector_index (&self->processes, Process, row);
}

static Meaning
interpret (REventsTimeline *self, const REvent *event)
{
  gboolean enters = g_str_has_suffix (event->kind, ENTRY_SUFFIX);
  gboolean leaves = g_str_has_suffix (event->kind, EXIT_SUFFIX);
  g_autofree char *kind = g_strndup (event->kind, strlen (event->kind)
                                                      - strlen (enters   ? ENTRY_SUFFIX
                                                                : leaves ? EXIT_SUFFIX
                                                                         : ""));
  const char *subject = *event->name != '\0' || enters || leaves ? event->name : event->type;
  Meaning meaning = {
    .variable = weft_catalog_add_string (self->catalog, event->name),
    .type = weft_catalog_add_string (self->catalog, event->type),
  };
  WeftCategory category = WEFT_CATEGORY_OTHER;
  const char *verb = kind;
  g_autofree char *title = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].kind, kind))
      {
        category = kinds[i].category;
        meaning.action = kinds[i].action;
        verb = kinds[i].verb != NULL ? kinds[i].verb : *subject != '\0' ? "" : kind;
      }

  title = g_strconcat (verb, *verb != '\0' && *subject != '\0' ? " " : "", subject, NULL);
  if (enters || leaves)
    meaning.action = enters ? ACTION_ENTER : ACTION_LEAVE;
  if (!leaves || *event->name != '\0')
    meaning.name = weft_catalog_add_plain_name (self->catalog, title, category);

  return meaning;
}

static const Meaning *
get_meaning (REventsTimeline *self, const REvent *event)
{
  guint32 id;

  g_string_truncate (self->key, 0);
  g_string_append_len (self->key, event->kind, strlen (event->kind) + 1);
  g_string_append_len (self->key, event->name, strlen (event->name) + 1);
  g_string_append (self->key, event->type);

  id = weft_interner_add (self->keys, self->key->str, self->key->len);
  if (id == self->meanings.length)
    *weft_vector_push (&self->meanings, Meaning) = interpret (self, event);

  return &weft_vector_index (&self->meanings, Meaning, id);
}

static WeftEventProperties
add_properties (REventsTimeline *self, Process *process, const REvent *event, WeftStringId type)
{
  WeftProperty properties[sizeof self->labels / sizeof (WeftStringId)];
  guint count = 0;

  if (type != 0)
    properties[count++] = weft_property_string (self->labels.type, type);
  if (event->length >= 0)
    properties[count++] = weft_property_integer (self->labels.length, event->length);
  if (event->object != 0)
    properties[count++] =
        weft_property_number (self->labels.object, WEFT_VALUE_ADDRESS, event->object);
  if (event->environment != 0)
    properties[count++] =
        weft_property_number (self->labels.environment, WEFT_VALUE_ADDRESS, event->environment);
  if (event->source != 0)
    properties[count++] =
        weft_property_number (self->labels.source, WEFT_VALUE_ADDRESS, event->source);
  if (event->is_unwound)
    properties[count++] = weft_property_number (self->labels.unwound, WEFT_VALUE_BOOLEAN, TRUE);
  if (*event->note != '\0')
    properties[count++] = weft_property_string (
        self->labels.note, weft_catalog_add_string (self->catalog, event->note));

  return weft_lane_builder_add_properties (process->lane, properties, count);
}

static void
link_from (REventsTimeline *self, Process *process, WeftScopeId scope, WeftTime start)
{
  if (start >= 0)
    weft_lane_builder_link (process->lane, start, process->lane, process->time, scope,
                            self->n_links++);
}

static void
follow_variable (REventsTimeline *self,
                 Process *process,
                 const REvent *event,
                 const Meaning *meaning)
{
  guint32 environment = weft_id_map_lookup (&process->environments, event->environment);
  guint64 key;

  if (environment == WEFT_ID_MAP_MISSING)
    {
      environment = process->environments.count;
      weft_id_map_insert (&process->environments, event->environment, environment);
    }

  key = (guint64) environment << 32 | meaning->variable;
  if (meaning->action == ACTION_READ)
    link_from (self, process, self->lookups, sightings_get (&process->variables, key));
  else
    sightings_set (&process->variables, key, meaning->action == ACTION_WRITE ? process->time : -1);
}

void
r_events_timeline_add (REventsTimeline *self, const REvent *event)
{
  Process *process = get_process (self, event->pid);
  const Meaning *meaning = get_meaning (self, event);
  WeftEventProperties properties = add_properties (self, process, event, meaning->type);

  self->n_reversed += event->time >= 0 && event->time < process->time;
  process->time = MAX (process->time, event->time);
  weft_lane_builder_count_records (process->lane, 1);

  if (meaning->action == ACTION_ENTER)
    weft_lane_builder_enter (process->lane, process->time, meaning->name, properties);
  else if (meaning->action == ACTION_LEAVE)
    weft_lane_builder_leave (process->lane, process->time, meaning->name, properties);
  else
    weft_lane_builder_add_instant (process->lane, process->time, meaning->name, properties);

  if (event->is_unwound)
    weft_lane_builder_add_instant (process->lane, process->time, self->unwinding, 0);
  if (event->source != 0)
    link_from (self, process, self->copies, sightings_get (&process->objects, event->source));
  if (event->object != 0)
    sightings_set (&process->objects, event->object, process->time);
  if (event->environment != 0 && meaning->action >= ACTION_WRITE)
    follow_variable (self, process, event, meaning);
}

void
r_events_timeline_finish (REventsTimeline *self)
{
  if (self->n_reversed > 0)
    weft_builder_report (
        self->builder, WEFT_SEVERITY_WARNING,
        _ ("Events whose time ran backwards were given that of the one before: %llu"),
        (unsigned long long) self->n_reversed);
}
