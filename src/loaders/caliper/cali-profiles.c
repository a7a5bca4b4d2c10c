/* Aggregated records and samples, as one profile for each run. */

#include "config.h"

#include "loaders/caliper/cali-run.h"

#include <glib/gi18n-lib.h>

#include "model/records/weft-projection.h"

/* The files of one run and one channel. */
typedef struct
{
  GPtrArray *files;
  WeftIdMap ranks;
} Bundle;

typedef struct
{
  WeftProfile *profile;
  GHashTable *metrics; /* from the name of an attribute */
  WeftIdMap parts;
  guint32 count_metric;
  guint32 sampled_metric;

  /* For the file that is being added. */
  CaliLabels labels;
  WeftProjection paths;
  WeftIdMap nodes;
} Maker;

typedef struct
{
  const char *name;
  WeftMetric metric;
} Candidate;

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (*(const guint32 *) a, *(const guint32 *) b);
}

/* Samples make a profile as well as instants, so they join the summaries. */
static void
copy_samples (CaliFile *file)
{
  for (gsize i = 0; file->has_samples && i < file->stretches.length; i++)
    {
      const CaliStretch *stretch = &weft_vector_index (&file->stretches, CaliStretch, i);

      for (guint32 k = 0; k < stretch->n_rows; k++)
        {
          CaliRow row = weft_vector_index (&file->rows, CaliRow, stretch->first_row + k);

          row.rank = stretch->rank;
          if (cali_file_get_shape (file, &row)->kind == CALI_KIND_SAMPLE)
            *weft_vector_push (&file->summaries, CaliRow) = row;
        }
    }
}

static gboolean
can_join (const Bundle *bundle, const CaliFile *file)
{
  const CaliFile *first = bundle->files->pdata[0];
  const CaliRow *rows = file->summaries.data;

  if (bundle->ranks.count == 0 || rows->rank == WEFT_NONE)
    return FALSE;
  for (gsize i = 0; i < file->summaries.length; i++)
    if (weft_id_map_lookup (&bundle->ranks, rows[i].rank) != WEFT_ID_MAP_MISSING)
      return FALSE;

  return strcmp (cali_file_get_channel (first), cali_file_get_channel (file)) == 0
         && cali_find_difference (first, file) == NULL;
}

static void
add_to_bundle (GArray *bundles, CaliFile *file)
{
  Bundle *bundle = NULL;

  for (guint i = 0; i < bundles->len && bundle == NULL; i++)
    if (can_join (&g_array_index (bundles, Bundle, i), file))
      bundle = &g_array_index (bundles, Bundle, i);

  if (bundle == NULL)
    {
      g_array_append_vals (bundles, &(Bundle){ .files = g_ptr_array_new () }, 1);
      bundle = &g_array_index (bundles, Bundle, bundles->len - 1);
    }

  g_ptr_array_add (bundle->files, file);
  for (gsize i = 0; i < file->summaries.length; i++)
    if (weft_vector_index (&file->summaries, CaliRow, i).rank != WEFT_NONE)
      weft_id_map_insert (&bundle->ranks, weft_vector_index (&file->summaries, CaliRow, i).rank, 0);
}

static void
clear_bundle (gpointer data)
{
  g_ptr_array_unref (((Bundle *) data)->files);
  weft_id_map_clear (&((Bundle *) data)->ranks);
}

static void
add_parts (Maker *self, const Bundle *bundle)
{
  g_auto (WeftVector) ranks = { 0 };

  for (gsize i = 0; bundle->ranks.count > 0 && i <= bundle->ranks.mask; i++)
    if (bundle->ranks.slots[i].value != WEFT_ID_MAP_MISSING)
      *weft_vector_push (&ranks, guint32) = bundle->ranks.slots[i].key;
  if (ranks.length == 0)
    *weft_vector_push (&ranks, guint32) = WEFT_NONE;
  weft_sort (ranks.data, ranks.length, sizeof (guint32), compare_numbers);

  for (gsize i = 0; i < ranks.length; i++)
    {
      guint32 rank = weft_vector_index (&ranks, guint32, i);
      g_autofree char *label = cali_run_dup_process_name (bundle->files->pdata[0], rank);

      weft_id_map_insert (&self->parts, rank, weft_profile_add_part (self->profile, label, rank));
    }
}

/* Times first, and among them one that makes a flame graph and is true of a typical rank. */
static int
rate (const Candidate *candidate)
{
  const WeftMetric *metric = &candidate->metric;

  return 4 * (metric->scope == WEFT_METRIC_PLAIN)
         + 2 * (metric->nanoseconds == 0 && strstr (candidate->name, "duration") == NULL)
         + (metric->fold == WEFT_FOLD_LEAST || metric->fold == WEFT_FOLD_GREATEST);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return rate (a) - rate (b);
}

