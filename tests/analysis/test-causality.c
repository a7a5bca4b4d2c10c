#include "config.h"

#include "analysis/weft-clock-repair.h"
#include "analysis/weft-clusters.h"
#include "analysis/weft-cone.h"
#include "model/weft-navigate.h"
#include "support/weft-test-program.h"

#define N_PROGRAMS 60
#define MOST_RANKS 7
#define MOST_ROWS 200

/* The brute-force model: a vector clock and a Lamport clock for every endpoint. */
typedef struct
{
  guint32 seen[MOST_RANKS];
  guint32 lamport;
} Clocks;

typedef struct
{
  WeftTestProgram *program;
  WeftCauses *causes;
  Clocks clocks[MOST_RANKS][MOST_ROWS];
} Model;

static const Clocks *
get_clocks (Model *self, WeftEndpointRef endpoint)
{
  Clocks *own = &self->clocks[endpoint.lane][endpoint.row];
  const GArray *causes = self->program->causes[endpoint.lane]->pdata[endpoint.row];

  if (own->lamport != 0)
    return own;

  for (guint i = 0; i < causes->len + (endpoint.row > 0); i++)
    {
      const Clocks *cause =
          get_clocks (self, i < causes->len ? g_array_index (causes, WeftEndpointRef, i)
                                            : (WeftEndpointRef){ endpoint.lane, endpoint.row - 1 });

      own->lamport = MAX (own->lamport, cause->lamport);
      for (guint rank = 0; rank < MOST_RANKS; rank++)
        own->seen[rank] = MAX (own->seen[rank], cause->seen[rank]);
    }
  own->lamport++;
  own->seen[endpoint.lane] = endpoint.row + 1;

  return own;
}

static gboolean
reaches (Model *self, WeftEndpointRef from, WeftEndpointRef to)
{
  return get_clocks (self, to)->seen[from.lane] > from.row;
}

typedef void (*CheckFunc) (Model *model, WeftEndpointRef endpoint, gconstpointer data);

static void
for_each_endpoint (Model *self, CheckFunc check, gconstpointer data)
{
  for (WeftLaneId lane = 0; lane < self->program->n_ranks; lane++)
    for (guint32 row = 0; row < self->program->causes[lane]->len; row++)
      check (self, (WeftEndpointRef){ lane, row }, data);
}

static void
run_on_random_programs (gconstpointer check)
{
  for (guint i = 0; i < N_PROGRAMS; i++)
    {
      g_autoptr (WeftTestProgram) program =
          weft_test_program_new (&(WeftTestProgramShape){ .n_ranks = 2 + i % (MOST_RANKS - 1),
                                                          .n_operations = 60,
                                                          .skew = i % 2 * 5000,
                                                          .tick = i % 3 * 100 });
      g_autoptr (WeftCauses) causes = weft_causes_new (program->trace);
      g_autofree Model *model = g_new0 (Model, 1);

      model->program = program;
      model->causes = causes;
      ((void (*) (Model *)) check) (model);
    }
}

static void
check_lamport_clock (Model *self, WeftEndpointRef endpoint, gconstpointer steps)
{
  g_assert_cmpuint (((const WeftSteps *) steps)->of[endpoint.lane][endpoint.row], ==,
                    get_clocks (self, endpoint)->lamport);
}

static void
check_lamport_clocks (Model *self)
{
  g_autoptr (WeftSteps) steps = weft_steps_new (self->causes, WEFT_STEPS_LAMPORT);

  g_assert_cmpuint (steps->cycles.count, ==, 0);
  for_each_endpoint (self, check_lamport_clock, steps);
}

static void
check_aligned_step (Model *self, WeftEndpointRef endpoint, gconstpointer data)
{
  const WeftSteps *steps = data;

  g_assert_cmpuint (steps->of[endpoint.lane][endpoint.row], <=, steps->count);
  for (WeftLaneId lane = 0; lane < self->program->n_ranks; lane++)
    {
      guint32 n_before = get_clocks (self, endpoint)->seen[lane] - (lane == endpoint.lane);

      g_assert_cmpuint (n_before == 0 ? 0 : steps->of[lane][n_before - 1], <,
                        steps->of[endpoint.lane][endpoint.row]);
    }
}

static void
check_aligned_steps (Model *self)
{
  g_autoptr (WeftSteps) steps = weft_steps_new (self->causes, WEFT_STEPS_ALIGNED);

  for_each_endpoint (self, check_aligned_step, steps);
}

static void
check_in_cone (Model *self, WeftEndpointRef other, gconstpointer data)
{
  const WeftCone *cone = data;
  WeftEndpointRef own = { cone->event.owner, cone->event.index };

  g_assert_cmpint (other.row < cone->lanes[other.lane].n_past, ==, reaches (self, other, own));
  g_assert_cmpint (other.row >= cone->lanes[other.lane].first_future, ==,
                   reaches (self, own, other));
}

static void
check_cone (Model *self, WeftEndpointRef endpoint, gconstpointer data)
{
  g_autoptr (WeftCone) cone = g_test_rand_int_range (0, 4) == 0
                                  ? weft_cone_new (self->causes, weft_endpoint_to_ref (endpoint))
                                  : NULL;

  if (cone != NULL)
    for_each_endpoint (self, check_in_cone, cone);
}

static void
check_cones (Model *self)
{
  for_each_endpoint (self, check_cone, NULL);
}

