#include "config.h"

#include "fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>

#include "analysis/weft-clock-repair.h"
#include "fuzz/bundle.h"
#include "fuzz/tour.h"
#include "index/weft-directory.h"
#include "index/weft-index.h"
#include "loading/weft-loader-options.h"
#include "loading/weft-option.h"
#include "loading/weft-registry.h"
#include "support/weft-test.h"

#define CALIPER "tests/fixtures/caliper/names-utf8.cali"
#define GRAPHS "tests/fixtures/igv-xml/c2-loop.xml"
#define VIEWS "tests/fixtures/igv-xml/saved-views.xml"
#define RECORDING "tests/fixtures/rir-recording/synthetic-quirks.rds.xz"
#define LANES "tests/fixtures/otf2/synthetic-corners"
#define PROFILE "tests/fixtures/caliper/aggregate.cali"
#define LOG "data/samples/synthetic-gossip.log"

typedef struct
{
  GBytes *bytes;
  char *text; /* up to the first NUL */
  GRand *dice;
} Input;

/**
 * Target:
 * @format: (nullable): the loader whose files are seeds
 * @examples: (nullable): the seeds, or what @dup_seed makes them from
 * @dup_seed: (nullable)
 */
typedef struct
{
  const char *name;
  void (*run) (const char *format, const Input *input);
  const char *format;
  const char *const *examples;
  GBytes *(*dup_seed) (const char *example);
} Target;

static WeftTrace *
get_fixture (const char *path)
{
  static GData *traces;

  if (g_datalist_get_data (&traces, path) == NULL)
    g_datalist_set_data (&traces, path, weft_test_load_source (path));

  return g_datalist_get_data (&traces, path);
}

static void
visit (WeftTrace *recorded, GRand *dice)
{
  g_autoptr (WeftTrace) trace = weft_repair_clocks (recorded);

  tour_visit (trace, dice);
}

static void
load (GFile *file, const WeftLoadOptions *options, GRand *dice)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WeftTrace) trace = weft_load (&file, 1, options, NULL, &error);

  g_assert_true ((trace == NULL) != (error == NULL));
  if (trace != NULL)
    visit (trace, dice);
}

static void
run_loader (const char *format, const Input *input)
{
  g_autoptr (GFile) file = bundle_write (input->bytes);
  const WeftLoadOptions options = { .format = format };
  const WeftExporter *exporter = weft_registry_find (format)->exporters;

  if (exporter != NULL && exporter->write != NULL && g_rand_int_range (input->dice, 0, 8) == 0)
    {
      g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
      g_autoptr (WeftTrace) diagnostics =
          weft_load_and_export (&file, 1, &options, exporter->id, output, NULL, NULL);

      if (diagnostics != NULL)
        tour_visit (diagnostics, input->dice);
    }

  load (file, &options, input->dice);
}

/* Unpacking, and every loader's judgement of the first bytes. */
static void
run_sniffing (const char *format, const Input *input)
{
  g_autoptr (GFile) file = bundle_write (input->bytes);

  load (file, NULL, input->dice);
}

/* As the listener does: in pieces of any size, with pauses in which questions are answered. */
static void
run_feed (const char *format, const Input *input)
{
  const WeftFeed *feed = weft_registry_find (format)->feed;
  g_autoptr (WeftBuilder) builder = weft_builder_new ("capture");
  g_autoptr (WeftTrace) trace = NULL;
  gpointer parser = feed->open (builder, "client");
  gboolean is_sound = TRUE;
  gsize size;
  const char *bytes = g_bytes_get_data (input->bytes, &size);

  for (gsize done = 0, length; is_sound && done < size; done += length)
    {
      g_autofree char *piece = NULL;
      gboolean is_certain;

      length = g_rand_int_range (input->dice, 1, 2 << g_rand_int_range (input->dice, 0, 10));
      length = MIN (length, size - done);
      piece = g_memdup2 (bytes + done, length);
      is_sound = feed->write (parser, piece, length, NULL)
                 && (g_rand_boolean (input->dice) || feed->flush (parser, NULL));
      if (is_sound && feed->handshake != NULL
          && feed->handshake->get_question (parser, &is_certain) != NULL)
        feed->handshake->answer (parser, g_rand_boolean (input->dice));
    }

  if (is_sound)
    feed->finish (parser, NULL);
  feed->free (parser);
  trace = weft_builder_snapshot (builder);
  visit (trace, input->dice);
}

static void
run_loader_options (const char *format, const Input *input)
{
  g_autofree char *path = weft_test_source_path (LOG);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GStrv) pairs = g_strsplit (input->text, "\n", -1);
  g_autoptr (GHashTable) options = weft_parse_loader_options (pairs, NULL);

  if (options != NULL)
    load (file, &(WeftLoadOptions){ .options = options }, input->dice);
}

