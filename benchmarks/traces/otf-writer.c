/* OTF 1 with short keywords, a stream for each rank, as libotf 1.12 writes it. Tokens start at 1.
 */

#include <err.h>
#include <inttypes.h>
#include <stdio.h>

#include "trace-writer.h"

#define WORLD "f4240"

static char *stem;
static guint n_processes;
static guint process;
static FILE *file;
static guint64 current_time;
static guint64 n_collectives;

static void
open_file (const char *suffix)
{
  g_autofree char *path = g_strconcat (stem, suffix, NULL);

  file = fopen (path, "we");
  if (file == NULL)
    err (1, "%s", path);
}

static void
close_file (void)
{
  if (ferror (file) || fclose (file) != 0)
    err (1, "%s", stem);
}

static void
open_trace (const char *folder, const char *name, guint n_ranks)
{
  g_mkdir_with_parents (folder, 0777);
  stem = g_build_filename (folder, name, NULL);
  n_processes = n_ranks;
}

static void
begin_rank (guint rank)
{
  g_autofree char *suffix = g_strdup_printf (".%x.events", rank + 1);

  open_file (suffix);
  process = rank + 1;
  current_time = G_MAXUINT64;
  n_collectives = 0;
}

static void
write_time (guint64 time)
{
  current_time = time;
  fprintf (file, "%" PRIx64 "\n*%x\n", time, process);
}

static void
write_event (const Event *e)
{
  if (e->time != current_time)
    write_time (e->time);

  if (e->kind == EVENT_ENTER || e->kind == EVENT_LEAVE)
    fprintf (file, "%c%x\n", e->kind == EVENT_ENTER ? 'E' : 'L', e->subject + 1);
  else if (e->kind == EVENT_SEND || e->kind == EVENT_RECEIVE)
    fprintf (file, "%c%xL%" PRIx64 "T%xC" WORLD "\n", e->kind == EVENT_SEND ? 'S' : 'R',
             e->subject + 1, e->amount, e->tag);
  else if (e->kind == EVENT_BEGIN_ALLREDUCE)
    fprintf (file, "COPB1H%" PRIx64 "C" WORLD "RT0S%" PRIx64 "R%" PRIx64 "\n", ++n_collectives,
             e->amount, e->amount);
  else if (e->kind == EVENT_END_ALLREDUCE)
    fprintf (file, "COPE%" PRIx64 "\n", n_collectives);
  else
    fprintf (file, "CNT%xV%" PRIx64 "\n", e->subject + 1, e->amount);
}

static void
end_rank (void)
{
  write_time (current_time);
  close_file ();
}

static void
close_trace (GPtrArray *regions, guint64 last_time)
{
  open_file (".0.def");
  fputs ("DV1.c.5\"salmon\"\nDCR\"Weft's trace generator\"\nDTR3b9aca00\n", file);
  for (guint i = 1; i <= n_processes; i++)
    fprintf (file, "DP%xNM\"MPI Rank %u\"\n", i, i - 1);
  fputs ("DPG" WORLD "M", file);
  for (guint i = 1; i <= n_processes; i++)
    fprintf (file, "%x,", i);
  fputs ("NM\"MPI_COMM_WORLD\"\nDFG1NM\"Application\"\nDFG2NM\"MPI\"\nDCO1NM\"MPI_Allreduce\"Y4\n",
         file);
  for (guint i = 0; i < regions->len; i++)
    fprintf (file, "DF%xG%dNM\"%s\"\n", i + 1, i < REGION_MAIN ? 2 : 1, (char *) regions->pdata[i]);
  for (guint i = 0; i < TRACE_N_COUNTERS; i++)
    fprintf (file, "DCNT%xG0NM\"%s\"P%cU\"%s\"\n", i + 1, trace_counters[i].name,
             trace_counters[i].is_accumulated ? '0' : 'd', trace_counters[i].unit);
  close_file ();

  open_file (".otf");
  for (guint i = 1; i <= n_processes; i++)
    fprintf (file, "%x:%x\n", i, i);
  close_file ();
  g_free (stem);
}

const TraceWriter otf_writer = {
  FALSE, open_trace, begin_rank, write_event, end_rank, close_trace
};
