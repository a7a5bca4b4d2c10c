/* The definitions that go straight into the catalog: regions become names, and metrics counters. */

#include "config.h"

#include <math.h>

#include "loaders/otf2/otf2-archive.h"

typedef struct
{
  const char *name;
  WeftCategory category; /* none, if it says nothing about that */
} Meaning;

static const Meaning paradigms[] = {
  [OTF2_PARADIGM_USER] = { "user", WEFT_CATEGORY_NONE },
  [OTF2_PARADIGM_COMPILER] = { "compiler", WEFT_CATEGORY_NONE },
  [OTF2_PARADIGM_OPENMP] = { "OpenMP", WEFT_CATEGORY_OPENMP },
  [OTF2_PARADIGM_MPI] = { "MPI", WEFT_CATEGORY_MPI },
  [OTF2_PARADIGM_CUDA] = { "CUDA", WEFT_CATEGORY_DEVICE },
  [OTF2_PARADIGM_MEASUREMENT_SYSTEM] = { "measurement system", WEFT_CATEGORY_NONE },
  [OTF2_PARADIGM_PTHREAD] = { "POSIX threads", WEFT_CATEGORY_THREADS },
  [OTF2_PARADIGM_HMPP] = { "HMPP", WEFT_CATEGORY_DEVICE },
  [OTF2_PARADIGM_OMPSS] = { "OmpSs", WEFT_CATEGORY_OPENMP },
  [OTF2_PARADIGM_HARDWARE] = { "hardware", WEFT_CATEGORY_OTHER },
  [OTF2_PARADIGM_GASPI] = { "GASPI", WEFT_CATEGORY_TRANSFER },
  [OTF2_PARADIGM_UPC] = { "UPC", WEFT_CATEGORY_TRANSFER },
  [OTF2_PARADIGM_SHMEM] = { "SHMEM", WEFT_CATEGORY_TRANSFER },
  [OTF2_PARADIGM_WINTHREAD] = { "Windows threads", WEFT_CATEGORY_THREADS },
  [OTF2_PARADIGM_QTTHREAD] = { "Qt threads", WEFT_CATEGORY_THREADS },
  [OTF2_PARADIGM_ACETHREAD] = { "ACE threads", WEFT_CATEGORY_THREADS },
  [OTF2_PARADIGM_TBBTHREAD] = { "TBB threads", WEFT_CATEGORY_THREADS },
  [OTF2_PARADIGM_OPENACC] = { "OpenACC", WEFT_CATEGORY_DEVICE },
  [OTF2_PARADIGM_OPENCL] = { "OpenCL", WEFT_CATEGORY_DEVICE },
  [OTF2_PARADIGM_MTAPI] = { "MTAPI", WEFT_CATEGORY_THREADS },
  [OTF2_PARADIGM_SAMPLING] = { "sampling", WEFT_CATEGORY_NONE },
  [OTF2_PARADIGM_HIP] = { "HIP", WEFT_CATEGORY_DEVICE },
  [OTF2_PARADIGM_KOKKOS] = { "Kokkos", WEFT_CATEGORY_LIBRARY },
};

/* The bodies of OpenMP constructs are the program's own work. What surrounds the body of a
 * critical or an ordered section is the wait to get in. */