static void
run_calql (const char *format, const Input *input)
{
  WeftQueryPlace fault;
  g_autoptr (WeftQuery) query = weft_query_parse (input->text, &fault, NULL);

  if (query != NULL)
    tour_query (get_fixture (g_rand_boolean (input->dice) ? CALIPER : LANES), query, input->dice);
  else
    g_assert_cmpuint (fault.begin, <=, fault.end);
}

static void
run_search (const char *format, const Input *input)
{
  WeftTrace *trace = get_fixture (LANES);
  WeftCriteriaUse use = g_rand_boolean (input->dice) ? WEFT_CRITERIA_SEARCH : WEFT_CRITERIA_FILTER;
  g_autoptr (WeftCriteria) criteria = weft_criteria_new (trace, input->text, use, NULL);

  if (criteria != NULL && use == WEFT_CRITERIA_SEARCH)
    tour_search (criteria);
  else if (criteria != NULL)
    tour_report (trace, criteria, input->dice);
}

static void
run_graph_search (const char *format, const Input *input)
{
  g_autofree char *typed = g_utf8_make_valid (input->text, -1);

  tour_graph (get_fixture (GRAPHS), NULL, typed, input->dice);
}

static void
run_graph_filters (const char *format, const Input *input)
{
  g_autofree char *path = weft_test_write ("graph-filters.ini", input->text, -1);
  g_autoptr (WeftFilterBook) book = weft_filter_book_load (path, NULL);

  if (book != NULL)
    tour_graph (get_fixture (GRAPHS), book, NULL, input->dice);
}

/* GLib parses bookmarks and remembered places; what is ours is to doubt the events in them. */
static void
run_bookmarks (const char *format, const Input *input)
{
  static const char *const fixtures[] = { CALIPER, GRAPHS, LANES };
  g_autoptr (GVariant) stored =
      g_variant_parse (G_VARIANT_TYPE ("(uuuu)"), input->text, NULL, NULL, NULL);
  WeftRef ref;

  if (stored == NULL)
    return;

  g_variant_get (stored, "(uuuu)", &ref.kind, &ref.owner, &ref.series, &ref.index);
  for (gsize i = 0; i < G_N_ELEMENTS (fixtures); i++)
    tour_ref (get_fixture (fixtures[i]), ref);
}

/* All indexes pass for those of one input. */
static const WeftSurvey *
get_survey (void)
{
  static WeftSurvey *survey;

  if (survey == NULL)
    {
      g_autofree char *path = weft_test_source_path (CALIPER);
      g_autoptr (GFile) file = g_file_new_for_path (path);

      survey = weft_survey_new (&file, 1, &(WeftLoadOptions){ 0 }, NULL);
    }

  return survey;
}

static WeftBlockFile *
new_block_file (gconstpointer bytes, gsize size)
{
  int fd = memfd_create ("index", MFD_CLOEXEC);

  g_assert_cmpint (write (fd, bytes, size), ==, (gssize) size);

  return weft_block_file_new (fd, weft_team_get_alone ());
}

static GBytes *
dup_index (const char *path)
{
  g_autoptr (WeftBlockFile) file = new_block_file ("", 0);
  g_autoptr (WeftTrace) trace = weft_repair_clocks (get_fixture (path));
  g_autoptr (GPtrArray) offers = weft_option_array_new ();
  gsize size;

  g_assert_true (weft_index_write (get_survey (), file, trace, offers, NULL));
  size = weft_block_file_update_size (file);

  return g_bytes_new (weft_block_file_get (file, 0, size), size);
}

/* Once its checksums agree, an index is trusted. So no change that matters may get past them. */
static void
run_index (const char *format, const Input *input)
{
  g_autoptr (WeftBlockFile) file =
      new_block_file (g_bytes_get_data (input->bytes, NULL), g_bytes_get_size (input->bytes));
  g_autoptr (GPtrArray) offers = weft_option_array_new ();
  g_autoptr (WeftTrace) trace = NULL;

  if (weft_index_check_head (get_survey (), file, NULL) && weft_index_verify (file, NULL, NULL))
    trace = weft_index_read (get_survey (), file, offers, NULL);
  if (trace != NULL)
    tour_visit (trace, input->dice);
}

static GBytes *
dup_directory (const char *path)
{
  g_autoptr (WeftBlockFile) columns = new_block_file ("", 0);
  g_autoptr (WeftTrace) trace = weft_repair_clocks (get_fixture (path));
  g_autoptr (GPtrArray) offers = weft_option_array_new ();
  g_auto (WeftVector) bytes = weft_directory_write (get_survey (), columns, trace, offers);

  return g_bytes_new (bytes.data, bytes.length);
}

/* What lies behind the checksums. Its ids are trusted, so only decoding has to be safe. */
static void
run_directory (const char *format, const Input *input)
{
  static const char zeroes[1 << 16];
  static WeftBlockFile *columns;
  g_autoptr (GBytes) aligned =
      g_bytes_new (g_bytes_get_data (input->bytes, NULL), g_bytes_get_size (input->bytes));
  g_autoptr (GPtrArray) offers = weft_option_array_new ();
  WeftTrace *trace;

  if (columns == NULL)
    {
      columns = new_block_file (zeroes, sizeof zeroes);
      weft_block_file_update_size (columns);
    }

  trace = weft_directory_read (get_survey (), columns, aligned, offers);
  g_clear_object (&trace);
}

