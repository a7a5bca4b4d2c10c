#include "config.h"

#include "loading/weft-origin.h"

struct _WeftOrigin
{
  GObject parent_instance;

  const WeftLoader *loader;
  GPtrArray *files;
  GHashTable *options;
};

G_DEFINE_FINAL_TYPE (WeftOrigin, weft_origin, G_TYPE_OBJECT)

static void
weft_origin_finalize (GObject *object)
{
  WeftOrigin *self = WEFT_ORIGIN (object);

  g_ptr_array_unref (self->files);
  g_hash_table_unref (self->options);

  G_OBJECT_CLASS (weft_origin_parent_class)->finalize (object);
}

static void
weft_origin_class_init (WeftOriginClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_origin_finalize;
}

static void
weft_origin_init (WeftOrigin *self)
{
}

/**
 * weft_origin_new:
 * @files: (element-type GFile)
 * @options: (element-type utf8 utf8)
 *
 * Returns: (transfer full)
 */
WeftOrigin *
weft_origin_new (const WeftLoader *loader, GPtrArray *files, GHashTable *options)
{
  WeftOrigin *self = g_object_new (WEFT_TYPE_ORIGIN, NULL);

  self->loader = loader;
  self->files = g_ptr_array_ref (files);
  self->options = g_hash_table_ref (options);

  return self;
}

/**
 * weft_origin_get_files:
 *
 * Returns: (transfer none) (element-type GFile)
 */
const GPtrArray *
weft_origin_get_files (WeftOrigin *self)
{
  return self->files;
}

/**
 * weft_trace_get_origin:
 *
 * Returns: (transfer none) (nullable)
 */
WeftOrigin *
weft_trace_get_origin (WeftTrace *trace)
{
  return weft_trace_get_attachment (trace, WEFT_TYPE_ORIGIN, 0);
}

/* Moves @cursor over the records. Damage was reported with the trace, and is not again. */
gboolean
weft_origin_read (WeftOrigin *self, WeftCursor *cursor, GCancellable *cancellable, GError **error)
{
  g_autoptr (WeftBuilder) reports = weft_builder_new ("");
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_object_unref);
  WeftProgress progress = { 0 };

  for (guint i = 0; i < self->files->len; i++)
    g_ptr_array_add (sources, weft_source_new (self->files->pdata[i], &progress, cancellable));

  return self->loader->read_records (
      &(WeftLoadRequest){
          .sources = (WeftSource *const *) sources->pdata,
          .n_sources = sources->len,
          .options = self->options,
          .builder = reports,
          .progress = &progress,
          .cancellable = cancellable,
      },
      reports, cursor, error);
}
