#include "config.h"

#include "loaders/igv-xml/reader.h"

#include <glib/gi18n-lib.h>

#include "loaders/jvm-graphs/classifier.h"
#include "model/weft-string-cache.h"
#include "util/weft-error.h"

/* Difference coding lets a few bytes repeat a whole graph. Past this many repeated nodes and
 * edges, and one more for each byte read, the file is taken for a bomb. */
#define MAX_INHERITED 20000000

typedef enum
{
  GROUP_OPENED,
  GROUP_ANNOUNCED, /* its properties are complete, and a client may be waiting for an answer */
  GROUP_ACCEPTED,
  GROUP_DECLINED,
  GROUP_ADDED,
} GroupState;

typedef struct _Frame Frame;

/* An open element that can have properties. */
struct _Frame
{
  Frame *parent;
  Frame *spare_child; /* kept with its storage, for the next element at that depth */
  Element element;
  WeftStringId name; /* or its id */
  WeftKeyedRows properties;

  GroupState state;
  WeftGraphGroupId group;
  WeftGraphBuilder *differences; /* of a group that is coded so */
  guint64 n_inheritable;

  guint32 method; /* a row of the reader's methods */
};

typedef struct
{
  WeftMethod method;
  WeftInlinedMethod place;
} PendingMethod;

struct _Reader
{
  WeftCatalog *catalog;
  WeftGraphStore *store;
  WeftStringCache *strings;
  Classifier *classifier;

  Frame root;
  Frame *frame;
  guint32 attributes[N_ATTRIBUTES];
  guint present; /* a bit for each of the attributes */
  WeftStringId key;
  GString *text;
  WeftVector methods; /* PendingMethod, until their group is added */

  WeftSavedView view;
  WeftVector visible_nodes; /* WeftStringId */

  WeftGraphBuilder *whole_graphs;
  WeftGraphBuilder *graph; /* that one, or a group's */
  guint64 n_inherited;
  guint64 n_bytes;
  gboolean has_content;
  gboolean has_gone_on; /* with a group at the top, and without an answer */
};

Reader *
reader_new (WeftBuilder *builder, const char *origin)
{
  Reader *self = g_new0 (Reader, 1);

  self->catalog = weft_builder_get_catalog (builder);
  self->store = weft_builder_get_graphs (builder);
  self->strings = weft_string_cache_new (self->catalog);
  self->classifier = classifier_new (builder, origin);
  self->root.element = ELEMENT_STREAM;
  self->frame = &self->root;
  self->text = g_string_new (NULL);
  self->whole_graphs = weft_graph_builder_new (self->store);

  return self;
}

void
reader_free (Reader *self)
{
  for (Frame *frame = self->root.spare_child, *next; frame != NULL; frame = next)
    {
      next = frame->spare_child;
      weft_keyed_rows_clear (&frame->properties);
      g_clear_pointer (&frame->differences, weft_graph_builder_free);
      g_free (frame);
    }
  weft_string_cache_free (self->strings);
  classifier_free (self->classifier);
  g_string_free (self->text, TRUE);
  weft_vector_clear (&self->methods);
  weft_vector_clear (&self->visible_nodes);
  weft_graph_builder_free (self->whole_graphs);
  g_free (self);
}

static guint32
get_attribute (const Reader *self, Attribute attribute)
{
  return self->present & ATTRIBUTE_BIT (attribute) ? self->attributes[attribute] : 0;
}

static const char *
get_text (const Reader *self, Attribute attribute)
{
  return weft_catalog_get_string (self->catalog, get_attribute (self, attribute));
}

static gboolean
get_flag (const Reader *self, Attribute attribute)
{
  return g_str_equal (get_text (self, attribute), "true")
         || g_str_equal (get_text (self, attribute), "1");
}

static Frame *
push_frame (Reader *self, Element element, Attribute name)
{
  Frame *parent = self->frame;

  if (parent->spare_child == NULL)
    parent->spare_child = g_new0 (Frame, 1);

  self->frame = parent->spare_child;
  self->frame->parent = parent;
  self->frame->element = element;
  self->frame->name = get_attribute (self, name);
  weft_keyed_rows_reset (&self->frame->properties);

  return self->frame;
}

