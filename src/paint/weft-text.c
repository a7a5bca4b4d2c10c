#include "config.h"

#include "paint/weft-text.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "util/weft-format.h"

#define MAX_CACHED 8192
#define MAX_CHARACTERS 300

/* Ellipsized labels are shaped for widths in these steps, so that zooming finds them again. */
#define WIDTH_STEP 10
#define LEAST_WIDTH 20

/* Fewer bytes than this before an ellipsis tell nothing. */
#define LEAST_KEPT 3

typedef struct
{
  char *text;
  WeftFont font;
  int max_width;

  PangoLayout *layout;
  double width;
  int height;
  cairo_surface_t *mask; /* three times as quick to draw as the glyphs */
  double mask_scale;
} Shaped;

struct _WeftText
{
  PangoContext *context;
  PangoFontDescription *fonts[WEFT_N_FONTS];
  GHashTable *shaped;
};

static guint
shaped_hash (gconstpointer key)
{
  const Shaped *shaped = key;

  return g_str_hash (shaped->text) + shaped->max_width * WEFT_N_FONTS + shaped->font;
}

static gboolean
shaped_equal (gconstpointer a, gconstpointer b)
{
  const Shaped *first = a;
  const Shaped *second = b;

  return first->font == second->font && first->max_width == second->max_width
         && g_str_equal (first->text, second->text);
}

static void
shaped_free (gpointer data)
{
  Shaped *shaped = data;

  g_free (shaped->text);
  g_object_unref (shaped->layout);
  cairo_surface_destroy (shaped->mask);
  g_free (shaped);
}

/**
 * weft_text_new:
 *
 * Returns: (transfer full)
 */
WeftText *
weft_text_new (void)
{
  static const char *const fonts[WEFT_N_FONTS] = {
    [WEFT_FONT_NORMAL] = "Adwaita Sans,Cantarell,Sans 12px",
    [WEFT_FONT_SMALL] = "Adwaita Sans,Cantarell,Sans 11px",
    [WEFT_FONT_BOLD] = "Adwaita Sans,Cantarell,Sans Bold 12px",
    [WEFT_FONT_MONOSPACE] = "Monospace 11px",
  };
  g_autoptr (PangoFontMap) font_map = pango_cairo_font_map_new ();
  cairo_font_options_t *options = cairo_font_options_create ();
  WeftText *self = g_new0 (WeftText, 1);

  /* Unhinted metrics are the same at every scale and on every kind of surface. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  self->context = pango_font_map_create_context (font_map);
  pango_cairo_context_set_font_options (self->context, options);
  cairo_font_options_destroy (options);

  self->shaped = g_hash_table_new_full (shaped_hash, shaped_equal, shaped_free, NULL);
  for (guint i = 0; i < WEFT_N_FONTS; i++)
    self->fonts[i] = pango_font_description_from_string (fonts[i]);

  return self;
}

void
weft_text_free (WeftText *self)
{
  for (guint i = 0; i < WEFT_N_FONTS; i++)
    pango_font_description_free (self->fonts[i]);
  g_hash_table_unref (self->shaped);
  g_object_unref (self->context);
  g_free (self);
}

static Shaped *
shape (WeftText *self, WeftFont font, const char *text, int max_width)
{
  Shaped *shaped = g_hash_table_lookup (
      self->shaped, &(Shaped){ .text = (char *) text, .font = font, .max_width = max_width });
  g_autofree char *start = NULL;
  g_autofree char *printable = NULL;
  int width;

  if (shaped != NULL)
    return shaped;
  if (g_hash_table_size (self->shaped) >= MAX_CACHED)
    g_hash_table_remove_all (self->shaped);

  start = g_strndup (text, MAX_CHARACTERS);
  printable = weft_format_printable (start);

  shaped = g_new (Shaped, 1);
  *shaped = (Shaped){ .text = g_strdup (text),
                      .font = font,
                      .max_width = max_width,
                      .layout = pango_layout_new (self->context) };
  pango_layout_set_font_description (shaped->layout, self->fonts[font]);
  pango_layout_set_single_paragraph_mode (shaped->layout, TRUE);
  pango_layout_set_auto_dir (shaped->layout, FALSE);
  pango_layout_set_text (shaped->layout, printable, -1);
  if (max_width > 0)
    {
      pango_layout_set_width (shaped->layout, max_width * PANGO_SCALE);
      pango_layout_set_ellipsize (shaped->layout, PANGO_ELLIPSIZE_END);
    }
  pango_layout_get_pixel_size (shaped->layout, &width, &shaped->height);
  shaped->width = width;
  g_hash_table_add (self->shaped, shaped);

  return shaped;
}

double
weft_text_measure (WeftText *self, WeftFont font, const char *text)
{
  return shape (self, font, text, 0)->width;
}

static cairo_surface_t *
get_mask (Shaped *shaped, double scale)
{
  cairo_t *cr;

  if (shaped->mask_scale == scale)
    return shaped->mask;

  cairo_surface_destroy (shaped->mask);
  shaped->mask = cairo_image_surface_create (CAIRO_FORMAT_A8, ceil ((shaped->width + 1) * scale),
                                             ceil (shaped->height * scale));
  shaped->mask_scale = scale;
  cairo_surface_set_device_scale (shaped->mask, scale, scale);

  cr = cairo_create (shaped->mask);
  pango_cairo_show_layout (cr, shaped->layout);
  cairo_destroy (cr);

  return shaped->mask;
}

static gboolean
is_mere_stub (const Shaped *shaped)
{
  for (const GSList *run = pango_layout_get_line_readonly (shaped->layout, 0)->runs; run != NULL;
       run = run->next)
    {
      const PangoItem *item = ((PangoGlyphItem *) run->data)->item;

      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
        return item->offset < LEAST_KEPT;
    }

  return FALSE;
}

/* Returns the width that was drawn. */
double
weft_text_draw (WeftText *self, cairo_t *cr, const WeftLabel *label)
{
  cairo_surface_t *target = cairo_get_target (cr);
  Shaped *shaped = shape (self, label->font, label->text, 0);
  cairo_matrix_t matrix;
  double x, y;

  if (label->max_width != 0 && shaped->width > label->max_width)
    {
      if (label->max_width < LEAST_WIDTH)
        return 0;
      shaped =
          shape (self, label->font, label->text, (int) label->max_width / WIDTH_STEP * WIDTH_STEP);
      if (is_mere_stub (shaped))
        return 0;
    }

  x = round (label->x - label->align * shaped->width);
  y = round (label->y - shaped->height / 2.0);
  weft_colour_apply (label->colour, cr);
  cairo_get_matrix (cr, &matrix);

  if (cairo_surface_get_type (target) == CAIRO_SURFACE_TYPE_IMAGE && matrix.xx == 1
      && matrix.yy == 1)
    {
      double scale;

      cairo_surface_get_device_scale (target, &scale, &scale);
      cairo_mask_surface (cr, get_mask (shaped, scale), x, y);
    }
  else
    {
      cairo_move_to (cr, x, y);
      pango_cairo_show_layout (cr, shaped->layout);
      cairo_new_path (cr);
    }

  return shaped->width;
}
