#include "config.h"

#include "loaders/paje/paje-syntax.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "util/weft-error.h"
#include "util/weft-id-table.h"

#define NEEDS(role) (1 << PAJE_##role)
#define NEEDS_PLACE (NEEDS (TIME) | NEEDS (TYPE) | NEEDS (CONTAINER))
#define NEEDS_VALUE (NEEDS_PLACE | NEEDS (VALUE))
#define NEEDS_LINK (NEEDS (TIME) | NEEDS (TYPE) | NEEDS (PEER) | NEEDS (KEY))

static const struct
{
  const char *name;
  guint needs;
} kinds[PAJE_UNKNOWN_KIND] = {
  [PAJE_DEFINE_CONTAINER_TYPE] = { "PajeDefineContainerType", NEEDS (NAME) },
  [PAJE_DEFINE_STATE_TYPE] = { "PajeDefineStateType", NEEDS (NAME) },
  [PAJE_DEFINE_EVENT_TYPE] = { "PajeDefineEventType", NEEDS (NAME) },
  [PAJE_DEFINE_VARIABLE_TYPE] = { "PajeDefineVariableType", NEEDS (NAME) },
  [PAJE_DEFINE_LINK_TYPE] = { "PajeDefineLinkType", NEEDS (NAME) },
  [PAJE_DEFINE_ENTITY_VALUE] = { "PajeDefineEntityValue", NEEDS (NAME) | NEEDS (TYPE) },
  [PAJE_CREATE_CONTAINER] = { "PajeCreateContainer", NEEDS_PLACE | NEEDS (NAME) },
  [PAJE_DESTROY_CONTAINER] = { "PajeDestroyContainer", NEEDS (TIME) },
  [PAJE_SET_STATE] = { "PajeSetState", NEEDS_VALUE },
  [PAJE_PUSH_STATE] = { "PajePushState", NEEDS_VALUE },
  [PAJE_POP_STATE] = { "PajePopState", NEEDS_PLACE },
  [PAJE_RESET_STATE] = { "PajeResetState", NEEDS_PLACE },
  [PAJE_NEW_EVENT] = { "PajeNewEvent", NEEDS_VALUE },
  [PAJE_SET_VARIABLE] = { "PajeSetVariable", NEEDS_VALUE },
  [PAJE_ADD_VARIABLE] = { "PajeAddVariable", NEEDS_VALUE },
  [PAJE_SUB_VARIABLE] = { "PajeSubVariable", NEEDS_VALUE },
  [PAJE_START_LINK] = { "PajeStartLink", NEEDS_LINK },
  [PAJE_END_LINK] = { "PajeEndLink", NEEDS_LINK },
};

/* The first name of each role is today's. */
static const struct
{
  const char *name;
  PajeRole role;
} roles[] = {
  { "Time", PAJE_TIME },
  { "Name", PAJE_NAME },
  { "Alias", PAJE_ALIAS },
  { "Type", PAJE_TYPE },
  { "Container", PAJE_CONTAINER },
  { "Value", PAJE_VALUE },
  { "StartContainer", PAJE_PEER },
  { "Key", PAJE_KEY },
  { "Color", PAJE_COLOUR },
  { "EndContainer", PAJE_PEER },
  { "ContainerType", PAJE_TYPE },
  { "EntityType", PAJE_TYPE },
  { "SourceContainer", PAJE_PEER },
  { "DestContainer", PAJE_PEER },
};

typedef struct
{
  PajeRole role;
  WeftStringId name;
  gboolean is_number;
} Field;

typedef struct
{
  PajeKind kind;
  guint n_fields;
  Field fields[PAJE_MAX_FIELDS];
} Definition;

struct _PajeSyntax
{
  WeftStringCache *strings;
  WeftIdTable definitions; /* by the string that starts their lines */
  Definition *open;
};

PajeSyntax *
paje_syntax_new (WeftStringCache *strings)
{
  PajeSyntax *self = g_new0 (PajeSyntax, 1);

  self->strings = strings;
  self->definitions = WEFT_ID_TABLE_INIT (Definition);

  return self;
}

void
paje_syntax_free (PajeSyntax *self)
{
  weft_id_table_clear (&self->definitions);
  g_free (self);
}

static inline gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

/* Cuts the next word off *@rest, in place. Returns %FALSE at the end or at an unclosed quote. */
static inline gboolean
take_word (char **rest, PajeWord *word)
{
  char *start = *rest;
  char *end;

  while (is_blank (*start))
    start++;

  if (*start == '"')
    end = strchr (++start, '"');
  else if (*start == '\0')
    end = NULL;
  else
    for (end = start + 1; *end != '\0' && !is_blank (*end);)
      end++;
  if (end == NULL)
    return FALSE;

  *word = (PajeWord){ start, end - start };
  *rest = end + (*end != '\0');
  *end = '\0';

  return TRUE;
}

