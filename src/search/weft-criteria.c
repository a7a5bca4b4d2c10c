#include "config.h"

#include "search/weft-criteria.h"

#include <glib/gi18n-lib.h>

#include "search/weft-term.h"
#include "util/weft-error.h"
#include "util/weft-names.h"

typedef enum
{
  FIELD_NAME,
  FIELD_CATEGORY,
  FIELD_LANE,
  FIELD_RANK,
  FIELD_DURATION,
  FIELD_TAG, /* from here to the last but one, fields of messages */
  FIELD_COMMUNICATOR,
  FIELD_SIZE,
  FIELD_SENDER,
  FIELD_RECEIVER,
  FIELD_PROPERTY,
} Field;

/* A term that has to be tried on each event. @key is 0 if no property has the term's key. */
typedef struct
{
  WeftTerm *term;
  Field field;
  WeftStringId key;
} Test;

static Field
get_field (const WeftTerm *term)
{
  static const char *const keys[] = { "name", "category",     "lane", "rank",   "duration",
                                      "tag",  "communicator", "size", "sender", "receiver" };

  return term->key == NULL ? FIELD_NAME : weft_find_name (keys, G_N_ELEMENTS (keys), term->key);
}

static void
narrow_names (WeftCriteria *self, WeftTerm *term, Field field, guint32 n_names)
{
  const WeftCatalog *catalog = weft_trace_get_catalog (self->trace);
  gboolean categories[WEFT_N_CATEGORIES] = { FALSE };

  for (WeftCategory category = 1; category < WEFT_N_CATEGORIES; category++)
    categories[category] =
        weft_term_matches_text (term, weft_trace_get_category_label (self->trace, category))
        || weft_term_matches_text (term, weft_trace_get_category_name (self->trace, category));

  for (guint32 i = 0; i < n_names; i++)
    {
      WeftNameId name = weft_catalog_get_nth_name (catalog, i);

      self->names[i] &=
          term->is_negated
          != (field == FIELD_CATEGORY
                  ? categories[weft_name_id_get_category (name)]
                  : weft_term_matches_text (term, weft_catalog_get_name_text (catalog, name)));
    }

  self->rejects_links |= self->use == WEFT_CRITERIA_SEARCH && !term->is_negated;
}

static gboolean
matches_lane (WeftTrace *trace, const WeftTerm *term, Field field, WeftLaneId lane)
{
  guint32 rank = weft_trace_get_lane_info (trace, lane)->rank;
  g_autofree char *label = NULL;

  if (field == FIELD_RANK)
    return rank != WEFT_NONE && weft_term_matches_number (term, rank);
  if (term->intervals != NULL)
    return weft_term_matches_number (term, lane);

  label = weft_trace_dup_lane_label (trace, lane);

  return weft_term_matches_text (term, label);
}

static gboolean
add_term (WeftCriteria *self, WeftTerm *term, guint32 n_names, GError **error)
{
  const guint numeric =
      1 << FIELD_RANK | 1 << FIELD_DURATION | 1 << FIELD_SENDER | 1 << FIELD_RECEIVER;
  Test test = { term, get_field (term), 0 };

  if ((numeric >> test.field & 1) != 0 && term->intervals == NULL)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("“%s” takes a number, or a range such as 2..5"),
                      term->key);

  if (test.field <= FIELD_CATEGORY)
    narrow_names (self, term, test.field, n_names);
  else if (test.field <= FIELD_RANK)
    for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (self->trace); lane++)
      self->lanes[lane] &= term->is_negated != matches_lane (self->trace, term, test.field, lane);
  else
    {
      if (!weft_catalog_find_string (weft_trace_get_catalog (self->trace), term->key, &test.key))
        test.key = 0;
      g_array_append_val (self->tests, test);

      if (test.field == FIELD_DURATION || test.field == FIELD_PROPERTY
          || (self->use == WEFT_CRITERIA_SEARCH && test.key != 0))
        self->inspects_calls = TRUE;
      else if (self->use == WEFT_CRITERIA_SEARCH && !term->is_negated)
        memset (self->names, FALSE, n_names);
    }

  return TRUE;
}

/**
 * weft_criteria_new:
 * @text: in the language of docs/search.md
 *
 * Returns: (transfer full) (nullable)
 */