#define EXAMPLES(...)                                                                              \
  .examples = (const char *const[]) { __VA_ARGS__, NULL }

static const Target targets[] = {
  { "bgv-feed", run_feed, .format = "bgv" },
  { "bookmarks", run_bookmarks,
    EXAMPLES ("(3, 0, 0, 0)", "(5, 1, 0, 2)", "(11, 0, 0, 4)", "(14, 0, 4294967295, 1)") },
  { "calql", run_calql,
    EXAMPLES ("select *,count(),sum(time.duration.ns) as T unit ns group by path format tree",
              "let a=scale(time.duration.ns,0.5) if region, b=first(name,region) "
              "select b,min(a),inclusive_ratio(a,a,100) group by b order by b desc format table",
              "aggregate variance(bytes),percent_total(bytes) where not lane=1,name "
              "format json(pretty,split)",
              "select name,\"a b\" where time.duration.ns>10 format json-split",
              "format format(\"%[8r]name% %region%\",\"title\")") },
  { "graph-filters", run_graph_filters,
    EXAMPLES ("[Filters]\nversion=1\n[Dialect C2]\noff=a;b;\n"
              "[Rule 1]\ntitle=A\naction=colour\nproperty=name\npattern=.*I\ncolour=#f6d32d\n"
              "[Rule 2]\ntitle=B\naction=bypass\npattern=If.*\n"
              "[Rule 3]\ntitle=C\naction=hide\npattern=Con.|Root\n") },
  { "graph-search", run_graph_search, EXAMPLES ("phi", "name=Add.*", "/^If(True)?$/", "12") },
  { "igv-xml-feed", run_feed, .format = "igv-xml" },
  { "index", run_index, EXAMPLES (CALIPER, LANES, LOG, PROFILE, GRAPHS), .dup_seed = dup_index },
  { "index-directory", run_directory,
    EXAMPLES (CALIPER, LANES, LOG, PROFILE, GRAPHS, VIEWS, RECORDING), .dup_seed = dup_directory },
  { "loader-options", run_loader_options,
    EXAMPLES ("pattern=(?<host>\\S+) (?<clock>{.*})\\n(?<event>.*)",
              "delimiter=^=== (?<trace>.*) ===$\nexecution=1\ntext=below") },
  { "search", run_search,
    EXAMPLES ("MPI_* duration>2ms -\"two words\"",
              "/^m.*n$/ lane=0..7,9 category=MPI",
              "tag!=7 size>=1KiB sender=0 communicator=*WORLD",
              "\"a key\"<5 rank=1") },
  { "sniffing", run_sniffing, .format = NULL },
};

static Target
find_target (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    if (g_str_equal (targets[i].name, name))
      return targets[i];

  g_assert_nonnull (weft_registry_find (name));

  return (Target){ name, run_loader, .format = name };
}

GStrv
target_list (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    g_strv_builder_add (names, (*loader)->id);
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    g_strv_builder_add (names, targets[i].name);

  return g_strv_builder_end (names);
}

static void
add_seed (GPtrArray *seeds, const Target *target, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *folder = g_path_get_dirname (path);
  const WeftLoader *loader = weft_test_sniff (path);

  if (loader != NULL && target->run == run_sniffing)
    g_ptr_array_add (seeds, g_file_load_bytes (file, NULL, NULL, NULL));
  else if (loader != NULL && g_strcmp0 (loader->id, target->format) == 0)
    g_ptr_array_add (seeds, bundle_new (loader->find_anchor != NULL ? folder : path));
}

GPtrArray *
target_dup_seeds (const char *name, const char *const *folders)
{
  GPtrArray *seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  Target target = find_target (name);

  for (const char *const *text = target.examples; text != NULL && *text != NULL; text++)
    g_ptr_array_add (seeds, target.dup_seed != NULL ? target.dup_seed (*text)
                                                    : g_bytes_new_static (*text, strlen (*text)));

  for (; target.examples == NULL && *folders != NULL; folders++)
    {
      g_autoptr (GPtrArray) files = weft_test_list_files (*folders);

      for (guint i = 0; i < files->len; i++)
        add_seed (seeds, &target, files->pdata[i]);
    }

  return seeds;
}

void
target_run (const char *name, GBytes *input)
{
  gsize size;
  const char *bytes = g_bytes_get_data (input, &size);
  g_autofree char *text = g_strndup (size > 0 ? bytes : "", size);
  g_autoptr (GRand) dice = g_rand_new_with_seed (g_bytes_hash (input));
  Target target = find_target (name);

  target.run (target.format, &(Input){ input, text, dice });
}
