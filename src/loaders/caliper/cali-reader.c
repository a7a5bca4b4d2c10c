/* Reads the lines of one stream, and moves a cursor over its snapshots in file order. */

#include "config.h"

#include "loaders/caliper/cali-reader.h"

#include <glib/gi18n-lib.h>

#include "loaders/caliper/cali-nodes.h"
#include "util/weft-digits.h"

#define TAKE(p, literal)                                                                           \
  (strncmp (*(p), (literal), sizeof (literal) - 1) == 0 && (*(p) += sizeof (literal) - 1, TRUE))

typedef enum
{
  KIND_NODE,
  KIND_SNAPSHOT,
  KIND_GLOBALS,
} Kind;

typedef enum
{
  OUTCOME_READ,
  OUTCOME_MALFORMED,
  OUTCOME_UNDEFINED, /* it uses a node that has not been defined */
} Outcome;

typedef struct
{
  guint64 number;
  char *text;
} HeldLine;

typedef struct
{
  WeftSource *source;
  WeftCursor *cursor;
  WeftBuilder *builder;
  CaliNodes nodes;

  /* The record that is being read. */
  Kind kind;
  WeftVector contexts;
  WeftVector fields;
  GString *value;

  WeftVector held;
  guint64 n_snapshots;
  guint64 n_sound;
  guint64 n_damaged;
  guint64 first_damaged;
  guint64 cut_line;
  Outcome first_damage;
  gboolean has_globals;
} Reader;

static inline gboolean
ends_value (char c)
{
  return c == '=' || c == ',' || c == '\0';
}

/* Reads the digits at @p. Fails if there are none, or more than a signed value holds. */
static inline gboolean
read_digits (const char **p, guint64 *number)
{
  const char *next = weft_parse_digits (*p, NULL, number);

  if (next == NULL || *number > G_MAXINT64 || !ends_value (*next))
    return FALSE;

  *p = next;

  return TRUE;
}

/* The value at @p without its escapes. It lasts until the next is read. */
static const char *
read_text (Reader *self, const char **p)
{
  g_string_truncate (self->value, 0);

  for (;;)
    {
      gsize length = strcspn (*p, "=,\\");

      g_string_append_len (self->value, *p, length);
      *p += length;
      if (**p != '\\')
        return self->value->str;
      if (*++*p == '\0')
        return self->value->str;
      g_string_append_c (self->value, **p == 'n' ? '\n' : **p);
      ++*p;
    }
}

static inline gboolean
read_id (Reader *self, const char **p, guint64 *id)
{
  return read_digits (p, id)
         || g_ascii_string_to_unsigned (read_text (self, p), 10, 0, G_MAXUINT64, id, NULL);
}

static Outcome
read_node (Reader *self, const char *p)
{
  guint64 id = CALI_NO_PARENT;
  guint64 attribute = CALI_NO_PARENT;
  guint64 parent = CALI_NO_PARENT;
  const char *data = NULL;
  gboolean is_sound = TRUE;

  while (is_sound && *p != '\0')
    if (TAKE (&p, ",id="))
      is_sound = read_id (self, &p, &id);
    else if (TAKE (&p, ",attr="))
      is_sound = read_id (self, &p, &attribute);
    else if (TAKE (&p, ",parent="))
      is_sound = read_id (self, &p, &parent);
    else if ((is_sound = TAKE (&p, ",data=")))
      {
        data = p;
        read_text (self, &p);
      }

  if (!is_sound || id == CALI_NO_PARENT || attribute == CALI_NO_PARENT || data == NULL
      || !cali_nodes_add (&self->nodes, id, attribute, read_text (self, &data), parent))
    return OUTCOME_MALFORMED;

  return OUTCOME_READ;
}

/* Reads `=ID=ID...`, as the contexts of the record or as the attributes of its fields. */
static inline Outcome
read_ids (Reader *self, const char **p, gboolean are_attributes)
{
  while (**p == '=')
    {
      guint64 id;
      guint32 found;

      ++*p;
      if (!read_id (self, p, &id))
        return OUTCOME_MALFORMED;

      found = cali_nodes_find (
          &self->nodes, are_attributes ? &self->nodes.attributes : &self->nodes.contexts, id);
      if (found == WEFT_NONE)
        return OUTCOME_UNDEFINED;

      if (are_attributes)
        weft_vector_push (&self->fields, WeftField)->attribute = found;
      else
        *weft_vector_push (&self->contexts, WeftContextId) = found;
    }

  return OUTCOME_READ;
}

