#include "config.h"

#include "query/weft-groups.h"

#define NOT_YET_KNOWN (WEFT_NONE - 1)

/* The hash table takes a key as words: its fields, then one word for its two contexts. */
#define WORDS_PER_FIELD 2

typedef struct
{
  WeftContextId contexts[2]; /* the values that are not nested, then the path; either may be none */
} Group;

struct _WeftGroups
{
  const WeftQuery *query;
  WeftDictionary *dictionary;
  gboolean has_path;
  gboolean has_only_path;
  WeftVector is_key;
  WeftProjection others;
  WeftProjection path;
  WeftKeyTable key_ids;
  WeftVector by_key;
  WeftVector by_path;
  WeftVector recent; /* by context */
  WeftVector groups;
  WeftVector parents;
  WeftVector fields;
  WeftVector field_ends; /* by group, up to the last that has any */
  WeftVector key_fields;
  WeftVector key_words;
};

static gboolean
is_key (const WeftGroups *self, WeftAttributeId attribute)
{
  return weft_vector_index (&self->is_key, guint8, attribute);
}

static gboolean
keep_in_path (const WeftDictionary *dictionary, WeftAttributeId attribute, gpointer user_data)
{
  const WeftGroups *self = user_data;

  return weft_keep_nested (dictionary, attribute, NULL)
         && (self->query->keys->len == 0 || self->has_path || is_key (self, attribute));
}

static gboolean
keep_in_others (const WeftDictionary *dictionary, WeftAttributeId attribute, gpointer user_data)
{
  const WeftGroups *self = user_data;

  return !weft_keep_nested (dictionary, attribute, NULL)
         && (self->query->keys->len == 0 || is_key (self, attribute));
}

/**
 * weft_groups_new:
 *
 * Returns: (transfer full)
 */
WeftGroups *
weft_groups_new (const WeftQuery *query, WeftDictionary *dictionary)
{
  WeftGroups *self = g_new0 (WeftGroups, 1);

  self->query = query;
  self->dictionary = dictionary;
  self->has_path = weft_query_has_name (query->keys, WEFT_QUERY_PATH);
  self->has_only_path = self->has_path && query->keys->len == 1;
  self->others =
      (WeftProjection){ .dictionary = dictionary, .keeps = keep_in_others, .user_data = self };
  self->path =
      (WeftProjection){ .dictionary = dictionary, .keeps = keep_in_path, .user_data = self };

  return self;
}

void
weft_groups_free (WeftGroups *self)
{
  weft_vector_clear (&self->is_key);
  weft_projection_clear (&self->others);
  weft_projection_clear (&self->path);
  weft_key_table_clear (&self->key_ids);
  weft_vector_clear (&self->by_key);
  weft_vector_clear (&self->by_path);
  weft_vector_clear (&self->recent);
  weft_vector_clear (&self->groups);
  weft_vector_clear (&self->parents);
  weft_vector_clear (&self->fields);
  weft_vector_clear (&self->field_ends);
  weft_vector_clear (&self->key_fields);
  weft_vector_clear (&self->key_words);
  g_free (self);
}

/* An attribute is a key if it is listed, or if its definition holds a fact that is. */
static gboolean
is_listed (const WeftGroups *self, WeftAttributeId attribute)
{
  WeftContextId definition =
      weft_dictionary_get_attribute (self->dictionary, attribute)->definition;

  for (guint i = 0; i < self->query->keys->len; i++)
    {
      const char *name = self->query->keys->pdata[i];
      WeftAttributeId key = weft_dictionary_find_attribute (self->dictionary, name);

      if (strcmp (name, WEFT_QUERY_PATH) != 0
          && (key == attribute
              || weft_dictionary_find_field (self->dictionary, definition, key) != NULL))
        return TRUE;
    }

  return FALSE;
}

/* Takes note of the attributes that were defined since the last call. */
void
weft_groups_bind (WeftGroups *self)
{
  for (guint32 i = self->is_key.length; i < weft_dictionary_get_n_attributes (self->dictionary);
       i++)
    *weft_vector_push (&self->is_key, guint8) = is_listed (self, i);
}

/* Where the group of a key is noted. The key's fields are in @key_fields. */
G_ALWAYS_INLINE static inline guint32 *
find_entry (WeftGroups *self, WeftContextId others, WeftContextId path)
{
  guint32 n_fields = self->key_fields.length;
  const WeftField *fields = self->key_fields.data;
  gboolean is_path = n_fields == 0 && others == WEFT_NONE;
  WeftVector *entries = is_path ? &self->by_path : &self->by_key;
  guint32 index = path + 1;

  /* A path is a number already, and there can be millions of them. */
  if (!is_path)
    {
      guint64 *words;

      self->key_words.length = 0;
      words = weft_vector_extend (&self->key_words, WORDS_PER_FIELD * n_fields + 1, sizeof *words);
      for (guint32 i = 0; i < n_fields; i++)
        {
          *words++ = fields[i].type == WEFT_FIELD_OPAQUE ? 0 : fields[i].number;
          *words++ = weft_id_pair (fields[i].attribute, fields[i].type);
        }
      *words = weft_id_pair (others, path);
      index = weft_key_table_add (&self->key_ids, self->key_words.data, self->key_words.length);
    }

  return weft_vector_reach (entries, guint32, index, WEFT_NONE);
}