static const Meaning roles[] = {
  [OTF2_REGION_ROLE_FUNCTION] = { "function", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_WRAPPER] = { "wrapper", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_LOOP] = { "loop", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_CODE] = { "code", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_PARALLEL] = { "parallel", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_SECTIONS] = { "sections", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_SECTION] = { "section", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_WORKSHARE] = { "workshare", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_SINGLE] = { "single", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_SINGLE_SBLOCK] = { "single block", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_MASTER] = { "master", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_CRITICAL] = { "critical", WEFT_CATEGORY_WAITING },
  [OTF2_REGION_ROLE_CRITICAL_SBLOCK] = { "critical block", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_ATOMIC] = { "atomic", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_BARRIER] = { "barrier", WEFT_CATEGORY_WAITING },
  [OTF2_REGION_ROLE_IMPLICIT_BARRIER] = { "implicit barrier", WEFT_CATEGORY_WAITING },
  [OTF2_REGION_ROLE_FLUSH] = { "flush", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_ORDERED] = { "ordered", WEFT_CATEGORY_WAITING },
  [OTF2_REGION_ROLE_ORDERED_SBLOCK] = { "ordered block", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_TASK] = { "task", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_TASK_CREATE] = { "task creation", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_TASK_WAIT] = { "task wait", WEFT_CATEGORY_WAITING },
  [OTF2_REGION_ROLE_COLL_ONE2ALL] = { "one to all", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_COLL_ALL2ONE] = { "all to one", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_COLL_ALL2ALL] = { "all to all", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_COLL_OTHER] = { "collective", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_FILE_IO] = { "file I/O", WEFT_CATEGORY_IO },
  [OTF2_REGION_ROLE_POINT2POINT] = { "point to point", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_RMA] = { "remote memory access", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_DATA_TRANSFER] = { "data transfer", WEFT_CATEGORY_TRANSFER },
  [OTF2_REGION_ROLE_ARTIFICIAL] = { "artificial", WEFT_CATEGORY_NONE },
  [OTF2_REGION_ROLE_THREAD_CREATE] = { "thread creation", WEFT_CATEGORY_THREADS },
  [OTF2_REGION_ROLE_THREAD_WAIT] = { "thread wait", WEFT_CATEGORY_WAITING },
  [OTF2_REGION_ROLE_TASK_UNTIED] = { "untied task", WEFT_CATEGORY_COMPUTATION },
  [OTF2_REGION_ROLE_ALLOCATE] = { "allocation", WEFT_CATEGORY_MEMORY },
  [OTF2_REGION_ROLE_DEALLOCATE] = { "deallocation", WEFT_CATEGORY_MEMORY },
  [OTF2_REGION_ROLE_REALLOCATE] = { "reallocation", WEFT_CATEGORY_MEMORY },
  [OTF2_REGION_ROLE_FILE_IO_METADATA] = { "file metadata", WEFT_CATEGORY_IO },
};

/* Regions for which OTF2 has no role that tells them from the rest. */
static const struct
{
  const char *region;
  Meaning role;
} well_known[] = {
  { "omp_set_lock", { "lock wait", WEFT_CATEGORY_WAITING } },
  { "omp_set_nest_lock", { "lock wait", WEFT_CATEGORY_WAITING } },
  { "pthread_mutex_lock", { "lock wait", WEFT_CATEGORY_WAITING } },
  { "pthread_cond_wait", { "condition wait", WEFT_CATEGORY_WAITING } },
  { "pthread_cond_timedwait", { "condition wait", WEFT_CATEGORY_WAITING } },
  { "pthread_barrier_wait", { "barrier", WEFT_CATEGORY_WAITING } },
  { "pthread_join", { "thread wait", WEFT_CATEGORY_WAITING } },
  { "MEASUREMENT OFF", { "artificial", WEFT_CATEGORY_MEASUREMENT } },
  { "TRACE BUFFER FLUSH", { "artificial", WEFT_CATEGORY_MEASUREMENT } },
  { "EZTrace finalize", { "artificial", WEFT_CATEGORY_MEASUREMENT } },
};

static Meaning
get_paradigm (OTF2_Paradigm paradigm)
{
  return paradigm < G_N_ELEMENTS (paradigms) ? paradigms[paradigm] : (Meaning){ 0 };
}

static Meaning
get_role (OTF2_RegionRole role, const char *region)
{
  for (gsize i = 0; i < G_N_ELEMENTS (well_known); i++)
    if (g_str_equal (region, well_known[i].region))
      return well_known[i].role;

  return role < G_N_ELEMENTS (roles) ? roles[role] : (Meaning){ 0 };
}

const char *
otf2_paradigm_get_name (OTF2_Paradigm paradigm)
{
  return get_paradigm (paradigm).name;
}

const char *
otf2_role_get_name (OTF2_RegionRole role)
{
  return get_role (role, "").name;
}

static WeftCategory
categorize (const char *region, Meaning role, Meaning paradigm, gboolean is_wrapper)
{
  WeftCategory guess = weft_category_guess (region);

  /* An MPI barrier is MPI like any other call, but MPI's file access is I/O. */
  if (paradigm.category == WEFT_CATEGORY_MPI && role.category != WEFT_CATEGORY_IO)
    return WEFT_CATEGORY_MPI;
  if (role.category != WEFT_CATEGORY_NONE)
    return role.category;

  /* A wrapper is a call of the device's interface, on the host, and not a kernel. */
  if (paradigm.category == WEFT_CATEGORY_DEVICE && is_wrapper)
    return guess != WEFT_CATEGORY_COMPUTATION ? guess : WEFT_CATEGORY_RUNTIME;

  return paradigm.category != WEFT_CATEGORY_NONE ? weft_category_refine (paradigm.category, region)
                                                 : guess;
}

