/* The logs that Ř writes with PIR_DEBUG, and bare PIR text. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/pir/pir-graph.h"
#include "loading/weft-lines.h"

#define FRAME_TOP "┌"
#define FRAME_SIDE "│"
#define FRAME_STAGE "├"
#define FRAME_BOTTOM "└"
#define FRAME_RULE "─"
#define PROMISE_PREFIX "Prom "

typedef struct
{
  WeftBuilder *builder;
  WeftCatalog *catalog;
  const char *file;
  WeftIdMap groups; /* by name */

  /* What the frame around the current line says. */
  gboolean is_in_frame;
  WeftStringId function;
  WeftStringId stage;
  WeftProperty heading[PIR_MAX_PROPERTIES];
  guint n_headings;

  /* The body that is being collected. */
  GString *text;
  guint64 first_line;
  gint64 promise; /* -1 for the function's own body */
  PirBody body;

  guint n_graphs;
  guint64 n_broken;
  guint64 first_broken_line;
} Log;

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  const char *start = head + strspn (head, "\r\n ");

  if (strstr (head, FRAME_TOP FRAME_RULE) != NULL && strstr (head, FRAME_STAGE FRAME_RULE) != NULL)
    return strstr (head, "\nBB") != NULL || strstr (head, " Context: ") != NULL
               ? WEFT_CONFIDENCE_CERTAIN
               : WEFT_CONFIDENCE_NONE;

  /* Bare text may follow the name of its function. */
  if (!pir_is_block_heading (start) && (start = strstr (head, "\nBB")) != NULL)
    start++;

  return start != NULL && pir_is_block_heading (start) && strstr (start, "\n  ") != NULL
             ? WEFT_CONFIDENCE_LIKELY
             : WEFT_CONFIDENCE_NONE;
}

static WeftGraphGroupId
ensure_group (Log *self, WeftGraphGroupId parent, const char *text)
{
  WeftStringId name = weft_catalog_add_string (self->catalog, text);
  WeftGraphGroupId group = weft_id_map_lookup (&self->groups, weft_id_pair (parent, name));

  if (group == WEFT_ID_MAP_MISSING)
    {
      group = weft_graph_store_add_group (weft_builder_get_graphs (self->builder), parent, name, 0);
      weft_id_map_insert (&self->groups, weft_id_pair (parent, name), group);
    }

  return group;
}

/* A promise has a group of its own, since its stages follow each other and not the body. */
static WeftGraphGroupId
get_group (Log *self)
{
  WeftGraphGroupId function = ensure_group (
      self, WEFT_NONE,
      self->function != 0 ? weft_catalog_get_string (self->catalog, self->function) : self->file);
  g_autofree char *promise = g_strdup_printf ("Promise %lld", (long long) self->promise);

  return self->promise < 0 ? function : ensure_group (self, function, promise);
}

static WeftStringId
name_graph (Log *self)
{
  const char *stage =
      self->stage != 0 ? weft_catalog_get_string (self->catalog, self->stage) : "PIR";
  g_autofree char *name =
      self->promise < 0 ? g_strdup (stage)
                        : g_strdup_printf ("Promise %lld, %s", (long long) self->promise, stage);

  return weft_catalog_add_string (self->catalog, name);
}

static void
end_body (Log *self)
{
  PirGraphInfo info = { .text = self->text->str, .length = self->text->len };

  if (self->text->len == 0)
    return;

  pir_body_parse (&self->body, info.text, info.length);
  if (!self->body.is_whole && self->n_broken++ == 0)
    self->first_broken_line = self->first_line;

  info.group = get_group (self);
  info.name = name_graph (self);
  info.n_properties = self->n_headings;
  memcpy (info.properties, self->heading, sizeof self->heading);
  pir_graph_add (self->builder, &self->body, &info);

  self->n_graphs++;
  g_string_truncate (self->text, 0);
  weft_builder_publish (self->builder);
}

/* The first line of a frame names the function, and the others are "Key: value". */
static void
read_heading (Log *self, char *text)
{
  char *colon;

  if (g_str_has_suffix (g_strchomp (text), FRAME_SIDE))
    text[strlen (text) - strlen (FRAME_SIDE)] = '\0';
  g_strstrip (text);

  if (self->function == 0)
    self->function = weft_catalog_add_string (self->catalog, text);
  else if (self->stage == 0 && (colon = strstr (text, ": ")) != NULL
           && self->n_headings < PIR_MAX_PROPERTIES)
    self->heading[self->n_headings++] =
        weft_property_string (weft_catalog_add_string_len (self->catalog, text, colon - text),
                              weft_catalog_add_string (self->catalog, g_strchug (colon + 1)));
}