static void
set_property (Frame *frame, WeftProperty property)
{
  weft_keyed_rows_put (&frame->properties, &property, sizeof property.key, sizeof property);
}

static WeftPropertiesId
store_properties (Reader *self, const Frame *frame)
{
  return weft_catalog_add_properties (self->catalog, frame->properties.rows.data,
                                      frame->properties.rows.length);
}

static WeftStringId
get_property (const Frame *frame, WeftStringId key, WeftStringId otherwise)
{
  guint32 row = weft_keyed_rows_find (&frame->properties, &key, sizeof key, sizeof (WeftProperty));

  if (row == WEFT_KEYED_ROWS_ABSENT)
    return otherwise;

  return weft_vector_index (&frame->properties.rows, WeftProperty, row).number;
}

/* The property wins over the attribute. */
static WeftStringId
get_name (const Reader *self, const Frame *frame)
{
  return get_property (frame, self->classifier->keys[KEY_NAME], frame->name);
}

static WeftStringId
add_trimmed (Reader *self, const char *start, const char *end)
{
  while (start < end && g_ascii_isspace (*start))
    start++;
  while (end > start && g_ascii_isspace (end[-1]))
    end--;

  return weft_string_cache_add (self->strings, start, end - start);
}

/* Keeps the indentation of the first line. IGV saves the CDATA markers as part of the text. */
static WeftStringId
add_listing (Reader *self)
{
  char *start = g_strchomp (self->text->str);
  char *first = start + strspn (start, " \t\r\n");

  if (g_str_has_prefix (first, "<![CDATA[") && g_str_has_suffix (first, "]]>"))
    {
      first[strlen (first) - strlen ("]]>")] = '\0';
      start = g_strchomp (first + strlen ("<![CDATA["));
      first = start + strspn (start, " \t\r\n");
    }
  while (first > start && first[-1] != '\n')
    first--;

  return weft_catalog_add_string (self->catalog, first);
}

static void
store_methods (Reader *self, WeftGraphGroupId group)
{
  PendingMethod *methods = self->methods.data;
  guint32 first_row = 0;

  for (guint32 i = 0; i < self->methods.length; i++)
    {
      WeftInlinedMethod place = methods[i].place;

      place.method = weft_graph_store_add_method (self->store, &methods[i].method);
      if (place.parent != WEFT_NONE)
        place.parent += first_row;
      first_row = weft_graph_store_add_inlined_method (self->store, group, &place) - i;
    }
  self->methods.length = 0;
}

/* A group is added as late as possible, so that one which is declined never shows. */
static WeftGraphGroupId
add_group (Reader *self, Frame *frame)
{
  if (frame->element != ELEMENT_GROUP)
    return WEFT_NONE;

  if (frame->state != GROUP_ADDED)
    {
      WeftGraphGroupId parent =
          frame->parent->element == ELEMENT_GROUP ? frame->parent->group : WEFT_NONE;

      frame->group = classifier_add_group (self->classifier, parent, get_name (self, frame),
                                           store_properties (self, frame));
      self->has_gone_on |= parent == WEFT_NONE && frame->state == GROUP_ANNOUNCED;
      frame->state = GROUP_ADDED;
      self->has_content = TRUE;
    }
  store_methods (self, frame->group);

  return frame->group;
}

static void
start_group (Reader *self)
{
  Frame *frame;

  add_group (self, self->frame);
  frame = push_frame (self, ELEMENT_GROUP, ATTRIBUTE_NAME);
  frame->state = GROUP_OPENED;
  frame->n_inheritable = 0;
  if (get_flag (self, ATTRIBUTE_DIFFERENCE))
    frame->differences = weft_graph_builder_new (self->store);
}