G_ALWAYS_INLINE static inline guint32
find_or_add (WeftGroups *self, WeftContextId others, WeftContextId path)
{
  guint32 *group = find_entry (self, others, path);

  if (G_LIKELY (*group != WEFT_NONE))
    return *group;

  *group = self->groups.length;
  *weft_vector_push (&self->groups, Group) = (Group){ { others, path } };
  if (self->key_fields.length > 0)
    *weft_vector_reach (&self->field_ends, gsize, *group, self->fields.length) =
        self->fields.length + self->key_fields.length;
  for (gsize i = 0; i < self->key_fields.length; i++)
    *weft_vector_push (&self->fields, WeftField) =
        weft_vector_index (&self->key_fields, WeftField, i);

  return *group;
}

static inline const WeftField *
get_fields (const WeftGroups *self, guint32 group, guint32 *count)
{
  const gsize *ends = self->field_ends.data;
  gsize first;

  *count = 0;
  if (group >= self->field_ends.length)
    return NULL;

  first = group > 0 ? ends[group - 1] : 0;
  *count = ends[group] - first;

  return &weft_vector_index (&self->fields, WeftField, first);
}

static inline gboolean
has_key (const WeftGroups *self, guint32 group, WeftContextId others, WeftContextId path)
{
  const WeftContextId *contexts = weft_vector_index (&self->groups, Group, group).contexts;
  guint32 n_fields;
  const WeftField *fields = get_fields (self, group, &n_fields);
  gboolean is_same =
      contexts[0] == others && contexts[1] == path && n_fields == self->key_fields.length;

  for (guint32 i = 0; i < n_fields && is_same; i++)
    {
      const WeftField *a = &fields[i];
      const WeftField *b = &weft_vector_index (&self->key_fields, WeftField, i);

      is_same = a->number == b->number && a->attribute == b->attribute && a->type == b->type;
    }

  return is_same;
}

/* Fields such as the rank change seldom, so a context is likely in the group that it was in last.
 * That test stays in the cache where a look-up among all groups does not. */
static inline guint32
find_recent (WeftGroups *self, WeftContextId others, WeftContextId path)
{
  guint32 index = (path != WEFT_NONE ? path : others) + 1;
  guint32 *group = weft_vector_reach (&self->recent, guint32, index, WEFT_NONE);

  if (*group == WEFT_NONE || !has_key (self, *group, others, path))
    *group = find_or_add (self, others, path);

  return *group;
}

/* Finds or adds the group of @record, whose attributes have been bound. */
guint32
weft_groups_find (WeftGroups *self, const WeftRecord *record)
{
  self->key_fields.length = 0;
  if (self->has_only_path)
    return find_or_add (self, WEFT_NONE, weft_projection_apply (&self->path, record));

  for (guint32 i = 0; i < record->n_fields; i++)
    if (is_key (self, record->fields[i].attribute))
      {
        WeftField *place = weft_vector_push (&self->key_fields, WeftField);

        for (; place != self->key_fields.data && place[-1].attribute > record->fields[i].attribute;
             place--)
          place[0] = place[-1];
        *place = record->fields[i];
      }

  return find_recent (self, weft_projection_apply (&self->others, record),
                      weft_projection_apply (&self->path, record));
}

/* Finds or adds the group whose path is one shorter. Returns %WEFT_NONE at the top of a path. */
static guint32
find_parent (WeftGroups *self, guint32 group)
{
  Group child = weft_vector_index (&self->groups, Group, group);
  WeftContextId path = child.contexts[1];
  guint32 n_fields, parent;
  const WeftField *fields = get_fields (self, group, &n_fields);

  if (path != WEFT_NONE)
    path = weft_dictionary_get_parent (self->dictionary, path);

  self->key_fields.length = 0;
  for (guint32 i = 0; i < n_fields; i++)
    *weft_vector_push (&self->key_fields, WeftField) = fields[i];
  parent = path == WEFT_NONE ? WEFT_NONE : find_or_add (self, child.contexts[0], path);

  return weft_vector_index (&self->parents, guint32, group) = parent;
}

/* Makes sure that there is a group for each shorter path, the longest first. */
void
weft_groups_add_ancestors (WeftGroups *self, guint32 group)
{
  while (group != WEFT_NONE
         && *weft_vector_reach (&self->parents, guint32, group, NOT_YET_KNOWN) == NOT_YET_KNOWN)
    group = find_parent (self, group);
}

/* Gives %WEFT_NONE at the top of a path, and for a group whose ancestors were never added. */
guint32
weft_groups_get_parent (const WeftGroups *self, guint32 group)
{
  guint32 parent =
      group < self->parents.length ? weft_vector_index (&self->parents, guint32, group) : WEFT_NONE;

  return parent != NOT_YET_KNOWN ? parent : WEFT_NONE;
}

guint32
weft_groups_get_count (const WeftGroups *self)
{
  return self->groups.length;
}

/**
 * weft_groups_get_key:
 *
 * Returns: a record that lasts until the next group is added
 */
WeftRecord
weft_groups_get_key (const WeftGroups *self, guint32 group)
{
  const Group *info = &weft_vector_index (&self->groups, Group, group);
  gboolean has_others = info->contexts[0] != WEFT_NONE;
  guint32 n_fields;
  const WeftField *fields = get_fields (self, group, &n_fields);

  return (WeftRecord){
    .contexts = info->contexts + !has_others,
    .n_contexts = has_others + (info->contexts[1] != WEFT_NONE),
    .fields = fields,
    .n_fields = n_fields,
    .n_leading_fields = n_fields,
  };
}
