#include "config.h"

#include "app/views/weft-toolbar.h"

#define SPACING 4

/* A child that expands, such as a status, claims no more, so that its text moves nothing. */
#define MOST_CLAIMED 160

struct _WeftToolbar
{
  GtkWidget parent_instance;
};

/**
 * Row:
 * @end: (nullable): the first child of the next row
 * @spare: the width that is left for those that expand
 */
typedef struct
{
  GtkWidget *end;
  int spare;
  int n_expanding;
  int height;
} Row;

G_DEFINE_FINAL_TYPE (WeftToolbar, weft_toolbar, GTK_TYPE_WIDGET)

static GtkWidget *
skip_hidden (GtkWidget *child)
{
  while (child != NULL && !gtk_widget_should_layout (child))
    child = gtk_widget_get_next_sibling (child);

  return child;
}

static GtkWidget *
get_next (GtkWidget *child)
{
  return skip_hidden (gtk_widget_get_next_sibling (child));
}

static gboolean
expands (GtkWidget *child)
{
  return gtk_widget_compute_expand (child, GTK_ORIENTATION_HORIZONTAL);
}

static int
get_claim (GtkWidget *child, int row_width)
{
  int least, natural;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &natural, NULL, NULL);

  return MAX (least, MIN (MIN (natural, row_width), expands (child) ? MOST_CLAIMED : G_MAXINT));
}

static Row
fill_row (GtkWidget *first, int width)
{
  Row row = { first, width, 0, 0 };

  for (; row.end != NULL; row.end = get_next (row.end))
    {
      int claim = get_claim (row.end, width) + (row.end != first ? SPACING : 0);
      int height;

      if (claim > row.spare && row.end != first)
        break;

      gtk_widget_measure (row.end, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
      row.spare -= claim;
      row.n_expanding += expands (row.end);
      row.height = MAX (row.height, height);
    }

  return row;
}

static void
weft_toolbar_measure (GtkWidget *widget,
                      GtkOrientation orientation,
                      int for_size,
                      int *least,
                      int *natural,
                      int *least_baseline,
                      int *natural_baseline)
{
  GtkWidget *first = skip_hidden (gtk_widget_get_first_child (widget));
  Row row = { .end = first };

  *least = *natural = 0;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      for (GtkWidget *child = first; child != NULL; child = get_next (child))
        *least = MAX (*least, get_claim (child, 0));
      *natural = G_MAXINT - fill_row (first, G_MAXINT).spare;
      return;
    }

  while (row.end != NULL)
    {
      row = fill_row (row.end, for_size >= 0 ? for_size : G_MAXINT);
      *least = *natural += row.height + (row.end != NULL ? SPACING : 0);
    }
}

static void
weft_toolbar_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  GtkWidget *child = skip_hidden (gtk_widget_get_first_child (widget));

  for (int y = 0; child != NULL;)
    {
      Row row = fill_row (child, width);

      for (int x = 0; child != row.end; child = get_next (child))
        {
          int own = get_claim (child, width)
                    + (expands (child) ? MAX (row.spare, 0) / MAX (row.n_expanding, 1) : 0);

          gtk_widget_size_allocate (
              child, &(GtkAllocation){ is_mirrored ? width - x - own : x, y, own, row.height }, -1);
          x += own + SPACING;
        }
      y += row.height + SPACING;
    }
}

static GtkSizeRequestMode
weft_toolbar_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
weft_toolbar_dispose (GObject *object)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL;)
    gtk_widget_unparent (child);

  G_OBJECT_CLASS (weft_toolbar_parent_class)->dispose (object);
}

static void
weft_toolbar_class_init (WeftToolbarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_toolbar_dispose;
  widget_class->get_request_mode = weft_toolbar_get_request_mode;
  widget_class->measure = weft_toolbar_measure;
  widget_class->size_allocate = weft_toolbar_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void
weft_toolbar_init (WeftToolbar *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "toolbar");
  gtk_widget_add_css_class (GTK_WIDGET (self), "view-toolbar");
}