static inline Outcome
read_values (Reader *self, const char **p)
{
  const WeftDictionary *dictionary = self->nodes.dictionary;
  WeftField *fields = self->fields.data;

  for (gsize i = 0; i < self->fields.length; i++)
    {
      WeftFieldType type = weft_dictionary_get_attribute (dictionary, fields[i].attribute)->type;

      if (**p != '=')
        return OUTCOME_MALFORMED;
      ++*p;

      fields[i].type = type;
      if ((type == WEFT_FIELD_UINT || type == WEFT_FIELD_INT) && read_digits (p, &fields[i].number))
        continue;

      fields[i] = cali_nodes_parse_value (&self->nodes, fields[i].attribute, read_text (self, p));
      if (fields[i].type == WEFT_FIELD_NONE && self->value->len > 0 && type != WEFT_FIELD_POINTER)
        return OUTCOME_MALFORMED;
    }

  return **p == '=' ? OUTCOME_MALFORMED : OUTCOME_READ;
}

static Outcome
read_entries (Reader *self, const char *p)
{
  Outcome outcome = OUTCOME_READ;
  const char *early_values = NULL;
  gsize n_values = 0;

  self->contexts.length = 0;
  self->fields.length = 0;

  while (outcome == OUTCOME_READ && *p != '\0')
    if (TAKE (&p, ",ref"))
      outcome = read_ids (self, &p, FALSE);
    else if (TAKE (&p, ",attr"))
      outcome = read_ids (self, &p, TRUE);
    else if (!TAKE (&p, ",data"))
      outcome = OUTCOME_MALFORMED;
    else if (self->fields.length > 0)
      {
        outcome = read_values (self, &p);
        n_values = self->fields.length;
      }
    else
      for (early_values = p; *p == '=';)
        {
          p++;
          read_text (self, &p);
        }

  if (outcome == OUTCOME_READ && early_values != NULL)
    return read_values (self, &early_values);

  return outcome == OUTCOME_READ && n_values != self->fields.length ? OUTCOME_MALFORMED : outcome;
}

static gboolean
has_defined (const Reader *self, WeftAttributeFlags flags)
{
  const WeftIdMap *map = &self->nodes.attributes;

  for (gsize i = 0; i <= map->mask; i++)
    if (map->slots[i].value != WEFT_ID_MAP_MISSING
        && (weft_dictionary_get_attribute (self->nodes.dictionary, map->slots[i].value)->flags
            & flags))
      return TRUE;

  return FALSE;
}

/* Every writer that knows nested or global attributes ends on a line of globals. So when another
 * line has no end, the file was cut there, perhaps within a number. */
static gboolean
is_cut (const Reader *self, const WeftLine *line, const WeftRecord *record)
{
  if (line->is_terminated)
    return FALSE;
  if (self->kind == KIND_SNAPSHOT)
    return has_defined (self, WEFT_ATTRIBUTE_NESTED | WEFT_ATTRIBUTE_GLOBAL);

  for (guint32 i = 0; i < record->n_contexts; i++)
    {
      const WeftDictionary *dictionary = self->nodes.dictionary;
      WeftAttributeId id =
          weft_dictionary_get_innermost (dictionary, record->contexts[i])->attribute;

      if (!(weft_dictionary_get_attribute (dictionary, id)->flags & WEFT_ATTRIBUTE_GLOBAL))
        return TRUE;
    }

  return FALSE;
}

static Outcome
read_record (Reader *self, const WeftLine *line)
{
  const char *p = line->text;
  WeftRecord record;
  Outcome outcome;

  if (TAKE (&p, "__rec=ctx"))
    self->kind = KIND_SNAPSHOT;
  else if (TAKE (&p, "__rec=globals"))
    self->kind = KIND_GLOBALS;
  else if (TAKE (&p, "__rec=node"))
    {
      self->kind = KIND_NODE;
      return read_node (self, p);
    }
  else
    return OUTCOME_MALFORMED;

  if (self->kind == KIND_SNAPSHOT && *p == '\0' && line->is_terminated)
    return OUTCOME_READ;
  outcome = read_entries (self, p);
  if (outcome != OUTCOME_READ)
    return outcome;

  record = (WeftRecord){
    .contexts = self->contexts.data,
    .fields = self->fields.data,
    .n_contexts = self->contexts.length,
    .n_fields = self->fields.length,
  };
  if (G_UNLIKELY (is_cut (self, line, &record)))
    return OUTCOME_MALFORMED;

  if (self->kind == KIND_GLOBALS)
    {
      weft_cursor_add_globals (self->cursor, &record);
      self->has_globals = TRUE;
    }
  else
    {
      self->n_snapshots++;
      weft_cursor_visit (self->cursor, &record);
    }

  return OUTCOME_READ;
}