static OTF2_CallbackCode
on_region (void *data,
           OTF2_RegionRef id,
           OTF2_StringRef name,
           OTF2_StringRef canonical_name,
           OTF2_StringRef description,
           OTF2_RegionRole role_id,
           OTF2_Paradigm paradigm_id,
           OTF2_RegionFlag flags,
           OTF2_StringRef file,
           uint32_t first_line,
           uint32_t last_line)
{
  Otf2Archive *self = data;
  Otf2Region *region = otf2_archive_define (self, KIND_REGION, id, name);
  WeftStringId canonical = otf2_archive_get_name (self, KIND_STRING, canonical_name);
  const char *text = otf2_archive_get_text (self, KIND_STRING, name);
  Meaning role = get_role (role_id, text);
  Meaning paradigm = get_paradigm (paradigm_id);
  Otf2Definition *base = &region->base;

  if (base->name == 0)
    base->name = canonical;
  if (canonical != base->name)
    otf2_definition_add (base, self, "canonical name", WEFT_VALUE_STRING, canonical);
  if (description != name)
    otf2_definition_add (base, self, "description", WEFT_VALUE_STRING,
                         otf2_archive_get_name (self, KIND_STRING, description));
  otf2_definition_add_text (base, self, "role", role.name);
  otf2_definition_add_text (base, self, "paradigm", paradigm.name);
  if (last_line > first_line)
    otf2_definition_add (base, self, "last line", WEFT_VALUE_UNSIGNED, last_line);

  /* The id is left out, so that the copy of a region that each EZTrace rank defines is one name. */
  region->name = weft_catalog_add_name (
      self->catalog,
      &(WeftName){
          .text = base->name,
          .category = categorize (text, role, paradigm, role_id == OTF2_REGION_ROLE_WRAPPER),
          .source_file = otf2_archive_get_name (self, KIND_STRING, file),
          .source_line = first_line,
          .properties = otf2_definition_get_properties (base, self),
      });
  weft_vector_clear (&base->properties);

  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_metric_member (void *data,
                  OTF2_MetricMemberRef id,
                  OTF2_StringRef name,
                  OTF2_StringRef description,
                  OTF2_MetricType source,
                  OTF2_MetricMode mode,
                  OTF2_Type type,
                  OTF2_Base base,
                  int64_t exponent,
                  OTF2_StringRef unit)
{
  static const char *const values[] = { "accumulated", "absolute", "relative" };
  static const char *const timings[] = { "since the start", "at the sample",
                                         "since the last sample", "until the next sample" };
  Otf2Archive *self = data;
  Otf2MetricMember *member = otf2_archive_define (self, KIND_METRIC_MEMBER, id, name);
  guint value = mode & OTF2_METRIC_VALUE_MASK;
  guint timing = mode >> 4;

  otf2_definition_add (&member->base, self, "description", WEFT_VALUE_STRING,
                       otf2_archive_get_name (self, KIND_STRING, description));
  otf2_definition_add_text (&member->base, self, "value", otf2_name_in (values, value));
  otf2_definition_add_text (&member->base, self, "timing", otf2_name_in (timings, timing));

  member->scale = pow (base == OTF2_BASE_BINARY ? 2 : 10, (double) exponent);
  member->counter = weft_catalog_add_counter (
      self->catalog, &(WeftCounter){
                         .name = member->base.name,
                         .unit = otf2_archive_get_name (self, KIND_STRING, unit),
                         .mode = mode == OTF2_METRIC_ACCUMULATED_START ? WEFT_COUNTER_ACCUMULATED
                                 : (mode & OTF2_METRIC_TIMING_MASK) == OTF2_METRIC_TIMING_LAST
                                     ? WEFT_COUNTER_TRAILING
                                     : WEFT_COUNTER_ABSOLUTE,
                         .properties = otf2_definition_get_properties (&member->base, self),
                     });

  return OTF2_CALLBACK_SUCCESS;
}

void
otf2_regions_set_callbacks (OTF2_GlobalDefReaderCallbacks *callbacks)
{
  OTF2_GlobalDefReaderCallbacks_SetRegionCallback (callbacks, on_region);
  OTF2_GlobalDefReaderCallbacks_SetMetricMemberCallback (callbacks, on_metric_member);
}