WeftCriteria *
weft_criteria_new (WeftTrace *trace, const char *text, WeftCriteriaUse use, GError **error)
{
  g_autoptr (WeftCriteria) self = g_atomic_rc_box_new0 (WeftCriteria);
  guint32 n_names = weft_catalog_get_n_names (weft_trace_get_catalog (trace));
  guint n_lanes = weft_trace_get_n_lanes (trace);

  self->trace = g_object_ref (trace);
  self->use = use;
  self->lanes = memset (g_malloc (n_lanes + 1), TRUE, n_lanes);
  self->names = memset (g_malloc (n_names + 1), TRUE, n_names);
  self->tests = g_array_new (FALSE, FALSE, sizeof (Test));
  if ((self->terms = weft_terms_parse (text, error)) == NULL)
    return NULL;

  for (guint i = 0; i < self->terms->len; i++)
    if (!add_term (self, self->terms->pdata[i], n_names, error))
      return NULL;

  return g_steal_pointer (&self);
}

WeftCriteria *
weft_criteria_ref (WeftCriteria *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_criteria_finalize (gpointer data)
{
  WeftCriteria *self = data;

  g_object_unref (self->trace);
  g_free (self->lanes);
  g_free (self->names);
  g_clear_pointer (&self->terms, g_ptr_array_unref);
  g_array_unref (self->tests);
}

void
weft_criteria_unref (WeftCriteria *self)
{
  g_atomic_rc_box_release_full (self, weft_criteria_finalize);
}

static gboolean
has_property (const WeftCriteria *self,
              const Test *test,
              const WeftLane *lane,
              const WeftColumn *sets,
              guint32 row)
{
  WeftEventProperties set = weft_column_get (sets, row);

  for (guint32 i = weft_lane_get_n_properties (lane, set); i-- > 0;)
    {
      WeftProperty property = weft_lane_get_property (lane, set, i);

      if (property.key == test->key
          && weft_term_matches_value (test->term, weft_trace_get_catalog (self->trace), &property))
        return TRUE;
    }

  return FALSE;
}

/* A span has the properties of both its edges, and those of its name. */
static gboolean
test_call (const WeftCriteria *self, const Test *test, WeftRef ref)
{
  const WeftCatalog *catalog = weft_trace_get_catalog (self->trace);
  const WeftLane *lane = weft_trace_get_lane (self->trace, ref.owner);
  const WeftTrack *track = ref.kind == WEFT_REF_SPAN ? &lane->tracks[ref.series] : NULL;
  guint32 end = track != NULL ? weft_track_find_end (track, ref.index) : 0;
  const WeftProperty *shared;

  if (test->field == FIELD_DURATION)
    return weft_term_matches_number (
        test->term, track == NULL ? 0
                                  : weft_trace_to_nanoseconds (
                                      self->trace, track->times[end] - track->times[ref.index]));
  if (test->key == 0)
    return FALSE;

  shared = weft_catalog_find_property (
      catalog, weft_catalog_get_name (catalog, weft_trace_get_name (self->trace, ref))->properties,
      test->key);
  if (shared != NULL && weft_term_matches_value (test->term, catalog, shared))
    return TRUE;
  if (track == NULL)
    return has_property (self, test, lane, &lane->instants.properties, ref.index);

  return has_property (self, test, lane, &track->properties, ref.index)
         || has_property (self, test, lane, &track->properties, end);
}

static gboolean
is_about_messages (const Test *test)
{
  return test->field >= FIELD_TAG && test->field < FIELD_PROPERTY;
}

/* The slow half of weft_criteria_accepts_call(). */
gboolean
weft_criteria_inspect_call (const WeftCriteria *self, WeftRef ref)
{
  for (guint i = 0; i < self->tests->len; i++)
    {
      const Test *test = &g_array_index (self->tests, Test, i);

      if ((self->use == WEFT_CRITERIA_SEARCH || !is_about_messages (test))
          && test_call (self, test, ref) == test->term->is_negated)
        return FALSE;
    }

  return TRUE;
}

/* A process goes by its rank or, without one, by the number of its first lane. */
static guint32
get_process_number (WeftTrace *trace, WeftLaneId lane)
{
  const WeftLaneInfo *info = weft_trace_get_lane_info (trace, lane);

  return info->rank != WEFT_NONE ? info->rank : info->process;
}

static gboolean
matches_process (const WeftCriteria *self, const Test *test, WeftLaneId lane)
{
  return lane < weft_trace_get_n_lanes (self->trace)
         && weft_term_matches_number (test->term, get_process_number (self->trace, lane));
}

static gboolean
test_endpoint (const WeftCriteria *self, const Test *test, WeftEndpointRef endpoint)
{
  const WeftCatalog *catalog = weft_trace_get_catalog (self->trace);
  const WeftLane *lane = weft_trace_get_lane (self->trace, endpoint.lane);
  const WeftChannel *channel = weft_endpoints_get_channel (&lane->endpoints, endpoint.row);
  gboolean is_member = channel->role == WEFT_ROLE_MEMBER;
  WeftLaneId other;
  WeftRange range;

  switch (test->field)
    {
    case FIELD_TAG:
      return !is_member
             && weft_term_matches_number (test->term,
                                          weft_column_get (&lane->endpoints.tags, endpoint.row));
    case FIELD_SIZE:
      return weft_term_matches_number (test->term,
                                       weft_column_get (&lane->endpoints.bytes, endpoint.row));
    case FIELD_COMMUNICATOR:
      return weft_term_matches_string (test->term, catalog,
                                       weft_catalog_get_scope (catalog, channel->scope)->name);
    case FIELD_SENDER:
    case FIELD_RECEIVER:
      other = weft_trace_get_partner (self->trace, endpoint).lane;
      return !is_member
             && matches_process (self, test,
                                 (test->field == FIELD_SENDER) == (channel->role == WEFT_ROLE_SEND)
                                     ? endpoint.lane
                                 : other != WEFT_NONE ? other
                                                      : channel->peer);
    case FIELD_DURATION:
      range = weft_trace_get_range (self->trace, weft_endpoint_to_ref (endpoint));
      return weft_term_matches_number (
          test->term, weft_trace_to_nanoseconds (self->trace, range.end - range.begin));
    default:
      return has_property (self, test, lane, &lane->endpoints.properties, endpoint.row);
    }
}

/* A filter judges a message by its send, and needs the lanes of both its ends. */
gboolean
weft_criteria_accepts_endpoint (const WeftCriteria *self, WeftEndpointRef endpoint)
{
  if (self == NULL)
    return TRUE;
  if (self->rejects_links || !self->lanes[endpoint.lane])
    return FALSE;

  if (self->use == WEFT_CRITERIA_FILTER)
    {
      WeftEndpointRef partner = weft_trace_get_partner (self->trace, endpoint);
      const WeftEndpoints *endpoints = &weft_trace_get_lane (self->trace, endpoint.lane)->endpoints;

      if (partner.lane != WEFT_NONE && !self->lanes[partner.lane])
        return FALSE;
      if (partner.lane != WEFT_NONE
          && weft_endpoints_get_channel (endpoints, endpoint.row)->role == WEFT_ROLE_RECEIVE)
        endpoint = partner;
    }

  for (guint i = 0; i < self->tests->len; i++)
    {
      const Test *test = &g_array_index (self->tests, Test, i);

      if ((self->use == WEFT_CRITERIA_SEARCH || is_about_messages (test))
          && test_endpoint (self, test, endpoint) == test->term->is_negated)
        return FALSE;
    }

  return TRUE;
}

/**
 * weft_criteria_dup_text_like:
 *
 * Returns: (transfer full) (nullable): terms for the calls with the name of @ref, the messages
 * between its two processes, or the events of the lane that it is
 */
char *
weft_criteria_dup_text_like (WeftTrace *trace, WeftRef ref)
{
  const char *name =
      weft_catalog_get_name_text (weft_trace_get_catalog (trace), weft_trace_get_name (trace, ref));
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  WeftEndpointRef own = { ref.owner, ref.index };
  WeftLaneId other;
  gboolean is_send;

  if (ref.kind == WEFT_REF_LANE)
    return g_strdup_printf ("lane=%u", ref.owner);
  if (*name != '\0')
    return strchr (name, '"') == NULL ? g_strdup_printf ("name=\"%s\"", name)
                                      : g_strdup_printf ("/^%s$/", escaped);
  if (ref.kind != WEFT_REF_ENDPOINT
      || (other = weft_trace_get_partner (trace, own).lane) == WEFT_NONE)
    return NULL;

  is_send =
      weft_endpoints_get_channel (&weft_trace_get_lane (trace, own.lane)->endpoints, own.row)->role
      == WEFT_ROLE_SEND;

  return g_strdup_printf ("sender=%u receiver=%u",
                          get_process_number (trace, is_send ? own.lane : other),
                          get_process_number (trace, is_send ? other : own.lane));
}