static void
take_line (Reader *self, const WeftLine *line)
{
  gboolean is_text = strlen (line->text) == line->length;
  Outcome outcome = is_text ? read_record (self, line) : OUTCOME_MALFORMED;

  if (G_LIKELY (outcome == OUTCOME_READ))
    self->n_sound++;
  else if (is_text && line->text[strspn (line->text, " \t")] == '\0')
    return;
  else if (outcome == OUTCOME_UNDEFINED && !self->nodes.is_complete && line->is_terminated)
    *weft_vector_push (&self->held, HeldLine) = (HeldLine){ line->number, g_strdup (line->text) };
  else if (!line->is_terminated && self->n_sound > 0)
    self->cut_line = line->number;
  else if (self->n_damaged++ == 0 || line->number < self->first_damaged)
    {
      self->first_damaged = line->number;
      self->first_damage = outcome;
    }
}

static gboolean
is_continued (const WeftLine *line)
{
  gsize n_backslashes = 0;

  while (n_backslashes < line->length && line->text[line->length - 1 - n_backslashes] == '\\')
    n_backslashes++;

  return n_backslashes % 2 == 1 && line->is_terminated;
}

/* Before version 2.11, a newline in a value was a backslash and a real one. */
static gboolean
read_logical_line (Reader *self, WeftLine *line, GString *joined, GError **error)
{
  WeftLine part;

  if (!weft_source_read_line (self->source, line, error))
    return FALSE;
  if (G_LIKELY (!is_continued (line)))
    return TRUE;

  g_string_truncate (joined, 0);
  part = *line;
  do
    g_string_append_c (g_string_append_len (joined, part.text, part.length), 'n');
  while (weft_source_read_line (self->source, &part, error) && is_continued (&part));
  if (*error != NULL)
    return FALSE;

  line->is_terminated = part.number != line->number && !is_continued (&part) && part.is_terminated;
  if (part.number != line->number && !is_continued (&part))
    g_string_append_len (joined, part.text, part.length);
  line->text = joined->str;
  line->length = joined->len;

  return TRUE;
}

static void
retry_held_lines (Reader *self)
{
  Kind last_kind = self->kind;

  self->nodes.is_complete = TRUE;
  for (gsize i = 0; i < self->held.length; i++)
    {
      HeldLine *held = &weft_vector_index (&self->held, HeldLine, i);

      if (!self->cursor->is_done)
        take_line (self, &(WeftLine){ held->text, strlen (held->text), held->number, TRUE });
      g_free (held->text);
    }
  self->kind = last_kind;
}

static char *
describe_damage (const Reader *self)
{
  g_autofree char *first = g_strdup_printf (
      self->first_damage == OUTCOME_UNDEFINED
          ? _ ("Line %llu uses a node that is not defined, or that is its own ancestor")
          : _ ("Line %llu is not a well-formed record"),
      (unsigned long long) self->first_damaged);

  return g_strdup_printf (_ ("%s. Lines that were left out: %llu"), first,
                          (unsigned long long) self->n_damaged);
}

static gboolean
conclude (Reader *self, GError *failure, GError **error)
{
  const char *name = weft_source_get_name (self->source);
  g_autofree char *damage = self->n_damaged > 0 ? describe_damage (self) : NULL;

  if (failure != NULL && (self->n_sound == 0 || failure->domain != WEFT_ERROR))
    {
      g_propagate_error (error, g_error_copy (failure));
      return FALSE;
    }
  if (self->n_sound == 0)
    return weft_fail (error, WEFT_ERROR_INVALID, "%s",
                      damage != NULL ? damage : _ ("The file holds no records"));

  if (damage != NULL && !self->cursor->is_done)
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS, "%s: %s", name, damage);

  if (failure != NULL)
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS, "%s: %s", name, failure->message);
  else if (self->cut_line > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS,
                         _ ("%s: The file is cut off in line %llu"), name,
                         (unsigned long long) self->cut_line);
  else if (!self->has_globals && !self->cursor->is_done
           && (self->kind == KIND_NODE || has_defined (self, WEFT_ATTRIBUTE_GLOBAL)))
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS,
                         _ ("%s: The file is cut off: it ends without its record of globals"),
                         name);

  return TRUE;
}

/**
 * cali_read:
 * @builder: is told of damage, and gets the number of snapshots
 *
 * Returns: %FALSE if not even a part of the file could be read
 */
gboolean
cali_read (WeftSource *source, WeftCursor *cursor, WeftBuilder *builder, GError **error)
{
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GString) joined = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;
  Reader self = { .source = source, .cursor = cursor, .builder = builder, .value = value };
  gboolean is_read;

  cali_nodes_init (&self.nodes, cursor->dictionary);
  for (WeftLine line; !cursor->is_done && read_logical_line (&self, &line, joined, &failure);)
    take_line (&self, &line);
  retry_held_lines (&self);

  is_read = conclude (&self, failure, error);
  weft_builder_count_records (builder, self.n_snapshots);
  weft_source_close (source);

  cali_nodes_clear (&self.nodes);
  weft_vector_clear (&self.contexts);
  weft_vector_clear (&self.fields);
  weft_vector_clear (&self.held);

  return is_read;
}
