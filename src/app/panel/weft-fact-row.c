#include "config.h"

#include "app/panel/weft-fact-row.h"

#include <glib/gi18n.h>

#include "app/views/weft-css.h"

/* A longer value opens in a window of its own. */
#define MOST_BYTES 400

/* A longer key may not fit its line. */
#define LONGEST_UNBROKEN_KEY 16

/* Score-P's flags have keys of forty capitals, which take the room that "true" leaves. */
#define LONGEST_NARROW_KEY 24
#define LONGEST_FLAG 5
#define FLAG_WIDTH 48

#define KEY_SHARE 0.42
#define WIDEST_KEY 220
#define SPACING 8
#define LEAST_WIDTH 160

struct _WeftFactRow
{
  GtkWidget parent_instance;

  GtkLabel *key;
  GtkLabel *value;
  const WeftFact *fact;
  gboolean has_wide_key;
};

static guint activated_signal;

G_DEFINE_FINAL_TYPE (WeftFactRow, weft_fact_row, GTK_TYPE_WIDGET)

static gboolean
emit_activated (gpointer self)
{
  g_signal_emit (self, activated_signal, 0);

  return G_SOURCE_REMOVE;
}

/* Following a link changes the label, which must not happen while it handles the click. */
static gboolean
on_link_activated (WeftFactRow *self)
{
  g_idle_add_full (G_PRIORITY_HIGH, emit_activated, g_object_ref (self), g_object_unref);

  return GDK_EVENT_STOP;
}

/* The values of all rows begin at one place, except after a wide key. A label alone has the row. */
static GtkAllocation
place_label (WeftFactRow *self, GtkWidget *label, int width)
{
  int key_width =
      self->has_wide_key ? width - FLAG_WIDTH : MIN ((int) (width * KEY_SHARE), WIDEST_KEY);
  GtkAllocation place = { .width = width };

  if (gtk_widget_get_visible (GTK_WIDGET (self->key))
      && gtk_widget_get_visible (GTK_WIDGET (self->value)))
    place = label == GTK_WIDGET (self->key)
                ? (GtkAllocation){ .width = key_width - SPACING }
                : (GtkAllocation){ .x = key_width, .width = width - key_width };
  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    place.x = width - place.x - place.width;
  gtk_widget_measure (label, GTK_ORIENTATION_VERTICAL, place.width, NULL, &place.height, NULL,
                      NULL);

  return place;
}

static GtkSizeRequestMode
weft_fact_row_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
weft_fact_row_measure (GtkWidget *widget,
                       GtkOrientation orientation,
                       int for_size,
                       int *minimum,
                       int *natural,
                       int *minimum_baseline,
                       int *natural_baseline)
{
  *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : 0;
  for (GtkWidget *label = gtk_widget_get_first_child (widget);
       label != NULL && orientation == GTK_ORIENTATION_VERTICAL;
       label = gtk_widget_get_next_sibling (label))
    if (gtk_widget_get_visible (label))
      {
        int height =
            place_label (WEFT_FACT_ROW (widget), label, MAX (for_size, LEAST_WIDTH)).height;

        *minimum = MAX (*minimum, height);
      }
  *natural = *minimum;
}

static void
weft_fact_row_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  for (GtkWidget *label = gtk_widget_get_first_child (widget); label != NULL;
       label = gtk_widget_get_next_sibling (label))
    if (gtk_widget_get_visible (label))
      {
        GtkAllocation place = place_label (WEFT_FACT_ROW (widget), label, width);

        gtk_widget_size_allocate (label, &place, -1);
      }
}

static void
weft_fact_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), WEFT_TYPE_FACT_ROW);

  G_OBJECT_CLASS (weft_fact_row_parent_class)->dispose (object);
}

static void
weft_fact_row_class_init (WeftFactRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_fact_row_dispose;
  widget_class->get_request_mode = weft_fact_row_get_request_mode;
  widget_class->measure = weft_fact_row_measure;
  widget_class->size_allocate = weft_fact_row_size_allocate;
  activated_signal = g_signal_new ("activated", WEFT_TYPE_FACT_ROW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-fact-row.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftFactRow, key);
  gtk_widget_class_bind_template_child (widget_class, WeftFactRow, value);
  gtk_widget_class_bind_template_callback (widget_class, on_link_activated);
}

static void
weft_fact_row_init (WeftFactRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
dup_markup (const WeftFact *fact)
{
  g_autofree char *start = g_strndup (fact->value, MOST_BYTES);
  g_autofree char *valid = g_utf8_make_valid (start, -1);

  if (fact->link.kind != WEFT_REF_NONE || fact->kind == WEFT_FACT_SOURCE)
    return g_markup_printf_escaped ("<a href=\"#\">%s</a>", valid);
  if (fact->kind == WEFT_FACT_LISTING)
    return g_markup_printf_escaped ("<a href=\"#\">%s</a>", _ ("Show…"));
  if (strlen (fact->value) > MOST_BYTES)
    return g_markup_printf_escaped ("%s <a href=\"#\">%s</a>", valid, _ ("Show all…"));

  return g_markup_escape_text (valid, -1);
}

/* Pango would break "cali.caliper.version" or "edgeModificationCount" before its last letter. */
static char *
dup_breakable (const char *key)
{
  GString *text = g_string_new (NULL);
  gboolean is_long = strlen (key) > LONGEST_UNBROKEN_KEY;

  for (const char *p = key; *p != '\0'; p++)
    {
      g_string_append_c (text, *p);
      if (is_long && (*p == '.' || *p == '_' || (g_ascii_islower (p[0]) && g_ascii_isupper (p[1]))))
        g_string_append (text, "\u200b");
    }

  return g_string_free (text, FALSE);
}

/**
 * weft_fact_row_show:
 * @fact: (nullable) (transfer none): has to last until the next call; %NULL hides the row
 */
void
weft_fact_row_show (WeftFactRow *self, const WeftFact *fact)
{
  g_autofree char *markup = fact != NULL ? dup_markup (fact) : NULL;
  g_autofree char *key = fact != NULL ? dup_breakable (fact->key) : NULL;

  self->fact = fact;
  gtk_widget_set_visible (GTK_WIDGET (self), fact != NULL);
  if (fact == NULL)
    return;

  self->has_wide_key = strlen (fact->key) > LONGEST_NARROW_KEY && strlen (markup) <= LONGEST_FLAG;

  /* Most keys stay from one selection to the next, and setting one costs a layout. */
  if (!g_str_equal (gtk_label_get_label (self->key), key))
    gtk_label_set_label (self->key, key);
  if (!g_str_equal (gtk_label_get_label (self->value), markup))
    gtk_label_set_label (self->value, markup);

  gtk_widget_set_visible (GTK_WIDGET (self->key), *fact->key != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->value), fact->kind != WEFT_FACT_SECTION);
  weft_css_set_class (self, "section", fact->kind == WEFT_FACT_SECTION);
  weft_css_set_class (self->value, "warning", fact->kind == WEFT_FACT_PROBLEM);
}

/**
 * weft_fact_row_get_fact:
 *
 * Returns: (transfer none) (nullable)
 */
const WeftFact *
weft_fact_row_get_fact (WeftFactRow *self)
{
  return self->fact;
}
