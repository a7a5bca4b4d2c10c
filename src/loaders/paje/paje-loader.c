/* Pajé traces, as StarPU and SimGrid write them and ViTE shows them. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>

#include "loaders/paje/paje-run.h"
#include "loading/weft-option.h"

typedef struct
{
  const WeftLoadRequest *request;
  PajeRun *run;
  PajeSyntax *syntax;
  gboolean is_from_starpu;
  gboolean has_unit;
  guint64 n_records;
  guint64 n_unknown;
} Reader;

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  for (const char *mark = head; (mark = strchr (mark, '%')) != NULL;)
    {
      gboolean starts_line = mark - head <= 3 || g_ascii_isspace (mark[-1]);

      mark += 1 + strspn (mark + 1, " \t");
      if (starts_line && g_ascii_strncasecmp (mark, "EventDef", 8) == 0
          && g_ascii_strncasecmp (mark + 8 + strspn (mark + 8, " \t"), "Paje", 4) == 0)
        return WEFT_CONFIDENCE_CERTAIN;
    }

  /* SimGrid can copy a whole file into comments above the header. */
  return g_str_has_prefix (head, "#This file was generated using SimGrid") ? WEFT_CONFIDENCE_LIKELY
                                                                           : WEFT_CONFIDENCE_NONE;
}

/* The format has no unit of time. Seconds are the custom, and StarPU writes milliseconds. */
static gboolean
settle_unit (Reader *self, GError **error)
{
  static const char *const units[] = { "s", "ms", "us", "ns", NULL };
  const char *const labels[] = { _ ("Seconds"), _ ("Milliseconds"), _ ("Microseconds"),
                                 _ ("Nanoseconds"), NULL };
  const char *given = weft_load_request_get_option (self->request, "unit");
  WeftOption option = {
    .key = "unit",
    .title = _ ("Unit of Time"),
    .hint = _ ("A Pajé file does not say what its times are in."),
    .value = given != NULL ? given : units[self->is_from_starpu],
    .choices = units,
    .labels = labels,
  };

  self->has_unit = TRUE;
  self->run->time_shift = 9 - 3 * (int) weft_option_get_choice (&option);
  weft_builder_add_metadata_string (self->run->builder, "time unit", option.value);
  if (given == NULL && self->is_from_starpu)
    weft_builder_report (self->run->builder, WEFT_SEVERITY_NOTE,
                         _ ("The types are StarPU’s, so times are read as milliseconds"));

  return weft_load_request_offer (self->request, &option, error);
}

static WeftLineFate
read_line (const WeftLine *line, gpointer user_data, GError **error)
{
  Reader *self = user_data;
  PajeRecord record;
  WeftLineFate fate = paje_syntax_read (self->syntax, line, &record, error);

  if (fate != WEFT_LINE_USED)
    return fate;

  if (record.kind == PAJE_UNKNOWN_KIND)
    {
      self->n_unknown++;
      return WEFT_LINE_IGNORED;
    }
  if (record.kind == PAJE_DEFINE_CONTAINER_TYPE)
    self->is_from_starpu |= g_str_equal (record.words[PAJE_ALIAS].text, "MPIP")
                            && g_str_equal (record.words[PAJE_NAME].text, "MPI Program");
  if (!self->has_unit && record.kind >= PAJE_CREATE_CONTAINER && !settle_unit (self, error))
    return WEFT_LINE_FAILED;

  self->run->line = line->number;
  if (!paje_run_add_record (self->run, &record))
    return WEFT_LINE_DAMAGED;

  self->n_records += record.kind >= PAJE_CREATE_CONTAINER;

  return WEFT_LINE_USED;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_auto (PajeRun) run;
  g_autoptr (PajeSyntax) syntax = NULL;
  Reader self = { .request = request, .run = &run };

  paje_run_init (&run, builder);
  self.syntax = syntax = paje_syntax_new (run.strings);

  if (!weft_read_lines (request->sources[0], builder, read_line, &self, error))
    return FALSE;
  if (self.n_records == 0)
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("the file ends at byte %ju, before its first sound event"),
                      (uintmax_t) weft_source_get_offset (request->sources[0]));

  if (self.n_unknown > 0)
    weft_builder_report (builder, WEFT_SEVERITY_WARNING,
                         _ ("Events of kinds that Pajé does not have, left out: %ju"),
                         (uintmax_t) self.n_unknown);
  weft_builder_count_records (builder, self.n_records);
  paje_run_finish (&run);

  return TRUE;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.trace", "*.paje", NULL };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "paje",
    .title = N_ ("Pajé trace"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_ONE,
    .sniff = sniff,
    .load = load,
  };

  return &loader;
}
