#include "config.h"

#include "loaders/caliper/cali-meaning.h"

/* A name that ends in a star is a prefix. The first entry that fits counts. */
typedef struct
{
  const char *name;
  int value;
} Entry;

static const Entry roles[] = {
  { "event.begin#*", CALI_ROLE_BEGIN },
  { "event.end#*", CALI_ROLE_END },
  { "event.set#*", CALI_ROLE_SET },
  { "time.offset.ns", CALI_ROLE_OFFSET },
  { "time.offset", CALI_ROLE_OFFSET },
  { "time.duration.ns", CALI_ROLE_DURATION },
  { "time.duration", CALI_ROLE_DURATION },
  { "cupti.timestamp", CALI_ROLE_HOST_CLOCK },
  { "rocm.host.timestamp", CALI_ROLE_HOST_CLOCK },
  { "mpi.rank", CALI_ROLE_RANK },
  { "pthread.id", CALI_ROLE_THREAD },
  { "omp.thread.id", CALI_ROLE_TEAM_THREAD },
  { "cali.event.*", CALI_ROLE_BOOKKEEPING },
  { "cali.snapshot.event.*", CALI_ROLE_BOOKKEEPING },
  { "mpi.coll.count", CALI_ROLE_BOOKKEEPING },
  { "mpi.recv.count", CALI_ROLE_BOOKKEEPING },
  { "mpi.send.count", CALI_ROLE_BOOKKEEPING },
  { "region.count", CALI_ROLE_BOOKKEEPING },

  { "cupti.activity.start", CALI_ROLE_ACTIVITY_BEGIN },
  { "rocm.starttime", CALI_ROLE_ACTIVITY_BEGIN },
  { "cupti.activity.duration", CALI_ROLE_ACTIVITY_DURATION },
  { "rocm.activity.duration", CALI_ROLE_ACTIVITY_DURATION },
  { "cupti.activity.end", CALI_ROLE_ACTIVITY_END },
  { "rocm.endtime", CALI_ROLE_ACTIVITY_END },
  { "cupti.activity.kind", CALI_ROLE_ACTIVITY_KIND },
  { "rocm.activity", CALI_ROLE_ACTIVITY_KIND },
  { "cupti.kernel.name", CALI_ROLE_KERNEL },
  { "rocm.kernel.name", CALI_ROLE_KERNEL },
  { "cupti.device.uuid", CALI_ROLE_DEVICE },
  { "cupti.deviceID", CALI_ROLE_DEVICE },
  { "rocm.activity.device", CALI_ROLE_DEVICE },
  { "rocm.agent", CALI_ROLE_DEVICE },
  { "cupti.streamID", CALI_ROLE_QUEUE },
  { "rocm.activity.queue", CALI_ROLE_QUEUE },

  { "async.begin", CALI_ROLE_ASYNC_BEGIN },
  { "async.end", CALI_ROLE_ASYNC_END },
  { "event.duration.ns", CALI_ROLE_ASYNC_DURATION },

  { "mpi.function", CALI_ROLE_MPI_CALL },
  { "mpi.coll.type", CALI_ROLE_COLLECTIVE },
  { "mpi.coll.root", CALI_ROLE_ROOT },
  { "mpi.comm.list", CALI_ROLE_COMMUNICATOR_MEMBERS },
  { "mpi.msg.dst", CALI_ROLE_DESTINATION },
  { "mpi.msg.src", CALI_ROLE_SOURCE },
  { "mpi.msg.size", CALI_ROLE_SIZE },
  { "mpi.msg.tag", CALI_ROLE_TAG },
  { "ts.sync", CALI_ROLE_SYNC },

  { "cali.sampler.pc", CALI_ROLE_SAMPLE },
  { "source.function#cali.sampler.pc", CALI_ROLE_FUNCTION },
  { "source.function#callpath.address", CALI_ROLE_CALL_STACK },
  { "papi.*", CALI_ROLE_HARDWARE_COUNTER },

  { "count", CALI_ROLE_COUNT },
  { "aggregate.count", CALI_ROLE_COUNT },
  { "spot.channel", CALI_ROLE_PART_OF_REPORT },
  { "loop", CALI_ROLE_LOOP },
  { "block", CALI_ROLE_BLOCK },
  { "loop.start_iteration", CALI_ROLE_FIRST_ITERATION },
  { "timeseries.snapshot", CALI_ROLE_SERIES_INDEX },
  { "timeseries.starttime", CALI_ROLE_SERIES_TIME },
  { NULL, CALI_ROLE_NONE },
};

static const Entry categories[] = {
  { "mpi.*", WEFT_CATEGORY_MPI },
  { "omp.*", WEFT_CATEGORY_OPENMP },
  { "pthread.*", WEFT_CATEGORY_THREADS },
  { "io.*", WEFT_CATEGORY_IO },
  { "cupti.kernel.name", WEFT_CATEGORY_DEVICE },
  { "rocm.kernel.name", WEFT_CATEGORY_DEVICE },
  { "cupti.*", WEFT_CATEGORY_RUNTIME },
  { "rocm.*", WEFT_CATEGORY_RUNTIME },
  { NULL, WEFT_CATEGORY_COMPUTATION },
};

static const Entry time_units[] = {
  { "nsec", 1 }, { "usec", 1000 }, { "msec", 1000000 }, { "sec", 1000000000 }, { NULL, 0 },
};

/* The results of operators, by how they fold. */
#define NO_RESULT (-1)

