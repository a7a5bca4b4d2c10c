#include "config.h"

#include "cli/weft-cli.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "index/weft-cache.h"
#include "index/weft-index-places.h"
#include "index/weft-launch.h"

typedef struct
{
  WeftCall *call;
  const WeftTeam *team;
  gboolean wants_cache;
  gboolean is_forced;

  WeftSurvey *survey;
  WeftPartFile *part; /* only at the root, and only if there is anything to do */
  char *path;
} Indexing;

static gboolean
begin (Indexing *self, char *path, GError **error)
{
  g_autoptr (WeftTrace) trace =
      self->is_forced ? NULL : weft_index_open (self->survey, path, NULL, NULL, NULL);

  g_free (self->path);
  self->path = path;
  if (trace != NULL)
    return TRUE;

  self->part = weft_index_begin (self->survey, path, self->team->size > 1, error);

  return self->part != NULL;
}

static gboolean
choose_place (Indexing *self, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autofree char *warning = NULL;

  weft_survey_measure (self->survey);
  if (!self->wants_cache && begin (self, weft_survey_dup_index_path (self->survey), &problem))
    return TRUE;

  if (problem != NULL)
    {
      warning = g_strdup_printf (_ ("The index goes to the cache, since none can be written beside "
                                    "the trace: %s"),
                                 problem->message);
      weft_cli_complain (_ ("warning"), warning);
    }
  if (begin (self, weft_cache_dup_index_path (self->survey), error))
    return TRUE;

  g_prefix_error (error, "%s: ", self->path);

  return FALSE;
}

/* Returns the file as this rank sees it, or %NULL without an error if it has no share in it. */
static WeftBlockFile *
open_share (Indexing *self, GError **error)
{
  gboolean is_shared = self->survey->loader->flags & WEFT_LOADER_SHARES_LANES;
  g_auto (WeftVector) name = { 0 };
  int fd;

  if (self->part != NULL && self->team->size > 1 && is_shared)
    weft_vector_append (&name, self->part->path, strlen (self->part->path) + 1, 1);
  weft_team_broadcast (self->team, &name);
  if (self->part == NULL && name.length == 0)
    return NULL;

  if (self->part == NULL)
    self->path = g_strdup (name.data);
  fd = self->part != NULL ? dup (self->part->fd) : g_open (name.data, O_RDWR | O_CLOEXEC, 0);
  if (fd < 0)
    {
      weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                 _ ("Rank %u cannot open the index (%s): it has to be on a file system that all "
                    "ranks share"),
                 self->team->rank, g_strerror (errno));
      return NULL;
    }

  return weft_block_file_new (fd, is_shared ? self->team : weft_team_get_alone ());
}

static gboolean
build (Indexing *self, GError **error)
{
  g_autoptr (WeftBlockFile) file = open_share (self, error);
  g_autoptr (WeftThrift) thrift = file != NULL ? weft_index_limit_memory (self->path) : NULL;
  g_autoptr (WeftProgressLine) meter = weft_progress_line_new (self->team->rank == 0);

  if (file == NULL)
    return *error == NULL;

  if (weft_index_build (self->survey, file, &(WeftLoadOptions){ .progress = &meter->progress },
                        NULL, error))
    return self->part == NULL || weft_index_publish (self->survey, self->part, error);

  if (g_error_matches (*error, WEFT_INDEX_ERROR, WEFT_INDEX_ERROR_WRITE))
    g_prefix_error (error, _ ("The index cannot be written: "));

  /* The root is about to be ended, and would leave it. */
  if (self->part == NULL)
    g_unlink (self->path);

  return FALSE;
}

static gboolean
report (Indexing *self, GError **error)
{
  g_autoptr (WeftTrace) trace = weft_index_open (self->survey, self->path, NULL, NULL, error);
  g_autoptr (GString) line = g_string_new (self->path);

  if (*error != NULL)
    return FALSE;

  weft_cli_print_warnings (trace);

  return weft_call_write_text (self->call, g_string_append_c (line, '\n'), error);
}

static gboolean
run (Indexing *self, GError **error)
{
  gboolean is_root = self->team->rank == 0;

  self->survey = weft_call_survey (self->call, self->call->arguments, error);

  return self->survey != NULL && (!is_root || choose_place (self, error)) && build (self, error)
         && (!is_root || report (self, error));
}

gboolean
weft_cli_index (WeftCall *call, GError **error)
{
  Indexing self = { .call = call };
  const GOptionEntry entries[] = {
    { "cache", 0, 0, G_OPTION_ARG_NONE, &self.wants_cache,
      N_ ("Write it to the cache, and not beside the trace"), NULL },
    { "force", 0, 0, G_OPTION_ARG_NONE, &self.is_forced,
      N_ ("Build it even if there is one that fits"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  gboolean is_done;

  if (!weft_call_parse (call, entries, WEFT_CALL_CHOOSES_LOADER, error)
      || (self.team = weft_launch_join_team (error)) == NULL)
    return FALSE;

  is_done = run (&self, error);
  g_clear_pointer (&self.part, weft_part_file_free);
  g_clear_pointer (&self.survey, weft_survey_unref);
  g_free (self.path);

  if (self.team->leave != NULL && !is_done)
    weft_cli_complain (NULL, (*error)->message);
  if (self.team->leave != NULL)
    self.team->leave (!is_done);

  return is_done;
}