static void
end_group (Reader *self, Frame *frame)
{
  if (frame->state != GROUP_DECLINED)
    weft_graph_store_update_group (self->store, add_group (self, frame), get_name (self, frame),
                                   store_properties (self, frame));
  self->methods.length = 0;
  g_clear_pointer (&frame->differences, weft_graph_builder_free);
}

static void
start_method (Reader *self)
{
  Frame *caller = self->frame;
  Frame *frame = push_frame (self, ELEMENT_METHOD, ATTRIBUTE_NAME);
  const char *short_name = get_text (self, ATTRIBUTE_SHORT_NAME);

  frame->method = self->methods.length;
  *weft_vector_push (&self->methods, PendingMethod) = (PendingMethod){
    .method.name = frame->name,
    .method.short_name = add_trimmed (self, short_name, short_name + strlen (short_name)),
    .place.parent = caller->element == ELEMENT_METHOD ? caller->method : WEFT_NONE,
    .place.bci = (gint32) get_attribute (self, ATTRIBUTE_BCI),
  };
}

static WeftMethod *
get_method (Reader *self, const Frame *frame)
{
  return &weft_vector_index (&self->methods, PendingMethod, frame->method).method;
}

static void
start_graph (Reader *self)
{
  add_group (self, self->frame);
  self->graph = self->frame->differences;
  if (self->graph == NULL)
    weft_graph_builder_clear (self->graph = self->whole_graphs);
  else
    self->n_inherited += self->frame->n_inheritable;

  push_frame (self, ELEMENT_GRAPH, ATTRIBUTE_NAME);
}

static void
end_graph (Reader *self, Frame *frame)
{
  WeftGraphInfo info = {
    .group = add_group (self, frame->parent),
    .name = get_name (self, frame),
    .properties = store_properties (self, frame),
  };
  const WeftGraph *graph = classifier_commit (self->classifier, self->graph, info);

  frame->parent->n_inheritable =
      (guint64) graph->n_nodes + graph->n_edges + weft_graph_builder_get_n_dropped (self->graph);
  self->has_content = TRUE;
}

static WeftEdge
read_edge (const Reader *self)
{
  gboolean has_to_index = self->present & ATTRIBUTE_BIT (ATTRIBUTE_TO_INDEX);

  return (WeftEdge){
    .from = get_attribute (self, ATTRIBUTE_FROM),
    .to = get_attribute (self, ATTRIBUTE_TO),
    .from_slot = get_attribute (self, ATTRIBUTE_FROM_INDEX),
    .to_slot = get_attribute (self, has_to_index ? ATTRIBUTE_TO_INDEX : ATTRIBUTE_INDEX),
    .label = get_attribute (self, ATTRIBUTE_LABEL),
    .type = get_attribute (self, ATTRIBUTE_TYPE),
  };
}

static void
start_part_of_view (Reader *self, Element element)
{
  gint64 distance;

  if (element == ELEMENT_STATE)
    {
      self->view = (WeftSavedView){ .shows_all = TRUE };
      self->visible_nodes.length = 0;
    }
  else if (element == ELEMENT_VISIBLE_NODES)
    self->view.shows_all = get_flag (self, ATTRIBUTE_ALL);
  else if (element == ELEMENT_VISIBLE_NODE)
    *weft_vector_push (&self->visible_nodes, WeftStringId) = get_attribute (self, ATTRIBUTE_ID);
  else if (g_ascii_string_to_signed (get_text (self, ATTRIBUTE_VALUE), 10, G_MININT32, G_MAXINT32,
                                     &distance, NULL))
    self->view.distance = (gint32) distance;
}

static void
end_view (Reader *self)
{
  self->view.nodes = self->visible_nodes.data;
  self->view.n_nodes = self->visible_nodes.length;
  weft_graph_builder_add_view (self->graph, &self->view);
}

