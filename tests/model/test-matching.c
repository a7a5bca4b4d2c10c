#include "config.h"

#include "support/weft-test.h"

/* Two processes; the second has two threads. */
typedef struct
{
  WeftBuilder *builder;
  WeftLaneBuilder *lanes[3];
  WeftScopeId world;
  WeftTrace *trace;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;

  self->builder = weft_builder_new ("test");
  self->world =
      weft_catalog_add_scope (weft_builder_get_catalog (self->builder), &(WeftScope){ 0 });

  for (guint lane = 0; lane < G_N_ELEMENTS (self->lanes); lane++)
    {
      if (lane < 2)
        info.group = weft_builder_add_lane_group (
            self->builder,
            &(WeftLaneGroup){ .kind = WEFT_LANE_GROUP_PROCESS, .parent = WEFT_NONE });
      self->lanes[lane] =
          weft_builder_open_lane (self->builder, weft_builder_add_lane (self->builder, &info));
    }
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_object_unref (self->builder);
  g_object_unref (self->trace);
}

static const WeftCounts *
finish (Fixture *self)
{
  self->trace = weft_builder_finish (self->builder, NULL);

  return weft_trace_get_counts (self->trace);
}

/* A @request of 0 is none. */
static WeftLinkEnd
make_end (Fixture *self, WeftTime time, WeftLaneId peer, guint64 tag, guint64 request)
{
  return (WeftLinkEnd){ .time = time,
                        .scope = self->world,
                        .peer = peer,
                        .tag = tag,
                        .request = request,
                        .has_request = request != 0 };
}

static void
send_to_1 (Fixture *self, WeftTime time, guint64 tag, guint64 request)
{
  WeftLinkEnd end = make_end (self, time, 1, tag, request);

  weft_lane_builder_send (self->lanes[0], &end);
}

static void
receive_from_0 (Fixture *self, WeftLaneId lane, WeftTime time, guint64 tag, guint64 request)
{
  WeftLinkEnd end = make_end (self, time, 0, tag, request);

  weft_lane_builder_receive (self->lanes[lane], &end);
}

static void
assert_arrives (Fixture *self, guint32 send, WeftLaneId lane, guint32 row)
{
  WeftEndpointRef partner = weft_trace_get_partner (self->trace, (WeftEndpointRef){ 0, send });

  g_assert_cmpuint (partner.lane, ==, lane);
  g_assert_cmpuint (partner.row, ==, row);
}

static void
test_receives_queue_where_posted (Fixture *self, gconstpointer data)
{
  send_to_1 (self, 1, 7, 0);
  send_to_1 (self, 2, 7, 0);
  weft_lane_builder_post_request (self->lanes[1], 0, 11, 0, 0);
  weft_lane_builder_post_request (self->lanes[1], 0, 12, 0, 0);
  receive_from_0 (self, 1, 5, 7, 12);
  receive_from_0 (self, 1, 6, 7, 11);

  g_assert_cmpuint (finish (self)->instants, ==, 0);
  assert_arrives (self, 0, 1, 1);
  assert_arrives (self, 1, 1, 0);
}

static void
test_tags_and_threads (Fixture *self, gconstpointer data)
{
  send_to_1 (self, 1, 1, 0);
  send_to_1 (self, 2, 2, 0);
  send_to_1 (self, 3, 1, 0);
  send_to_1 (self, 4, 3, 0);
  receive_from_0 (self, 1, 1, 2, 0);
  receive_from_0 (self, 2, 6, 1, 0);
  receive_from_0 (self, 1, 7, 1, 0);

  g_assert_cmpuint (finish (self)->unmatched_sends, ==, 1);
  g_assert_cmpuint (weft_trace_get_counts (self->trace)->backward_messages, ==, 1);
  assert_arrives (self, 0, 2, 0);
  assert_arrives (self, 1, 1, 0);
  assert_arrives (self, 2, 1, 1);
  assert_arrives (self, 3, WEFT_NONE, WEFT_NONE);
}

static void
test_cancelled_and_open_requests (Fixture *self, gconstpointer data)
{
  send_to_1 (self, 1, 0, 5);
  weft_lane_builder_cancel_request (self->lanes[0], 5);
  send_to_1 (self, 2, 0, 5);
  g_assert_true (weft_lane_builder_complete_send (self->lanes[0], 9, 5));
  g_assert_false (weft_lane_builder_complete_send (self->lanes[0], 9, 5));
  weft_lane_builder_post_request (self->lanes[1], 0, 8, 0, 0);
  receive_from_0 (self, 1, 4, 0, 0);

  g_assert_cmpuint (finish (self)->instants, ==, 1);
  g_assert_true (weft_test_has_diagnostic (self->trace, "no record of completion"));
  assert_arrives (self, 0, WEFT_NONE, WEFT_NONE);
  assert_arrives (self, 1, 1, 0);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add ("/matching/posting-order", Fixture, NULL, set_up, test_receives_queue_where_posted,
              tear_down);
  g_test_add ("/matching/tags-and-threads", Fixture, NULL, set_up, test_tags_and_threads,
              tear_down);
  g_test_add ("/matching/requests", Fixture, NULL, set_up, test_cancelled_and_open_requests,
              tear_down);

  return g_test_run ();
}