static const Entry results[] = {
  { "sum#*", WEFT_FOLD_SUM },
  { "inclusive#*", WEFT_FOLD_SUM },
  { "scale#*", WEFT_FOLD_SUM },
  { "iscale#*", WEFT_FOLD_SUM },
  { "percent_total#*", WEFT_FOLD_SUM },
  { "ipercent_total#*", WEFT_FOLD_SUM },
  { "scount", WEFT_FOLD_SUM },
  { "min#*", WEFT_FOLD_LEAST },
  { "imin#*", WEFT_FOLD_LEAST },
  { "max#*", WEFT_FOLD_GREATEST },
  { "imax#*", WEFT_FOLD_GREATEST },
  { "avg#*", WEFT_FOLD_MEAN },
  { "any#*", WEFT_FOLD_MEAN },
  { "ratio#*", WEFT_FOLD_MEAN },
  { "iratio#*", WEFT_FOLD_MEAN },
  { "variance#*", WEFT_FOLD_MEAN },
  { NULL, NO_RESULT },
};

static int
look_up (const Entry *entry, const char *name)
{
  for (; entry->name != NULL; entry++)
    {
      gsize length = strcspn (entry->name, "*");

      if (strncmp (entry->name, name, length) == 0 && (entry->name[length] == '*' || !name[length]))
        break;
    }

  return entry->value;
}

/* Facts are known by name here, since a file may define one of the built-in ones anew. */
static const WeftField *
find_fact (const WeftDictionary *dictionary, WeftAttributeId attribute, const char *name)
{
  WeftContextId id = weft_dictionary_get_attribute (dictionary, attribute)->definition;

  while (id != WEFT_NONE)
    {
      const WeftField *fact = weft_dictionary_get_innermost (dictionary, id);

      if (strcmp (weft_dictionary_get_attribute (dictionary, fact->attribute)->name, name) == 0)
        return fact;
      id = weft_dictionary_get_parent (dictionary, id);
    }

  return NULL;
}

static const char *
find_text (const WeftDictionary *dictionary, WeftAttributeId attribute, const char *name)
{
  const WeftField *fact = find_fact (dictionary, attribute, name);

  return fact != NULL && fact->type == WEFT_FIELD_STRING && *fact->text != '\0' ? fact->text : NULL;
}

/* After these, a value is no longer in the unit that its name ends with. */
static gboolean
is_rescaled (const char *name)
{
  return strstr (name, "scale#") != NULL || strstr (name, "ratio#") != NULL
         || strstr (name, "percent_total#") != NULL || strstr (name, "variance#") != NULL;
}

static double
find_nanoseconds (const CaliMeaning *meaning, const char *name)
{
  /* A wall clock is labelled in seconds, whatever it holds. */
  if (g_str_has_suffix (name, "time.timestamp"))
    return 0;
  if (meaning->unit != NULL)
    return look_up (time_units, meaning->unit);
  if (g_str_has_suffix (name, ".ns") || meaning->role == CALI_ROLE_ACTIVITY_DURATION)
    return !is_rescaled (name);

  return meaning->role == CALI_ROLE_OFFSET || meaning->role == CALI_ROLE_DURATION ? 1000 : 0;
}

CaliMeaning
cali_meaning_of (const WeftDictionary *dictionary, WeftAttributeId attribute)
{
  const char *name = weft_dictionary_get_attribute (dictionary, attribute)->name;
  CaliMeaning meaning = {
    .role = look_up (roles, name),
    .alias = find_text (dictionary, attribute, "attribute.alias"),
    .unit = find_text (dictionary, attribute, "attribute.unit"),
  };

  if (meaning.unit == NULL)
    meaning.unit = find_text (dictionary, attribute, "time.unit");

  if (cali_role_is_event (meaning.role))
    meaning.subject = strchr (name, '#') + 1;
  else if (g_str_has_suffix (name, "aggregate.slot"))
    meaning.role = CALI_ROLE_SLOT;
  else if (find_fact (dictionary, attribute, "class.iteration") != NULL)
    meaning.role = CALI_ROLE_ITERATION;

  meaning.nanoseconds = find_nanoseconds (&meaning, name);
  meaning.is_aggregate = look_up (results, name) != NO_RESULT || meaning.role == CALI_ROLE_COUNT
                         || meaning.role == CALI_ROLE_SERIES_INDEX;

  return meaning;
}

/* The category of the regions that are values of @attribute. */
WeftCategory
cali_category_of (const char *attribute)
{
  return look_up (categories, attribute);
}

/**
 * cali_classify_metric:
 * @name: has a prefix for each step of aggregation, the last step first
 * @metric: gets its scope and its fold
 */
void
cali_classify_metric (const char *name, WeftMetric *metric)
{
  int fold = look_up (results, name);
  gboolean is_statistic = fold != WEFT_FOLD_SUM && fold != NO_RESULT;
  const char *total = is_statistic ? strchr (name, '#') + 1 : name;
  CaliRole role = look_up (roles, total);
  gboolean is_total = look_up (results, total) == WEFT_FOLD_SUM || role == CALI_ROLE_COUNT
                      || (!is_statistic && strstr (name, ".duration") != NULL);
  gboolean is_inclusive = strstr (name, "inclusive") != NULL || strstr (name, "iscale#") != NULL
                          || strstr (name, "ipercent_total#") != NULL;

  metric->fold = fold != NO_RESULT ? (WeftFold) fold : is_total ? WEFT_FOLD_SUM : WEFT_FOLD_MEAN;

  /* The mean of each rank's own time adds up over a subtree. The least or the greatest does not. */
  if (!is_total || strstr (name, "ratio#") != NULL || strstr (name, "variance#") != NULL)
    metric->scope = WEFT_METRIC_PLAIN;
  else if (is_inclusive)
    metric->scope = WEFT_METRIC_INCLUSIVE;
  else
    metric->scope = !is_statistic || g_str_has_prefix (name, "avg#") ? WEFT_METRIC_EXCLUSIVE
                                                                     : WEFT_METRIC_PLAIN;
}
