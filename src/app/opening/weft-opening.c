#include "config.h"

#include "app/opening/weft-opening.h"

#include "app/base/weft-job.h"
#include "index/weft-open.h"
#include "loading/weft-option.h"

/* Shared with the thread, which may outlive the opening. */
typedef struct
{
  GPtrArray *files;
  GHashTable *options;
  GPtrArray *offers;
  WeftProgress progress;
  GAsyncQueue *snapshots;
  WeftTrace *trace;
  char *notice;
  GError *error;
} Load;

struct _WeftOpening
{
  GObject parent_instance;

  WeftJobSlot slot;
  Load *load;
  guint poll_id;
};

enum
{
  TRACE,
  FAILED,
  N_SIGNALS
};

#define POLL_INTERVAL_MS 30

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (WeftOpening, weft_opening, G_TYPE_OBJECT)

static void
load_finalize (gpointer data)
{
  Load *load = data;

  g_ptr_array_unref (load->files);
  g_clear_pointer (&load->options, g_hash_table_unref);
  g_ptr_array_unref (load->offers);
  g_async_queue_unref (load->snapshots);
  g_clear_object (&load->trace);
  g_free (load->notice);
  g_clear_error (&load->error);
}

static void
load_unref (gpointer load)
{
  g_atomic_rc_box_release_full (load, load_finalize);
}

static void
queue_snapshot (WeftTrace *snapshot, gpointer data)
{
  g_async_queue_push (((Load *) data)->snapshots, g_object_ref (snapshot));
}

static void
run_load (gpointer data, GCancellable *cancellable)
{
  Load *load = data;
  WeftLoadOptions options = { .options = load->options,
                              .offers = load->offers,
                              .progress = &load->progress,
                              .snapshot_func = queue_snapshot,
                              .snapshot_data = load };
  WeftOpenPolicy policy = WEFT_OPEN_POLICY_INIT;

  policy.isolates = TRUE;
  load->trace = weft_open ((GFile *const *) load->files->pdata, load->files->len, &options, &policy,
                           &load->notice, cancellable, &load->error);
}

static void
finish_load (gpointer owner, gpointer data)
{
  WeftOpening *self = owner;
  const Load *load = data;

  g_clear_handle_id (&self->poll_id, g_source_remove);
  if (load->trace != NULL)
    g_signal_emit (self, signals[TRACE], 0, load->trace);
  else
    g_signal_emit (self, signals[FAILED], 0, load->error);
}

/* Only the newest snapshot is worth showing. */
static gboolean
poll_snapshots (gpointer data)
{
  WeftOpening *self = data;
  g_autoptr (WeftTrace) newest = NULL;

  while (g_async_queue_length (self->load->snapshots) > 0)
    {
      g_clear_object (&newest);
      newest = g_async_queue_pop (self->load->snapshots);
    }
  if (newest != NULL)
    g_signal_emit (self, signals[TRACE], 0, newest);

  return G_SOURCE_CONTINUE;
}

static void
weft_opening_dispose (GObject *object)
{
  WeftOpening *self = WEFT_OPENING (object);

  weft_job_slot_clear (&self->slot);
  g_clear_handle_id (&self->poll_id, g_source_remove);
  g_clear_pointer (&self->load, load_unref);

  G_OBJECT_CLASS (weft_opening_parent_class)->dispose (object);
}

static void
weft_opening_class_init (WeftOpeningClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = weft_opening_dispose;

  signals[TRACE] = g_signal_new ("trace", WEFT_TYPE_OPENING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, WEFT_TYPE_TRACE);
  signals[FAILED] = g_signal_new ("failed", WEFT_TYPE_OPENING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
weft_opening_init (WeftOpening *self)
{
}

/**
 * weft_opening_new:
 * @files: (element-type GFile): at least one
 * @options: (nullable) (element-type utf8 utf8): for the loader
 *
 * Returns: (transfer full): a load that has begun
 */
WeftOpening *
weft_opening_new (GPtrArray *files, GHashTable *options)
{
  static const WeftJobType type = { run_load, finish_load, load_unref };
  WeftOpening *self = g_object_new (WEFT_TYPE_OPENING, NULL);

  self->load = g_atomic_rc_box_new0 (Load);
  self->load->files = g_ptr_array_ref (files);
  self->load->options = options != NULL ? g_hash_table_ref (options) : NULL;
  self->load->offers = weft_option_array_new ();
  self->load->snapshots = g_async_queue_new_full (g_object_unref);
  /* Behind the end of the load, which makes its snapshots needless. */
  self->poll_id =
      g_timeout_add_full (G_PRIORITY_HIGH_IDLE, POLL_INTERVAL_MS, poll_snapshots, self, NULL);
  weft_job_slot_start (&self->slot, &type, self, g_atomic_rc_box_acquire (self->load));

  return self;
}

double
weft_opening_get_fraction (WeftOpening *self)
{
  return weft_progress_get_fraction (&self->load->progress);
}

/**
 * weft_opening_get_offers:
 * @self: a load that has ended
 *
 * Returns: (transfer none) (element-type WeftOption): the options that the loader takes
 */
GPtrArray *
weft_opening_get_offers (WeftOpening *self)
{
  return self->load->offers;
}

/**
 * weft_opening_get_notice:
 * @self: a load that has ended
 *
 * Returns: (transfer none) (nullable): why an index beside the trace was passed over
 */
const char *
weft_opening_get_notice (WeftOpening *self)
{
  return self->load->notice;
}

/**
 * weft_opening_get_files:
 *
 * Returns: (transfer none) (element-type GFile)
 */
GPtrArray *
weft_opening_get_files (WeftOpening *self)
{
  return self->load->files;
}

/**
 * weft_opening_get_options:
 *
 * Returns: (transfer none) (nullable) (element-type utf8 utf8)
 */
GHashTable *
weft_opening_get_options (WeftOpening *self)
{
  return self->load->options;
}