static void
start_element (Reader *self, Element element)
{
  WeftEdge edge;

  switch (element)
    {
    case ELEMENT_PROPERTY:
      self->key = get_attribute (self, ATTRIBUTE_NAME);
      break;
    case ELEMENT_DOCUMENT:
    case ELEMENT_NODE:
    case ELEMENT_LIVE_RANGE:
      push_frame (self, element, ATTRIBUTE_ID);
      break;
    case ELEMENT_GROUP:
      start_group (self);
      break;
    case ELEMENT_METHOD:
      start_method (self);
      break;
    case ELEMENT_GRAPH:
      start_graph (self);
      break;
    case ELEMENT_REMOVE_NODE:
      weft_graph_builder_remove_node (self->graph, get_attribute (self, ATTRIBUTE_ID));
      break;
    case ELEMENT_EDGE:
    case ELEMENT_REMOVE_EDGE:
      edge = read_edge (self);
      (element == ELEMENT_EDGE ? weft_graph_builder_add_edge
                               : weft_graph_builder_remove_edge) (self->graph, &edge);
      break;
    case ELEMENT_BLOCK:
      weft_graph_builder_add_block (self->graph, get_attribute (self, ATTRIBUTE_NAME), 0);
      break;
    case ELEMENT_SUCCESSOR:
      weft_graph_builder_add_block_successor (self->graph, get_attribute (self, ATTRIBUTE_NAME));
      break;
    case ELEMENT_BLOCK_NODE:
      weft_graph_builder_add_block_node (self->graph, get_attribute (self, ATTRIBUTE_ID));
      break;
    case ELEMENT_LIVE_OUT_RANGE:
      weft_graph_builder_add_block_live_out (self->graph, get_attribute (self, ATTRIBUTE_ID));
      break;
    case ELEMENT_STATE:
    case ELEMENT_STATE_DIFFERENCE:
    case ELEMENT_VISIBLE_NODES:
    case ELEMENT_VISIBLE_NODE:
      start_part_of_view (self, element);
      break;
    default:
      break;
    }

  self->present = 0;
  self->text->len = 0;
}

static void
end_properties (Reader *self, Frame *owner)
{
  if (owner->element == ELEMENT_GROUP && owner->state == GROUP_OPENED)
    owner->state = GROUP_ANNOUNCED;

  if (owner->element == ELEMENT_DOCUMENT)
    classifier_set_document (self->classifier, store_properties (self, owner));
}

static void
pop_frame (Reader *self)
{
  Frame *frame = self->frame;

  switch (frame->element)
    {
    case ELEMENT_NODE:
      weft_graph_builder_add_node (
          self->graph,
          &(WeftNode){ .id = frame->name, .properties = store_properties (self, frame) });
      break;
    case ELEMENT_LIVE_RANGE:
      weft_graph_builder_add_live_range (
          self->graph, &(WeftLiveRange){ frame->name, store_properties (self, frame) });
      break;
    case ELEMENT_METHOD:
      get_method (self, frame)->properties = store_properties (self, frame);
      break;
    case ELEMENT_GRAPH:
      end_graph (self, frame);
      break;
    case ELEMENT_GROUP:
      end_group (self, frame);
      break;
    default:
      break;
    }

  self->frame = frame->parent;
}

static void
end_element (Reader *self, Element element)
{
  GString *text = self->text;

  text->str[text->len] = '\0';
  if (element == ELEMENT_PROPERTY)
    set_property (
        self->frame,
        weft_property_string (self->key, add_trimmed (self, text->str, text->str + text->len)));
  else if (element == ELEMENT_PROPERTIES)
    end_properties (self, self->frame);
  else if (element == ELEMENT_STATE)
    end_view (self);
  else if (element == ELEMENT_BYTECODES)
    get_method (self, self->frame)->bytecodes = add_listing (self);
  else if (element == ELEMENT_ASSEMBLY)
    set_property (self->frame,
                  weft_property_number (weft_catalog_add_string (self->catalog, "assembly"),
                                        WEFT_VALUE_TEXT, add_listing (self)));
  else if (element == self->frame->element && element != ELEMENT_STREAM)
    pop_frame (self);
}

