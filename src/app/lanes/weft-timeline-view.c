#include "config.h"

#include "app/lanes/weft-timeline-view.h"

#include "app/findings/weft-finding-list.h"

struct _WeftTimelineView
{
  WeftLaneView parent_instance;

  GtkWidget *counters_button;
};

G_DEFINE_FINAL_TYPE (WeftTimelineView, weft_timeline_view, WEFT_TYPE_LANE_VIEW)

static void
on_trace_changed (WeftTimelineView *self, WeftSession *session)
{
  gtk_widget_set_visible (self->counters_button,
                          weft_trace_get_counts (weft_session_get_trace (session))->samples > 0);
}

static void
weft_timeline_view_constructed (GObject *object)
{
  WeftSession *session = weft_view_get_session (WEFT_VIEW (object));

  G_OBJECT_CLASS (weft_timeline_view_parent_class)->constructed (object);

  weft_lane_view_add_footer (WEFT_LANE_VIEW (object), weft_finding_list_new (session));
  g_signal_connect_object (session, "trace-changed", G_CALLBACK (on_trace_changed), object,
                           G_CONNECT_SWAPPED);
  on_trace_changed (WEFT_TIMELINE_VIEW (object), session);
}

static void
weft_timeline_view_class_init (WeftTimelineViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = weft_timeline_view_constructed;
}

static void
weft_timeline_view_init (WeftTimelineView *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-timeline-controls.ui");

  self->counters_button = GTK_WIDGET (gtk_builder_get_object (builder, "counters_button"));
  g_object_bind_property (self->counters_button, "active",
                          weft_lane_view_get_canvas (WEFT_LANE_VIEW (self)), "shows-counters",
                          G_BINDING_BIDIRECTIONAL);
  weft_lane_view_add_controls (WEFT_LANE_VIEW (self), self->counters_button);
}