static WeftStringId
intern (PajeSyntax *self, PajeWord word)
{
  return weft_string_cache_add (self->strings, word.text, word.length);
}

static void
open_definition (PajeSyntax *self, PajeWord name, PajeWord id)
{
  self->open = weft_id_table_ensure (&self->definitions, intern (self, id));
  *self->open = (Definition){ 0 };
  while (self->open->kind < PAJE_UNKNOWN_KIND
         && g_ascii_strcasecmp (kinds[self->open->kind].name, name.text) != 0)
    self->open->kind++;
}

static gboolean
add_field (PajeSyntax *self, PajeWord name, PajeWord type, GError **error)
{
  Field field = { PAJE_EXTRA, intern (self, name),
                  g_str_equal (type.text, "int") || g_str_equal (type.text, "double") };

  if (self->open->n_fields == PAJE_MAX_FIELDS)
    return weft_fail (error, WEFT_ERROR_LIMIT, _ ("an event has more than %d fields"),
                      PAJE_MAX_FIELDS);

  for (gsize i = 0; i < G_N_ELEMENTS (roles); i++)
    if (g_ascii_strcasecmp (roles[i].name, name.text) == 0)
      field.role = roles[i].role;
  self->open->fields[self->open->n_fields++] = field;

  return TRUE;
}

static gboolean
close_definition (PajeSyntax *self, GError **error)
{
  const Definition *definition = g_steal_pointer (&self->open);
  guint missing = definition->kind != PAJE_UNKNOWN_KIND ? kinds[definition->kind].needs : 0;

  for (guint i = 0; i < definition->n_fields; i++)
    missing &= ~(1u << definition->fields[i].role);

  return missing == 0
         || weft_fail (error, WEFT_ERROR_INVALID, _ ("the definition of %s lacks the field “%s”"),
                       kinds[definition->kind].name,
                       missing == NEEDS (PEER) && definition->kind == PAJE_END_LINK
                           ? "EndContainer"
                           : roles[g_bit_nth_lsf (missing, -1)].name);
}

static gboolean
read_header_line (PajeSyntax *self, char *rest, GError **error)
{
  PajeWord words[3] = { { "", 0 }, { "", 0 }, { "", 0 } };
  guint count = 0;
  gboolean opens;

  while (count < G_N_ELEMENTS (words) && take_word (&rest, &words[count]))
    count++;

  opens = g_ascii_strcasecmp (words[0].text, "EventDef") == 0;
  if (self->open != NULL && (opens || g_ascii_strcasecmp (words[0].text, "EndEventDef") == 0)
      && !close_definition (self, error))
    return FALSE;

  if (opens)
    open_definition (self, words[1], words[2]);
  else if (self->open != NULL && count > 0)
    return add_field (self, words[0], words[1], error);

  return TRUE;
}

gboolean
paje_parse_real (PajeWord word, double *value)
{
  char *end;

  *value = g_ascii_strtod (word.text, &end);

  return end > word.text && *end == '\0' && isfinite (*value);
}

static WeftProperty
parse_extra (PajeSyntax *self, const Field *field, PajeWord word)
{
  gint64 integer;
  double real;

  if (field->is_number
      && g_ascii_string_to_signed (word.text, 10, G_MININT64, G_MAXINT64, &integer, NULL))
    return weft_property_integer (field->name, integer);
  if (field->is_number && paje_parse_real (word, &real))
    return weft_property_real (field->name, real);

  return weft_property_string (field->name, intern (self, word));
}

/**
 * paje_syntax_read:
 * @record: (out caller-allocates): set if the line is used; it points into @line
 */
WeftLineFate
paje_syntax_read (PajeSyntax *self, const WeftLine *line, PajeRecord *record, GError **error)
{
  char *rest = line->text;
  const Definition *definition;
  PajeWord word;

  while (is_blank (*rest))
    rest++;
  if (*rest == '%')
    return read_header_line (self, rest + 1, error) ? WEFT_LINE_IGNORED : WEFT_LINE_FAILED;
  if (rest == line->text + line->length || *rest == '#' || self->definitions.length == 0)
    return WEFT_LINE_IGNORED;

  definition = take_word (&rest, &word)
                   ? weft_id_table_find (&self->definitions, intern (self, word))
                   : NULL;
  if (definition == NULL || definition == self->open)
    return WEFT_LINE_DAMAGED;

  record->kind = definition->kind;
  record->n_extras = 0;
  for (PajeRole role = 0; role < PAJE_EXTRA; role++)
    record->words[role] = (PajeWord){ "", 0 };

  for (const Field *field = definition->fields; field < definition->fields + definition->n_fields;
       field++)
    {
      if (!take_word (&rest, &record->words[field->role]))
        return WEFT_LINE_DAMAGED;
      if (field->role == PAJE_EXTRA)
        record->extras[record->n_extras++] = parse_extra (self, field, record->words[PAJE_EXTRA]);
    }

  return WEFT_LINE_USED;
}