static gboolean
read_tokens (Reader *self, const Batch *batch, GError **error)
{
  const char *characters = batch->characters.data;

  for (gsize i = 0; i < batch->tokens.length; i++)
    {
      Token token = weft_vector_index (&batch->tokens, Token, i);

      switch ((TokenKind) token.kind)
        {
        case TOKEN_ATTRIBUTE:
          self->present |= ATTRIBUTE_BIT (token.code);
          self->attributes[token.code] = token.value;
          if (token.code < ATTRIBUTE_FROM_INDEX)
            {
              self->attributes[token.code] =
                  weft_string_cache_add (self->strings, characters, token.value);
              characters += token.value;
            }
          break;
        case TOKEN_TEXT:
          g_string_append_len (self->text, characters, token.value);
          characters += token.value;
          break;
        case TOKEN_START:
          start_element (self, token.code);
          if (self->n_inherited > MAX_INHERITED + self->n_bytes)
            return weft_fail (error, WEFT_ERROR_LIMIT,
                              _ ("Differences repeat more than %u nodes and edges"), MAX_INHERITED);
          break;
        case TOKEN_END:
          end_element (self, token.code);
          break;
        }
    }

  return TRUE;
}

static const Frame *
find_open (const Reader *self, Element element)
{
  const Frame *frame = self->frame;

  while (frame != NULL && frame->element != element)
    frame = frame->parent;

  return frame;
}

static gboolean
explain_cut (const Reader *self, gulong line, GError **error)
{
  const Frame *graph = find_open (self, ELEMENT_GRAPH);
  const Frame *group = find_open (self, ELEMENT_GROUP);

  /* A client that is refused hangs up. */
  if (group != NULL && group->state == GROUP_DECLINED)
    return TRUE;

  if (graph != NULL)
    return weft_fail (error, WEFT_ERROR_INVALID, _ ("Cut at line %lu, inside the graph “%s”"), line,
                      weft_catalog_get_string (self->catalog, get_name (self, graph)));
  if (group != NULL)
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("Cut at line %lu, before the end of the group “%s”"), line,
                      weft_catalog_get_string (self->catalog, get_name (self, group)));

  return weft_fail (error, WEFT_ERROR_INVALID,
                    _ ("Cut at line %lu, before the end of the document"), line);
}

/* Open groups keep what they have been told. */
static void
abandon_frames (Reader *self)
{
  for (; self->frame != &self->root; self->frame = self->frame->parent)
    if (self->frame->element == ELEMENT_GROUP)
      end_group (self, self->frame);
}

gboolean
reader_read (Reader *self, const Batch *batch, GError **error)
{
  gboolean is_sound;

  self->n_bytes += batch->input->len;
  is_sound = read_tokens (self, batch, error);
  if (is_sound && batch->error != NULL)
    {
      g_propagate_error (error, g_error_copy (batch->error));
      is_sound = FALSE;
    }
  if (is_sound && batch->is_cut)
    is_sound = explain_cut (self, batch->line, error);

  if (!is_sound)
    abandon_frames (self);

  return is_sound;
}

gboolean
reader_has_content (const Reader *self)
{
  return self->has_content;
}

/* The name of a group at the top that has its properties, but no graph or group yet. Graal of 2011
 * gives its origin, and waits there. So does C2 up to JDK 8, and no compiler that numbers its
 * compilations. C2 of JDK 11 sends what JDK 8 does, and shows itself only by going on. */
const char *
reader_get_question (Reader *self, gboolean *is_certain)
{
  const Frame *frame = self->frame;

  if (frame->element != ELEMENT_GROUP || frame->state != GROUP_ANNOUNCED
      || frame->parent->element == ELEMENT_GROUP || self->has_gone_on
      || get_property (frame, weft_catalog_add_string (self->catalog, "compilationId"), 0) != 0)
    return NULL;

  *is_certain = get_property (frame, weft_catalog_add_string (self->catalog, "origin"), 0) != 0;

  return weft_catalog_get_string (self->catalog, get_name (self, frame));
}

void
reader_answer (Reader *self, gboolean is_accepted)
{
  self->frame->state = is_accepted ? GROUP_ACCEPTED : GROUP_DECLINED;
  if (is_accepted)
    add_group (self, self->frame);
}
