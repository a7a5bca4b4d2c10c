#include "config.h"

#include "loading/weft-registry.h"

#include <glib/gi18n-lib.h>

#include "util/weft-install.h"

typedef struct
{
  GPtrArray *loaders;
  GPtrArray *refusals;
} Registry;

static const WeftLoader *
find_in (const GPtrArray *loaders, const char *id)
{
  for (guint i = 0; i < loaders->len; i++)
    if (g_str_equal (((const WeftLoader *) loaders->pdata[i])->id, id))
      return loaders->pdata[i];

  return NULL;
}

static WeftLoader *
read_table (GModule *module, GError **error)
{
  const WeftLoader *(*get_loader) (void);
  const WeftLoader *table;
  WeftLoader copy = { 0 };

  if (!g_module_symbol (module, "weft_plugin_get_loader", (gpointer *) &get_loader)
      || (table = get_loader ()) == NULL)
    {
      weft_fail (error, WEFT_ERROR_INVALID, _ ("It is not a Weft loader"));
      return NULL;
    }
  if (table->abi_version != WEFT_LOADER_ABI_VERSION)
    {
      weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                 _ ("It was built for loader ABI %u, and this Weft has %u"), table->abi_version,
                 WEFT_LOADER_ABI_VERSION);
      return NULL;
    }

  memcpy (&copy, table, MIN (table->size, sizeof copy));
  if (copy.id == NULL || copy.title == NULL || copy.sniff == NULL || copy.load == NULL)
    {
      weft_fail (error, WEFT_ERROR_INVALID, _ ("Its table lacks an id, a title, sniff or load"));
      return NULL;
    }

  return g_memdup2 (&copy, sizeof copy);
}

static void
add_plugin (Registry *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  GModule *module = g_module_open_full (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL, &error);
  g_autofree WeftLoader *loader = module != NULL ? read_table (module, &error) : NULL;

  if (loader == NULL)
    g_ptr_array_add (self->refusals,
                     g_strdup_printf (_ ("The plugin %s was refused: %s"), path, error->message));
  else if (find_in (self->loaders, loader->id) == NULL)
    {
      g_module_make_resident (module);
      g_ptr_array_add (self->loaders, g_steal_pointer (&loader));
    }

  if (module != NULL)
    g_module_close (module);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void
add_folder (Registry *self, const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (name, ".so"))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));

  g_ptr_array_sort (paths, compare_paths);
  for (guint i = 0; i < paths->len; i++)
    add_plugin (self, paths->pdata[i]);
}

/* The first plugin with an id wins, so a user can replace one of ours. */
static gpointer
find_plugins (gpointer data)
{
  Registry *self = data;
  const char *search_path = g_getenv ("WEFT_LOADER_PATH");
  g_auto (GStrv) folders =
      g_strsplit (search_path != NULL ? search_path : "", G_SEARCHPATH_SEPARATOR_S, -1);
  g_autofree char *user = g_build_filename (g_get_user_data_dir (), "weft", "loaders", NULL);
  g_autofree char *installed = weft_install_dup_loader_folder ();

  self->loaders = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->refusals = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; folders[i] != NULL; i++)
    add_folder (self, folders[i]);
  add_folder (self, user);
  add_folder (self, installed);

  return self;
}

static const Registry *
get_registry (void)
{
  static GOnce once = G_ONCE_INIT;
  static Registry registry;

  return g_once (&once, find_plugins, &registry);
}

/**
 * weft_registry_get_loaders:
 *
 * Returns: (transfer none) (array zero-terminated=1)
 */
const WeftLoader *const *
weft_registry_get_loaders (void)
{
  return (const WeftLoader *const *) get_registry ()->loaders->pdata;
}

/**
 * weft_registry_get_refusals:
 *
 * Returns: (transfer none) (array zero-terminated=1): a message for each plugin that cannot be used
 */
const char *const *
weft_registry_get_refusals (void)
{
  return (const char *const *) get_registry ()->refusals->pdata;
}

/**
 * weft_registry_find:
 *
 * Returns: (transfer none) (nullable)
 */
const WeftLoader *
weft_registry_find (const char *id)
{
  return find_in (get_registry ()->loaders, id);
}

/**
 * weft_registry_sniff:
 * @confidence: (out)
 *
 * Returns: (transfer none) (nullable): the loader that is surest of these first bytes
 */
const WeftLoader *
weft_registry_sniff (const char *head, gsize length, const char *name, WeftConfidence *confidence)
{
  g_autofree char *terminated = g_malloc0 (MIN (length, WEFT_SOURCE_HEAD_SIZE) + 1);
  const WeftLoader *best = NULL;

  length = MIN (length, WEFT_SOURCE_HEAD_SIZE);
  memcpy (terminated, head, length);
  *confidence = WEFT_CONFIDENCE_NONE;

  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    {
      WeftConfidence own = (*loader)->sniff (terminated, length, name);

      if (own > *confidence)
        {
          *confidence = own;
          best = *loader;
        }
    }

  return best;
}

/**
 * weft_registry_find_exporter:
 *
 * Returns: (transfer none) (nullable)
 */
const WeftExporter *
weft_registry_find_exporter (const char *id)
{
  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    for (const WeftExporter *exporter = (*loader)->exporters;
         exporter != NULL && exporter->id != NULL; exporter++)
      if (g_str_equal (exporter->id, id))
        return exporter;

  return NULL;
}