static void
find_candidates (Maker *self, CaliFile *file, GArray *candidates)
{
  g_auto (CaliLabels)
      labels = { .file = file, .cache.catalog = weft_profile_get_catalog (self->profile) };

  for (gsize i = 0; i < file->summaries.length; i++)
    {
      const CaliRow *row = &weft_vector_index (&file->summaries, CaliRow, i);
      const CaliShape *shape = cali_file_get_shape (file, row);

      for (guint32 k = 0; k < shape->n_kept && shape->kind != CALI_KIND_SAMPLE; k++)
        {
          WeftField value = cali_file_get_kept (file, row, k);
          Candidate candidate = { cali_file_get_attribute (file, value.attribute)->name, { 0 } };

          if (cali_labels_describe_metric (&labels, &value, &candidate.metric)
              && g_hash_table_add (self->metrics, (gpointer) candidate.name))
            g_array_append_val (candidates, candidate);
        }
    }
}

static guint32
add_own_metric (Maker *self, const char *name, double nanoseconds)
{
  return weft_profile_add_metric (
      self->profile, &(WeftMetric){ .name = weft_catalog_add_string (
                                        weft_profile_get_catalog (self->profile), name),
                                    .nanoseconds = nanoseconds });
}

static void
add_metrics (Maker *self, const Bundle *bundle)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  CaliFile *first = bundle->files->pdata[0];
  WeftField frequency = cali_file_get_global (first, "sample.frequency");
  double hertz = frequency.type == WEFT_FIELD_STRING ? g_ascii_strtod (frequency.text, NULL)
                                                     : weft_field_to_double (&frequency);

  for (guint i = 0; i < bundle->files->len; i++)
    find_candidates (self, bundle->files->pdata[i], candidates);
  g_array_sort (candidates, compare_candidates);

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);

      g_hash_table_insert (
          self->metrics, (gpointer) candidate->name,
          GUINT_TO_POINTER (weft_profile_add_metric (self->profile, &candidate->metric)));
    }

  if (first->has_samples || candidates->len == 0)
    self->count_metric = add_own_metric (self, first->has_samples ? "Samples" : "Records", 0);
  if (first->has_samples && hertz > 0)
    self->sampled_metric =
        add_own_metric (self, "Sampled time", WEFT_NANOSECONDS_PER_SECOND / hertz);
}

static gboolean
keep_in_path (const WeftDictionary *dictionary, WeftAttributeId id, gpointer user_data)
{
  CaliFile *file = user_data;
  const WeftAttribute *attribute = weft_dictionary_get_attribute (dictionary, id);
  CaliRole role = cali_file_get_meaning (file, id)->role;

  if (file->has_nesting)
    return (attribute->flags & WEFT_ATTRIBUTE_NESTED) || role == CALI_ROLE_CALL_STACK;

  return attribute->type == WEFT_FIELD_STRING && !g_str_has_prefix (attribute->name, "cali.")
         && !(attribute->flags & (WEFT_ATTRIBUTE_GLOBAL | WEFT_ATTRIBUTE_HIDDEN))
         && (role == CALI_ROLE_NONE || role == CALI_ROLE_LOOP || role == CALI_ROLE_MPI_CALL
             || role == CALI_ROLE_CALL_STACK);
}

static guint32
find_node (Maker *self, const CaliRow *row, const CaliFacts *facts)
{
  CaliFile *file = self->labels.file;
  WeftRecord contexts = cali_file_get_contexts (file, cali_file_get_shape (file, row));
  WeftContextId path = weft_projection_apply (&self->paths, &contexts);
  WeftNameId leaf = cali_labels_get_activity (&self->labels, facts);
  g_auto (WeftVector) missing = { 0 };
  guint32 node;

  for (; (node = weft_id_map_lookup (&self->nodes, path)) == WEFT_ID_MAP_MISSING;
       path = weft_dictionary_get_parent (file->cursor.dictionary, path))
    *weft_vector_push (&missing, WeftContextId) = path;

  while (missing.length > 0)
    {
      const WeftField *field;

      path = weft_vector_index (&missing, WeftContextId, --missing.length);
      field = weft_dictionary_get_innermost (file->cursor.dictionary, path);
      node = weft_profile_add_node (
          self->profile, node,
          cali_labels_get_name (
              &self->labels, field,
              cali_category_of (cali_file_get_attribute (file, field->attribute)->name)));
      weft_id_map_insert (&self->nodes, path, node);
    }

  if (leaf == 0 && cali_facts_have (facts, CALI_ROLE_FUNCTION)
      && !cali_facts_have (facts, CALI_ROLE_CALL_STACK))
    leaf = cali_labels_get_name (&self->labels, &facts->by_role[CALI_ROLE_FUNCTION],
                                 WEFT_CATEGORY_COMPUTATION);

  return leaf != 0 ? weft_profile_add_node (self->profile, node, leaf) : node;
}

