#include "config.h"

#include "paint/lanes/weft-tint.h"
#include "search/weft-hits.h"
#include "statistics/random-calls.h"

#define N_ROUNDS 20

static WeftHits *
search (WeftTrace *trace, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WeftCriteria) criteria = weft_criteria_new (trace, text, WEFT_CRITERIA_SEARCH, &error);

  g_assert_no_error (error);

  return weft_hits_new (criteria, NULL, NULL);
}

static guint64
count (WeftTrace *trace, const char *text)
{
  g_autoptr (WeftHits) hits = search (trace, text);

  return hits->count;
}

static void
test_language (void)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  g_autoptr (WeftTrace) trace = make_random_calls (calls);
  guint odd = 0, first = 0, outermost = 0, long_in_lane = 0;

  for (guint i = 0; i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);

      odd += call->function % 2;
      first += call->function == 0;
      outermost += call->parent == WEFT_NONE;
      long_in_lane += call->lane >= 1 && call->range.end - call->range.begin > 20;
    }

  g_assert_cmpuint (count (trace, ""), ==, calls->len);
  g_assert_cmpuint (count (trace, "F"), ==, calls->len);
  g_assert_cmpuint (count (trace, "name=f"), ==, 0);
  g_assert_cmpuint (count (trace, "vector<int> operator=="), ==, 0);
  g_assert_cmpuint (count (trace, "?0"), ==, first);
  g_assert_cmpuint (count (trace, "name=\"f0\""), ==, first);
  g_assert_cmpuint (count (trace, "-f0"), ==, calls->len - first);
  g_assert_cmpuint (count (trace, "f1,f3,"), ==, odd);
  g_assert_cmpuint (count (trace, "/[13]$/"), ==, odd);
  g_assert_cmpuint (count (trace, "category=mpi"), ==, odd);
  g_assert_cmpuint (count (trace, "category!=mpi"), ==, calls->len - odd);
  g_assert_cmpuint (count (trace, "depth=0"), ==, outermost);
  g_assert_cmpuint (count (trace, "depth>=1"), ==, calls->len - outermost);
  g_assert_cmpuint (count (trace, "height=0"), ==, 0);
  g_assert_cmpuint (count (trace, "lane=1..2 duration>0.02us"), ==, long_in_lane);
}

static void
test_mistakes (void)
{
  g_autoptr (WeftTrace) trace =
      weft_test_load_source ("data/samples/eztrace-late/eztrace_log.otf2");
  const char *const texts[] = { "/(/", "rank=first", "duration>2weeks" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (weft_criteria_new (trace, texts[i], WEFT_CRITERIA_SEARCH, &error));
      g_assert_error (error, WEFT_ERROR, WEFT_ERROR_USAGE);
    }

  /* Five ranks each pass on eight messages of four bytes. */
  g_assert_cmpuint (count (trace, "sender=0..5"), ==, 40);
  g_assert_cmpuint (count (trace, "sender=1 receiver=2 size=4B communicator=*WORLD"), ==, 8);
  g_assert_cmpuint (count (trace, "sender=1 size>1KiB"), ==, 0);
}

static int
compare_calls (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Call *) a)->range.begin, ((const Call *) b)->range.begin);
}

/* Any page of the hits is that part of a stable sort of them all. */
static void
test_order (void)
{
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
      g_autoptr (WeftTrace) trace = make_random_calls (calls);
      g_autoptr (WeftHits) hits = search (trace, "-f2");

      for (guint i = calls->len; i-- > 0;)
        if (g_array_index (calls, Call, i).function == 2)
          g_array_remove_index (calls, i);
      g_array_sort (calls, compare_calls);
      g_assert_cmpuint (hits->count, ==, calls->len);

      for (guint first = 0; first <= calls->len; first += g_test_rand_int_range (1, 9))
        {
          g_autoptr (GArray) refs = weft_hits_dup_refs (hits, first, 5);

          g_assert_cmpuint (refs->len, ==, MIN (5, calls->len - first));
          for (guint i = 0; i < refs->len; i++)
            {
              const Call *call = &g_array_index (calls, Call, first + i);
              WeftRef ref = g_array_index (refs, WeftRef, i);
              WeftRange range = weft_trace_get_range (trace, ref);
              guint64 position;

              g_assert_cmpuint (ref.owner, ==, call->lane);
              g_assert_cmpmem (&range, sizeof range, &call->range, sizeof range);
              g_assert_true (weft_hits_locate (hits, ref, &position));
              g_assert_cmpuint (position, ==, first + i);
              g_assert_true (hits->marks[(
                  int) ((double) range.begin
                        * (WEFT_HITS_N_MARKS / (weft_trace_get_duration (trace) + 1.0)))]);
            }
        }
    }
}

static void
test_tint (void)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  g_autoptr (WeftTrace) trace = make_random_calls (calls);
  g_autoptr (GArray) counters = weft_trace_list_counters (trace);
  g_auto (WeftSubject) subject = { 0 };
  g_autoptr (WeftTint) filtered = NULL;
  g_autoptr (WeftTint) coloured = NULL;
  g_autoptr (GArray) legend = g_array_new (FALSE, FALSE, sizeof (WeftLegendEntry));
  WeftShares all, kept;

  weft_subject_init (&subject, trace);
  subject.filter = weft_criteria_new (trace, "category=MPI -lane=1", WEFT_CRITERIA_FILTER, NULL);
  filtered = weft_tint_new (&subject);
  weft_track_sum_before (weft_trace_get_lane (trace, 0)->tracks, subject.range.end, &all);
  weft_track_sum_before (filtered->lanes[0].tracks, subject.range.end, &kept);
  g_assert_cmpint (kept.of[WEFT_CATEGORY_MPI], ==, all.of[WEFT_CATEGORY_MPI]);
  g_assert_cmpint (kept.of[WEFT_CATEGORY_COMPUTATION], ==, 0);
  g_assert_null (filtered->lanes[1].tracks);

  subject.quantity =
      weft_quantity_make (trace, g_array_index (counters, WeftCounterId, 2), WEFT_NONE);
  coloured = weft_tint_new (&subject);
  weft_tint_list_legend (coloured, weft_palette_get (FALSE), legend);
  g_assert_cmpstr (g_array_index (legend, WeftLegendEntry, 0).label, ==, "Mean load");
  g_assert_cmpfloat (g_ascii_strtod (g_array_index (legend, WeftLegendEntry, 1).label, NULL), ==,
                     2);
}

static void
test_command (void)
{
  g_autofree char *path = weft_test_source_path ("data/samples/eztrace-late/eztrace_log.otf2");
  g_auto (WeftTestRun) counted = weft_test_run_cli ("find", "--count", "MPI_Recv", path, NULL);
  g_auto (WeftTestRun) listed =
      weft_test_run_cli ("find", "--format=csv", "--limit=1", "sender=1", path, NULL);

  g_assert_cmpstr (counted.output, ==, "40\n");
  g_assert_nonnull (strstr (listed.output, ",P#1,Message,"));
  g_assert_nonnull (strstr (listed.errors, "the first of 8;"));
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/search/language", test_language);
  g_test_add_func ("/search/mistakes-and-messages", test_mistakes);
  g_test_add_func ("/search/order", test_order);
  g_test_add_func ("/search/tint", test_tint);
  g_test_add_func ("/search/command", test_command);

  return g_test_run ();
}
