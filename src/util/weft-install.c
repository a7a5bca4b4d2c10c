#include "config.h"

#include "util/weft-install.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

/**
 * weft_install_dup_library_folder:
 *
 * Returns: (transfer full)
 */
char *
weft_install_dup_library_folder (void)
{
  Dl_info library = { .dli_fname = "." };

  dladdr ((void *) weft_install_dup_library_folder, &library);

  return g_path_get_dirname (library.dli_fname);
}

/**
 * weft_install_dup_loader_folder:
 *
 * Returns: (transfer full): the folder of the bundled plugins, in a build tree too
 */
char *
weft_install_dup_loader_folder (void)
{
  g_autofree char *folder = weft_install_dup_library_folder ();

  return g_build_filename (folder, "loaders", NULL);
}

static char *
dup_data_path (const char *relative)
{
  g_autofree char *folder = weft_install_dup_library_folder ();

  return g_build_filename (folder, DATADIR_FROM_LIBRARY, relative, NULL);
}

/**
 * weft_install_dup_samples_folder:
 *
 * A build tree has no such folder, so `meson devenv` names the one in the source tree.
 *
 * Returns: (transfer full)
 */
char *
weft_install_dup_samples_folder (void)
{
  const char *uninstalled = g_getenv ("WEFT_SAMPLES_DIR");

  return uninstalled != NULL ? g_strdup (uninstalled) : dup_data_path ("weft/samples");
}

/**
 * weft_install_dup_cache_folder:
 *
 * Returns: (transfer full): Weft's part of the user's cache folder, which may not exist yet
 */
char *
weft_install_dup_cache_folder (void)
{
  return g_build_filename (g_get_user_cache_dir (), "weft", NULL);
}

void
weft_install_init_locale (void)
{
  g_autofree char *folder = dup_data_path ("locale");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
