#include "config.h"

#include "findings/script.h"

Script
script_begin (guint n_lanes, ScriptLanes kind)
{
  Script self = { .builder = weft_builder_new ("script"), .n_lanes = n_lanes };
  WeftCatalog *catalog = weft_builder_get_catalog (self.builder);
  WeftLaneGroupId process = weft_builder_add_lane_group (
      self.builder, &(WeftLaneGroup){ .kind = WEFT_LANE_GROUP_PROCESS, .parent = WEFT_NONE });

  self.world = weft_catalog_add_scope (catalog, &(WeftScope){ .kind = WEFT_LINK_MESSAGE });
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      WeftLaneInfo info = WEFT_LANE_INFO_INIT;

      info.rank = kind == SCRIPT_RANKS ? lane : WEFT_NONE;
      info.group = kind == SCRIPT_RANKS ? WEFT_NONE : process;
      info.kind = kind == SCRIPT_HOST_AND_DEVICE && lane > 0 ? WEFT_LANE_DEVICE : WEFT_LANE_THREAD;
      weft_builder_add_lane (self.builder, &info);
    }
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    self.lanes[lane] = weft_builder_open_lane (self.builder, lane);

  return self;
}

WeftTrace *
script_finish (Script *self)
{
  g_autoptr (WeftBuilder) builder = g_steal_pointer (&self->builder);
  g_autoptr (GError) error = NULL;
  WeftTrace *trace = weft_builder_finish (builder, &error);

  g_assert_no_error (error);

  return trace;
}

static void
enter (Script *self, WeftLaneId lane, const char *name, WeftCategory category)
{
  weft_lane_builder_enter (
      self->lanes[lane], self->now[lane],
      weft_catalog_add_plain_name (weft_builder_get_catalog (self->builder), name, category), 0);
}

WeftRange
script_span (Script *self,
             WeftLaneId lane,
             const char *name,
             WeftCategory category,
             WeftTime length)
{
  enter (self, lane, name, category);
  self->now[lane] += length;
  weft_lane_builder_leave (self->lanes[lane], self->now[lane], 0, 0);

  return (WeftRange){ self->now[lane] - length, self->now[lane] };
}

WeftRange
script_work (Script *self, WeftLaneId lane, WeftTime length)
{
  return script_span (self, lane, "work", WEFT_CATEGORY_COMPUTATION, length);
}

static void
wait_until (Script *self, WeftLaneId lane, WeftTime ready)
{
  self->waited += MAX (ready - self->now[lane], 0);
  self->now[lane] = MAX (self->now[lane], ready) + SCRIPT_OVERHEAD;
}

static WeftTime
send_and_wait (Script *self, WeftLaneId from, WeftLaneId to, WeftTime ready)
{
  WeftTime sent = self->now[from];

  enter (self, from, "MPI_Send", WEFT_CATEGORY_MPI);
  weft_lane_builder_send (self->lanes[from],
                          &(WeftLinkEnd){ .time = sent, .scope = self->world, .peer = to });
  wait_until (self, from, ready);
  weft_lane_builder_leave (self->lanes[from], self->now[from], 0, 0);

  return sent;
}

WeftTime
script_send (Script *self, WeftLaneId from, WeftLaneId to)
{
  return send_and_wait (self, from, to, 0);
}

void
script_receive (Script *self, WeftLaneId from, WeftLaneId to, WeftTime sent)
{
  enter (self, to, "MPI_Recv", WEFT_CATEGORY_MPI);
  wait_until (self, to, sent);
  weft_lane_builder_receive (
      self->lanes[to], &(WeftLinkEnd){ .time = self->now[to], .scope = self->world, .peer = from });
  weft_lane_builder_leave (self->lanes[to], self->now[to], 0, 0);
}

void
script_synchronous_send (Script *self, WeftLaneId from, WeftLaneId to)
{
  script_receive (self, from, to, send_and_wait (self, from, to, self->now[to]));
}

void
script_collective (Script *self, WeftPattern pattern, WeftLaneId root)
{
  WeftOperationId operation =
      weft_catalog_add_operation (weft_builder_get_catalog (self->builder),
                                  &(WeftOperation){ .pattern = pattern, .root = root });
  Script before = *self;

  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    {
      WeftTime ready = 0;

      for (WeftLaneId other = 0; other < self->n_lanes; other++)
        if (pattern == WEFT_PATTERN_ALL_TO_ALL || (pattern == WEFT_PATTERN_SCAN && other < lane)
            || (pattern == WEFT_PATTERN_ONE_TO_ALL && other == root)
            || (pattern == WEFT_PATTERN_ALL_TO_ONE && lane == root))
          ready = MAX (ready, before.now[other]);

      enter (self, lane, "MPI_Collective", WEFT_CATEGORY_MPI);
      wait_until (self, lane, ready);
      weft_lane_builder_add_member (self->lanes[lane],
                                    &(WeftMember){ .range = { before.now[lane], self->now[lane] },
                                                   .scope = self->world,
                                                   .operation = operation,
                                                   .rank = lane });
      weft_lane_builder_leave (self->lanes[lane], self->now[lane], 0, 0);
    }
}
