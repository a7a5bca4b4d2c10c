#pragma once

#include "model/records/weft-dictionary.h"
#include "model/weft-profile.h"

G_BEGIN_DECLS

/* What an attribute tells the loader. A stream says nothing of this but through names. */
typedef enum
{
  CALI_ROLE_NONE,

  /* These place a record, and are not repeated among its properties. */
  CALI_ROLE_BEGIN,
  CALI_ROLE_END,
  CALI_ROLE_SET,
  CALI_ROLE_OFFSET,
  CALI_ROLE_DURATION,
  CALI_ROLE_HOST_CLOCK, /* a GPU vendor's clock, read on the host */
  CALI_ROLE_RANK,
  CALI_ROLE_THREAD,
  CALI_ROLE_TEAM_THREAD,
  CALI_ROLE_BOOKKEEPING,

  CALI_ROLE_ACTIVITY_BEGIN,
  CALI_ROLE_ACTIVITY_DURATION,
  CALI_ROLE_ACTIVITY_END,
  CALI_ROLE_ACTIVITY_KIND,
  CALI_ROLE_ASYNC_BEGIN,
  CALI_ROLE_ASYNC_DURATION,
  CALI_ROLE_ASYNC_END,
  CALI_ROLE_BLOCK,
  CALI_ROLE_CALL_STACK,
  CALI_ROLE_COLLECTIVE,
  CALI_ROLE_COMMUNICATOR_MEMBERS,
  CALI_ROLE_COUNT,
  CALI_ROLE_DESTINATION,
  CALI_ROLE_DEVICE,
  CALI_ROLE_FIRST_ITERATION,
  CALI_ROLE_FUNCTION,
  CALI_ROLE_HARDWARE_COUNTER,
  CALI_ROLE_ITERATION,
  CALI_ROLE_KERNEL,
  CALI_ROLE_LOOP,
  CALI_ROLE_MPI_CALL,
  CALI_ROLE_PART_OF_REPORT,
  CALI_ROLE_QUEUE,
  CALI_ROLE_ROOT,
  CALI_ROLE_SAMPLE,
  CALI_ROLE_SERIES_INDEX,
  CALI_ROLE_SERIES_TIME,
  CALI_ROLE_SIZE,
  CALI_ROLE_SLOT,
  CALI_ROLE_SOURCE,
  CALI_ROLE_SYNC,
  CALI_ROLE_TAG,
  CALI_N_ROLES,
} CaliRole;

/**
 * CaliMeaning:
 * @subject: for a begin, an end or a set, the name of the attribute that changes
 * @alias: (nullable)
 * @unit: (nullable)
 * @nanoseconds: in a value of 1, if it is known to be a length of time; else 0
 * @is_aggregate: it is the result of an operator, so its records are those of a profile
 */
typedef struct
{
  CaliRole role;
  const char *subject;
  const char *alias;
  const char *unit;
  double nanoseconds;
  gboolean is_aggregate;
} CaliMeaning;

CaliMeaning cali_meaning_of (const WeftDictionary *dictionary, WeftAttributeId attribute);
WeftCategory cali_category_of (const char *attribute);
void cali_classify_metric (const char *name, WeftMetric *metric);

static inline gboolean
cali_role_is_event (CaliRole role)
{
  return role >= CALI_ROLE_BEGIN && role <= CALI_ROLE_SET;
}

static inline gboolean
cali_role_places_record (CaliRole role)
{
  return role >= CALI_ROLE_OFFSET && role <= CALI_ROLE_BOOKKEEPING;
}

static inline gboolean
cali_role_is_measured (CaliRole role)
{
  return role == CALI_ROLE_NONE || role == CALI_ROLE_COUNT || role == CALI_ROLE_DURATION
         || role == CALI_ROLE_ACTIVITY_DURATION || role == CALI_ROLE_HARDWARE_COUNTER;
}

G_END_DECLS