static void
add_row (Maker *self, const CaliRow *row)
{
  CaliFile *file = self->labels.file;
  const CaliShape *shape = cali_file_get_shape (file, row);
  guint32 part = weft_id_map_lookup (&self->parts, row->rank);
  gboolean is_sample = shape->kind == CALI_KIND_SAMPLE;
  CaliFacts facts;
  guint32 node;

  cali_file_gather (file, row, &facts);
  if (cali_facts_are_only_in_series (&facts))
    return;
  node = find_node (self, row, &facts);

  if (self->count_metric != WEFT_NONE && (is_sample || !file->has_samples))
    weft_profile_add_value (self->profile, self->count_metric, part, node, 1);
  if (self->sampled_metric != WEFT_NONE && is_sample)
    weft_profile_add_value (self->profile, self->sampled_metric, part, node, 1);

  for (guint32 i = 0; i < shape->n_kept && !is_sample; i++)
    {
      WeftField value = cali_file_get_kept (file, row, i);
      gpointer metric;

      if (g_hash_table_lookup_extended (
              self->metrics, cali_file_get_attribute (file, value.attribute)->name, NULL, &metric))
        weft_profile_add_value (self->profile, GPOINTER_TO_UINT (metric), part, node,
                                weft_field_to_double (&value));
    }
}

typedef struct
{
  double slot;
  const CaliRow *row;
} Visit;

static int
compare_visits (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Visit *) a)->slot, ((const Visit *) b)->slot);
}

/* Rows go in by their slots, which puts siblings in the order of the program. */
static void
add_file (Maker *self, CaliFile *file)
{
  g_autofree Visit *visits = g_new (Visit, file->summaries.length);

  self->labels =
      (CaliLabels){ .file = file, .cache.catalog = weft_profile_get_catalog (self->profile) };
  self->paths = (WeftProjection){ .dictionary = file->cursor.dictionary,
                                  .keeps = keep_in_path,
                                  .user_data = file };
  weft_id_map_insert (&self->nodes, WEFT_NONE, WEFT_PROFILE_ROOT);

  for (gsize i = 0; i < file->summaries.length; i++)
    {
      CaliFacts facts;

      visits[i].row = &weft_vector_index (&file->summaries, CaliRow, i);
      cali_file_gather (file, visits[i].row, &facts);
      visits[i].slot = weft_field_to_double (&facts.by_role[CALI_ROLE_SLOT]);
    }
  weft_sort (visits, file->summaries.length, sizeof *visits, compare_visits);
  for (gsize i = 0; i < file->summaries.length; i++)
    add_row (self, visits[i].row);

  cali_labels_clear (&self->labels);
  weft_projection_clear (&self->paths);
  weft_id_map_clear (&self->nodes);
}

static void
add_profile (CaliRun *run, const Bundle *bundle)
{
  CaliFile *first = bundle->files->pdata[0];
  g_autofree char *name = cali_run_dup_process_name (first, WEFT_NONE);
  g_autofree char *title = bundle->files->len == 1 ? g_strdup (name)
                                                   : g_strdup_printf (_ ("%s and %u more"), name,
                                                                      bundle->files->len - 1);
  g_autoptr (WeftProfile) profile = weft_profile_new (run->catalog, title);
  g_autoptr (GHashTable) metrics = g_hash_table_new (g_str_hash, g_str_equal);
  Maker self = {
    .profile = profile,
    .metrics = metrics,
    .count_metric = WEFT_NONE,
    .sampled_metric = WEFT_NONE,
  };

  weft_profile_set_properties (profile, cali_run_get_globals (run, first, TRUE));
  add_parts (&self, bundle);
  add_metrics (&self, bundle);
  for (guint i = 0; i < bundle->files->len; i++)
    add_file (&self, bundle->files->pdata[i]);

  weft_builder_attach (run->builder, G_OBJECT (profile));
  weft_id_map_clear (&self.parts);
}

/* Files make one profile only if each has ranks that the others lack. Returns how many there are.
 */
guint
cali_run_add_profiles (CaliRun *self)
{
  g_autoptr (GArray) bundles = g_array_new (FALSE, FALSE, sizeof (Bundle));

  g_array_set_clear_func (bundles, clear_bundle);
  for (guint i = 0; i < self->files->len; i++)
    {
      CaliFile *file = self->files->pdata[i];

      copy_samples (file);
      if (file->summaries.length > 0)
        add_to_bundle (bundles, file);
    }

  for (guint i = 0; i < bundles->len; i++)
    add_profile (self, &g_array_index (bundles, Bundle, i));

  return bundles->len;
}
