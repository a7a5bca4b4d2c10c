#include "config.h"

#include "loading/weft-file-reports.h"

#include <glib/gi18n-lib.h>

#include "util/weft-codec.h"

#define MAX_REPORTS_SHOWN 12

typedef struct
{
  guint64 order;
  WeftSeverity severity;
  char *text;
} Report;

struct _WeftFileReports
{
  GMutex mutex;
  GArray *reports;
};

static void
clear_report (gpointer report)
{
  g_free (((Report *) report)->text);
}

static GArray *
new_reports (void)
{
  GArray *reports = g_array_new (FALSE, FALSE, sizeof (Report));

  g_array_set_clear_func (reports, clear_report);

  return reports;
}

WeftFileReports *
weft_file_reports_new (void)
{
  WeftFileReports *self = g_new0 (WeftFileReports, 1);

  g_mutex_init (&self->mutex);
  self->reports = new_reports ();

  return self;
}

void
weft_file_reports_free (WeftFileReports *self)
{
  g_array_unref (self->reports);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

/* May be called from any thread. */
void
weft_file_reports_add (WeftFileReports *self,
                       guint64 order,
                       WeftSeverity severity,
                       const char *file,
                       const char *format,
                       ...)
{
  g_autofree char *name = g_filename_display_name (file);
  g_autofree char *cause = NULL;
  Report report = { order, severity, NULL };
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  report.text = g_strdup_printf ("%s: %s", name, cause);
  g_mutex_lock (&self->mutex);
  g_array_append_val (self->reports, report);
  g_mutex_unlock (&self->mutex);
}

static int
compare_reports (gconstpointer first, gconstpointer second)
{
  const Report *a = first;
  const Report *b = second;

  if (a->severity != b->severity)
    return a->severity > b->severity ? -1 : 1;

  return a->order != b->order ? WEFT_COMPARE (a->order, b->order) : strcmp (a->text, b->text);
}

static void
code_reports (GArray *reports, WeftCodec *codec)
{
  gsize count = weft_codec_count (codec, reports->len);

  for (gsize i = 0; i < count; i++)
    {
      Report report = weft_codec_reads (codec) ? (Report){ 0 } : g_array_index (reports, Report, i);
      const char *text = weft_codec_string (codec, report.text);

      WEFT_CODE (codec, report.order);
      WEFT_CODE (codec, report.severity);
      if (weft_codec_reads (codec))
        {
          report.text = g_strdup (text);
          g_array_append_val (reports, report);
        }
    }
}

/* Every rank has read the definitions, and so has the same reports about those. */
static GArray *
gather_distinct (GArray *own, const WeftTeam *team)
{
  g_auto (WeftCodec) sent = weft_codec_for_writing (NULL);
  GArray *all = new_reports ();
  g_auto (WeftParcels) parcels = { 0 };
  guint count = 0;

  code_reports (own, &sent);
  parcels = weft_team_gather (team, &sent.output);
  for (guint rank = 0; rank < team->size; rank++)
    {
      g_auto (WeftCodec) received =
          weft_codec_for_reading (parcels.of[rank].data, parcels.of[rank].length, NULL, NULL);

      code_reports (all, &received);
    }

  g_array_sort (all, compare_reports);
  for (guint i = 0; i < all->len; i++)
    {
      Report *reports = (Report *) all->data;
      Report report = reports[i];

      if (count > 0 && compare_reports (&reports[count - 1], &report) == 0)
        continue;
      reports[i] = reports[count];
      reports[count++] = report;
    }

  return g_array_set_size (all, count);
}

void
weft_file_reports_pass_on (WeftFileReports *self, WeftBuilder *builder)
{
  g_autoptr (GArray) reports = gather_distinct (self->reports, weft_builder_get_team (builder));

  for (guint i = 0; i < reports->len; i++)
    {
      const Report *report = &g_array_index (reports, Report, i);
      guint left = reports->len - i;

      if (i == MAX_REPORTS_SHOWN && left > 1)
        {
          weft_builder_report (
              builder, report->severity,
              _ ("There are %u more problems like these in the files of the trace"), left);
          break;
        }
      weft_builder_report (builder, report->severity, "%s", report->text);
    }
}
