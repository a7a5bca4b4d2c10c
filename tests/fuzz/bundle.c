#include "config.h"

#include "fuzz/bundle.h"

#include <glib/gstdio.h>

#include "support/weft-test.h"

#define MARK "\n@@@ file "

GBytes *
bundle_new (const char *path)
{
  g_autoptr (GPtrArray) files = weft_test_list_files (path);
  GString *bundle = g_string_new (NULL);

  for (guint i = 0; i < files->len; i++)
    {
      const char *file = files->pdata[i];
      g_autoptr (GString) contents = weft_test_read_unpacked (file);

      if (!g_str_equal (file, path))
        g_string_append_printf (bundle, MARK "%s\n", file + strlen (path) + 1);
      g_string_append_len (bundle, contents->str, (gssize) contents->len);
    }

  return g_string_free_to_bytes (bundle);
}

/* A name that cannot be written, or that would leave the folder, is a missing file. */
static void
write_part (const char *folder, const char *part, const char *end)
{
  const char *newline = memchr (part, '\n', end - part);
  g_autofree char *name = g_strndup (part, newline != NULL ? newline - part : 0);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  if (*name != '\0' && strstr (name, "..") == NULL && g_mkdir_with_parents (parent, 0700) == 0)
    g_file_set_contents_full (path, newline + 1, end - newline - 1, G_FILE_SET_CONTENTS_NONE, 0600,
                              NULL);
}

GFile *
bundle_write (GBytes *bundle)
{
  g_autofree char *path = weft_test_scratch_path ("input");
  gsize size;
  const char *bytes = g_bytes_get_data (bundle, &size);

  weft_test_remove (path);
  if (size < strlen (MARK) || memcmp (bytes, MARK, strlen (MARK)) != 0)
    {
      g_free (weft_test_write ("input", size > 0 ? bytes : "", size));
      return g_file_new_for_path (path);
    }

  for (const char *mark = bytes, *end = bytes + size; mark != NULL;)
    {
      const char *part = mark + strlen (MARK);

      mark = memmem (part, end - part, MARK, strlen (MARK));
      write_part (path, part, mark != NULL ? mark : end);
    }

  return g_file_new_for_path (path);
}