static gboolean
read_frame (Log *self, char *text)
{
  gboolean is_top = g_str_has_prefix (text, FRAME_TOP);

  if (g_str_has_prefix (text, FRAME_SIDE))
    {
      end_body (self);
      read_heading (self, text + strlen (FRAME_SIDE));
      return TRUE;
    }
  if (g_str_has_prefix (text, FRAME_STAGE))
    {
      end_body (self);
      for (text += strlen (FRAME_STAGE); g_str_has_prefix (text, FRAME_RULE);)
        text += strlen (FRAME_RULE);
      self->stage = weft_catalog_add_string (self->catalog, g_strstrip (text));
    }
  else if (is_top || g_str_has_prefix (text, FRAME_BOTTOM))
    {
      end_body (self);
      self->is_in_frame = is_top;
      self->function = self->stage = self->n_headings = 0;
    }
  else
    return FALSE;

  self->promise = -1;
  return TRUE;
}

/* On a terminal, Ř colours its frames. */
static void
strip_colours (char *text)
{
  char *kept = text = strchrnul (text, '\033');

  for (; *text != '\0'; text++)
    {
      if (text[0] == '\033' && text[1] == '[' && text[2 + strspn (text + 2, "0123456789;")] == 'm')
        text = strchr (text, 'm');
      else
        *kept++ = *text;
    }
  *kept = '\0';
}

static gboolean
repeats_first_heading (const Log *self, const char *text)
{
  gsize length = strcspn (self->text->str, "\n");

  return length > 0 && strncmp (self->text->str, text, length) == 0 && text[length] == '\0';
}

static WeftLineFate
read_line (const WeftLine *line, gpointer user_data, GError **error)
{
  Log *self = user_data;
  char *text = line->text;

  strip_colours (text);
  if (read_frame (self, text))
    return WEFT_LINE_IGNORED;

  if (g_str_has_prefix (text, PROMISE_PREFIX) && g_ascii_isdigit (text[strlen (PROMISE_PREFIX)]))
    {
      end_body (self);
      self->promise = g_ascii_strtoll (text + strlen (PROMISE_PREFIX), NULL, 10);
      return WEFT_LINE_IGNORED;
    }

  /* Bare bodies have nothing between them. */
  if (self->function == 0 && repeats_first_heading (self, text))
    {
      end_body (self);
      self->promise = -1;
    }

  /* Stages that print bytecode or LLVM IR have no such heading. */
  if (self->text->len == 0 && !pir_is_block_heading (text))
    return WEFT_LINE_IGNORED;

  if (self->text->len == 0)
    self->first_line = line->number;
  g_string_append_c (g_string_append (self->text, text), '\n');
  weft_builder_count_records (self->builder, 1);

  return WEFT_LINE_USED;
}

static gboolean
finish (Log *self, GError **error)
{
  end_body (self);
  if (self->n_graphs == 0)
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("the log holds no PIR; PIR_DEBUG=PrintPirAfterOpt makes Ř print it"));

  if (self->n_broken > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS,
                         _ ("%s: graphs that lack blocks or jumps: %llu, the first from line %llu"),
                         self->file, (unsigned long long) self->n_broken,
                         (unsigned long long) self->first_broken_line);
  else if (self->is_in_frame)
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS,
                         _ ("%s ends before its last function does, so graphs may be missing"),
                         self->file);

  return TRUE;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Log log = {
    .builder = builder,
    .catalog = weft_builder_get_catalog (builder),
    .file = weft_source_get_name (request->sources[0]),
    .text = text,
    .promise = -1,
  };
  gboolean succeeded = weft_read_lines (request->sources[0], builder, read_line, &log, error)
                       && finish (&log, error);

  weft_id_map_clear (&log.groups);
  pir_body_clear (&log.body);

  return succeeded;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*-pir-function.log", "*.pir", NULL };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "pir",
    .title = N_ ("Ř PIR log"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_EACH,
    .sniff = sniff,
    .load = load,
  };

  return &loader;
}