static void
check_order (Model *self, WeftEndpointRef a, gconstpointer data)
{
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (WeftHop));
  WeftEndpointRef b = { g_test_rand_int_range (0, self->program->n_ranks), 0 };
  WeftEndpointRef at;
  WeftOrder order;

  if (self->program->causes[b.lane]->len == 0)
    return;

  b.row = g_test_rand_int_range (0, self->program->causes[b.lane]->len);
  order =
      weft_causes_compare (self->causes, weft_endpoint_to_ref (a), weft_endpoint_to_ref (b), chain);
  g_assert_cmpint (order == WEFT_ORDER_BEFORE || order == WEFT_ORDER_SAME, ==,
                   reaches (self, a, b));
  g_assert_cmpint (order == WEFT_ORDER_AFTER || order == WEFT_ORDER_SAME, ==, reaches (self, b, a));

  /* The chain leaves each lane after it has arrived there. */
  at = order == WEFT_ORDER_AFTER ? b : a;
  for (guint i = 0; i < chain->len; i++)
    {
      WeftHop hop = g_array_index (chain, WeftHop, i);

      g_assert_cmpuint (hop.from.lane, ==, at.lane);
      g_assert_cmpuint (hop.from.row, >=, at.row);
      g_assert_true (reaches (self, at, hop.to));
      at = hop.to;
    }
  g_assert_true (order == WEFT_ORDER_CONCURRENT
                 || at.lane == (order == WEFT_ORDER_AFTER ? a : b).lane);
}

static void
check_orders (Model *self)
{
  for_each_endpoint (self, check_order, NULL);
}

static WeftLogical *
load_logical (const char *path)
{
  g_autoptr (WeftTrace) recorded = weft_test_load_source (path);
  g_autoptr (WeftTrace) trace = weft_repair_clocks (recorded);

  return weft_logical_new (trace, NULL);
}

static void
test_ring (void)
{
  g_autoptr (WeftLogical) logical = load_logical ("tests/fixtures/otf2/eztrace-ring");
  const WeftSteps *steps = logical->steps[WEFT_STEPS_LAMPORT];
  guint uses[81] = { 0 };

  g_assert_cmpuint (steps->count, ==, 80);
  for (WeftLaneId lane = 0; lane < logical->causes->n_lanes; lane++)
    for (guint32 row = 0; row < logical->causes->lanes[lane].count; row++)
      uses[steps->of[lane][row]] +=
          weft_causes_ticks (logical->causes, (WeftEndpointRef){ lane, row });

  for (guint clock = 0; clock <= 80; clock++)
    g_assert_cmpuint (uses[clock], ==, clock > 0);
}

static void
test_only_the_cause_is_differentially_late (void)
{
  g_autoptr (WeftLogical) logical = load_logical ("data/samples/eztrace-late");
  g_autofree guint32 *clusters = weft_cluster_lanes (logical);
  guint n_late = 0, n_causes = 0;

  for (WeftLaneId lane = 0; lane < logical->causes->n_lanes; lane++)
    for (guint32 cell = 0; cell < logical->causes->lanes[lane].count * WEFT_N_PARTS; cell++)
      {
        WeftEndpointRef endpoint = { lane, cell / WEFT_N_PARTS };

        if (!weft_causes_ticks (logical->causes, endpoint))
          continue;

        n_late +=
            weft_logical_measure (logical, WEFT_MEASURE_LATENESS, endpoint, cell % WEFT_N_PARTS)
            > 390000000;
        if (weft_logical_measure (logical, WEFT_MEASURE_DIFFERENTIAL_LATENESS, endpoint,
                                  cell % WEFT_N_PARTS)
            > 40000000)
          {
            g_assert_cmpuint (lane, ==, 2);
            n_causes++;
          }
      }

  g_assert_cmpuint (n_late, >, 6);
  g_assert_cmpuint (n_causes, ==, 1);
  g_assert_cmpuint (clusters[3], ==, clusters[4]);
  g_assert_cmpuint (clusters[2], !=, clusters[3]);
}

/* Each rank of a ring receives before it sends, which cannot have happened. */
static void
test_cycle_is_broken (void)
{
  const guint n_lanes = 50000;
  g_autoptr (WeftBuilder) builder = weft_builder_new ("cycle");
  WeftScopeId scope =
      weft_catalog_add_scope (weft_builder_get_catalog (builder), &(WeftScope){ 0 });
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftTrace) repaired = NULL;
  g_autoptr (WeftLogical) logical = NULL;

  for (WeftLaneId id = 0; id < n_lanes; id++)
    {
      WeftLaneBuilder *lane = weft_builder_open_lane (
          builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));

      weft_lane_builder_receive (
          lane, &(WeftLinkEnd){ .time = 1, .scope = scope, .peer = (id + n_lanes - 1) % n_lanes });
      weft_lane_builder_send (
          lane, &(WeftLinkEnd){ .time = 2, .scope = scope, .peer = (id + 1) % n_lanes });
      weft_builder_close_lane (builder, lane);
    }
  trace = weft_builder_finish (builder, NULL);
  repaired = weft_repair_clocks (trace);
  logical = weft_logical_new (repaired, NULL);

  g_assert_true (weft_test_has_diagnostic (repaired, "cycle"));
  g_assert_cmpuint (logical->steps[WEFT_STEPS_LAMPORT]->cycles.count, ==, 1);
  g_assert_cmpuint (logical->steps[WEFT_STEPS_LAMPORT]->count, ==, 2 * n_lanes);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_data_func ("/causality/lamport-clocks", check_lamport_clocks, run_on_random_programs);
  g_test_add_data_func ("/causality/aligned-steps", check_aligned_steps, run_on_random_programs);
  g_test_add_data_func ("/causality/cones", check_cones, run_on_random_programs);
  g_test_add_data_func ("/causality/order", check_orders, run_on_random_programs);
  g_test_add_func ("/causality/ring", test_ring);
  g_test_add_func ("/causality/differential-lateness", test_only_the_cause_is_differentially_late);
  g_test_add_func ("/causality/cycle", test_cycle_is_broken);

  return g_test_run ();
}
