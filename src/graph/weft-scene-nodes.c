/* A box for each node, and an arrow for each edge. */

#include "config.h"

#include "graph/weft-scene-draft.h"

#include "util/weft-hash.h"

#define MIN_WIDTH 36
#define MAX_LABEL_WIDTH 260
#define MAX_DETAIL_WIDTH 130
#define MAX_COPY_WIDTH 130
#define MAX_PORT_WIDTH 84
#define PORT_SPACING 9

/* An edge as it is drawn, or a folded node without any. */
typedef struct
{
  guint32 edge;
  guint32 source; /* a node, perhaps folded */
  guint32 target;
  guint32 from; /* boxes */
  guint32 to;
  guint32 from_slot;
  guint32 to_slot;
  int from_x;
  int to_x;
  gboolean is_control;
} Wire;

/* Neighbouring wires of a box that use one port. */
typedef struct
{
  const guint32 *wires;
  guint32 n_wires;
  gboolean is_control;
  int x;
} Port;

typedef struct
{
  WeftSceneDraft *draft;
  WeftGraphScene *scene;
  WeftVector wires;
  WeftVector ports;
} Wiring;

static const char *
get_text (const Wiring *self, WeftStringId id)
{
  return weft_catalog_get_string (self->scene->catalog, id);
}

static Wire *
get_wire (const Wiring *self, guint32 wire)
{
  return &weft_vector_index (&self->wires, Wire, wire);
}

static guint32
add_node_box (Wiring *self, guint32 row)
{
  const WeftNode *node = &self->scene->graph->nodes[row];
  WeftSceneBox box = { .key = weft_scene_draft_get_node_key (self->draft, row),
                       .kind = WEFT_BOX_NODE,
                       .row = row };
  int width = weft_estimate_text_width (get_text (self, node->shown_id), WEFT_BOX_SMALL_FONT_SIZE,
                                        MAX_PORT_WIDTH)
              + WEFT_BOX_WORD_GAP
              + weft_estimate_text_width (get_text (self, node->label), WEFT_BOX_FONT_SIZE,
                                          MAX_LABEL_WIDTH);
  int detail = weft_estimate_text_width (get_text (self, node->detail), WEFT_BOX_SMALL_FONT_SIZE,
                                         MAX_DETAIL_WIDTH);

  return weft_scene_draft_add_box (
      self->draft, box, MAX (MAX (width, detail) + 2 * WEFT_BOX_PADDING, MIN_WIDTH),
      WEFT_BOX_TITLE_HEIGHT + (node->detail != 0 ? WEFT_BOX_DETAIL_HEIGHT : 0));
}

static guint32
add_copy_box (Wiring *self, const Wire *wire)
{
  WeftScenePlace *place = &self->scene->places[wire->source];
  WeftSceneBox box = { .kind = WEFT_BOX_COPY, .row = wire->source };
  const char *label = get_text (self, self->scene->graph->nodes[wire->source].label);
  int width = weft_estimate_text_width (label, WEFT_BOX_SMALL_FONT_SIZE, MAX_COPY_WIDTH);
  guint32 row;

  box.key =
      weft_hash_mix (weft_scene_draft_get_node_key (self->draft, wire->source), wire->to_slot);
  box.key = weft_hash_mix (box.key, weft_scene_draft_get_node_key (self->draft, wire->target));
  row = weft_scene_draft_add_box (self->draft, box, width + WEFT_BOX_PADDING * 3 / 2,
                                  WEFT_BOX_COPY_HEIGHT);
  if (place->box == WEFT_NONE)
    place->box = row;

  return row;
}

static guint32
find_box (const Wiring *self, guint32 node)
{
  const WeftReducedNode *reduced = &self->scene->reduction.nodes[node];

  return self->scene->places[reduced->fate == WEFT_FATE_FOLDED ? reduced->host : node].box;
}

static void
add_wire (Wiring *self, guint32 row)
{
  const WeftReduction *reduction = &self->scene->reduction;
  const WeftEdge *edge = &self->scene->graph->edges[row];
  const WeftReducedEdge *ends = &reduction->edges[row];
  Wire wire = { row,
                ends->from,
                ends->to,
                0,
                0,
                edge->from_slot,
                ends->to_slot,
                0,
                0,
                weft_edge_is_control (edge) };

  if (edge->flow == WEFT_FLOW_CONTROL_REVERSED
      && reduction->nodes[ends->from].fate == WEFT_FATE_SHOWN)
    {
      wire.source = ends->to;
      wire.target = ends->from;
      wire.from_slot = wire.to_slot = G_MAXUINT32;
    }

  wire.from = reduction->nodes[wire.source].fate == WEFT_FATE_COPIED ? add_copy_box (self, &wire)
                                                                     : find_box (self, wire.source);
  wire.to = find_box (self, wire.target);
  *weft_vector_push (&self->wires, Wire) = wire;
}

static void
add_boxes_and_wires (Wiring *self)
{
  const WeftGraph *graph = self->scene->graph;
  const WeftReduction *reduction = &self->scene->reduction;
  g_autofree guint8 *is_used = g_new0 (guint8, graph->n_nodes);

  for (guint32 i = 0; i < graph->n_edges; i++)
    is_used[graph->edges[i].from] |=
        reduction->nodes[graph->edges[i].to].fate != WEFT_FATE_OUT_OF_FOCUS;

  /* A copied node goes with its uses when they are hidden, but one that never had any stays. */
  for (guint32 i = 0; i < graph->n_nodes; i++)
    if (reduction->nodes[i].fate == WEFT_FATE_SHOWN
        || (reduction->nodes[i].fate == WEFT_FATE_COPIED && !is_used[i]))
      self->scene->places[i].box = add_node_box (self, i);

  for (guint32 i = 0; i < graph->n_edges; i++)
    if (reduction->edges[i].from != WEFT_NONE)
      add_wire (self, i);

  for (guint32 i = 0; i < graph->n_nodes; i++)
    if (reduction->nodes[i].fate == WEFT_FATE_FOLDED)
      *weft_vector_push (&self->wires, Wire) =
          (Wire){ .edge = WEFT_NONE, .source = i, .from = find_box (self, i), .to = WEFT_NONE };
}

static gboolean
is_folded (const Wiring *self, const Wire *wire)
{
  return self->scene->reduction.nodes[wire->source].fate == WEFT_FATE_FOLDED;
}

/* Folded nodes in the order of the graph, then the box's control outputs, then its values. */
static guint64
get_output_key (const Wiring *self, guint32 row)
{
  const Wire *wire = get_wire (self, row);

  return is_folded (self, wire) ? wire->source
                                : ((guint64) (wire->is_control ? 1 : 2) << 32) + wire->from_slot;
}

static int
compare_outputs (gconstpointer a, gconstpointer b, gpointer user_data)
{
  guint64 p = get_output_key (user_data, *(const guint32 *) a);
  guint64 q = get_output_key (user_data, *(const guint32 *) b);

  return WEFT_COMPARE (p, q);
}

static int
compare_inputs (gconstpointer a, gconstpointer b, gpointer user_data)
{
  guint32 p = get_wire (user_data, *(const guint32 *) a)->to_slot;
  guint32 q = get_wire (user_data, *(const guint32 *) b)->to_slot;

  return WEFT_COMPARE (p, q);
}

static void
collect_ports (Wiring *self, guint32 *wires, guint32 count, gboolean are_outputs)
{
  self->ports.length = 0;
  weft_rows_sort (wires, count, are_outputs ? compare_outputs : compare_inputs, self);
  for (guint32 i = 0; i < count; i++)
    {
      Port *port;

      if (i == 0 || !are_outputs || compare_outputs (&wires[i - 1], &wires[i], self) != 0)
        *weft_vector_push (&self->ports, Port) = (Port){ .wires = &wires[i] };

      port = &weft_vector_last (&self->ports, Port);
      port->n_wires++;
      port->is_control |= get_wire (self, wires[i])->is_control;
    }
}

static void
spread (Port *ports, guint32 count, int left, int right)
{
  for (guint32 i = 0; i < count; i++)
    ports[i].x = left + (gint64) (right - left) * (2 * i + 1) / (2 * count);
}

/* A lone control port goes in the middle if there is room, which centres boxes on the spine. */
static void
spread_ports (Wiring *self, int width)
{
  Port *ports = self->ports.data;
  guint32 count = self->ports.length, n_control = 0, control = 0;
  int half = width / 2 - PORT_SPACING / 2;

  for (guint32 i = 0; i < count; i++)
    if (ports[i].is_control)
      {
        n_control++;
        control = i;
      }

  if (n_control != 1 || (int) MAX (control, count - 1 - control) * PORT_SPACING > half)
    {
      spread (ports, count, 0, width);
      return;
    }

  spread (ports, control, 0, half);
  ports[control].x = width / 2;
  spread (ports + control + 1, count - 1 - control, width - half, width);
}

/* Of "trueSuccessor", only "true" tells it from its neighbours. */
static const char *
name_port (Wiring *self, const Port *port)
{
  const Wire *wire = get_wire (self, port->wires[0]);
  const WeftGraph *graph = self->scene->graph;
  const char *name, *end;

  if (is_folded (self, wire))
    return get_text (self, graph->nodes[wire->source].label);
  if (!port->is_control)
    return "";

  name = end = get_text (self, graph->edges[wire->edge].label);
  while (g_ascii_islower (*end))
    end++;

  return end > name && g_ascii_isupper (*end)
             ? g_string_chunk_insert_len (self->scene->texts, name, end - name)
             : name;
}

/* Ports get names if nodes are folded into them, or if they are the ways out of a branch. */
static gboolean
wants_named_ports (const Wiring *self)
{
  const Port *ports = self->ports.data;
  const WeftEdge *before = NULL;

  for (guint32 i = 0; i < self->ports.length; i++)
    {
      const Wire *wire = get_wire (self, ports[i].wires[0]);

      if (is_folded (self, wire))
        return TRUE;
      if (!ports[i].is_control)
        continue;
      if (before != NULL && before->label != self->scene->graph->edges[wire->edge].label)
        return TRUE;
      before = &self->scene->graph->edges[wire->edge];
    }

  return FALSE;
}

static void
name_ports (Wiring *self, guint32 box)
{
  WeftLayoutBox *size = weft_scene_draft_get_size (self->draft, box);
  Port *ports = self->ports.data;
  guint32 count = self->ports.length, first = self->draft->cells.length;
  gint64 total = 0, left = 0;

  for (guint32 i = 0; i < count; i++)
    {
      const Wire *wire = get_wire (self, ports[i].wires[0]);
      WeftSceneCell cell = { .node = is_folded (self, wire) ? wire->source : WEFT_NONE,
                             .text = name_port (self, &ports[i]) };

      cell.area = (WeftLayoutRect){ 0, size->height, WEFT_BOX_PADDING + 2, WEFT_BOX_PORT_HEIGHT };
      cell.area.width +=
          weft_estimate_text_width (cell.text, WEFT_BOX_SMALL_FONT_SIZE, MAX_PORT_WIDTH);
      total += cell.area.width;
      weft_scene_draft_add_cell (self->draft, box, cell);
    }

  size->width = MAX (size->width, total);
  size->height += WEFT_BOX_PORT_HEIGHT;
  for (guint32 i = 0; i < count; i++)
    {
      WeftLayoutRect *area = &weft_scene_draft_get_cell (self->draft, first + i)->area;

      area->x = left * size->width / total;
      left += area->width;
      area->width = left * size->width / total - area->x;
      ports[i].x = area->x + area->width / 2;
    }
}

static void
connect_ports (Wiring *self, gboolean are_outputs)
{
  for (guint32 i = 0; i < self->ports.length; i++)
    {
      const Port *port = &weft_vector_index (&self->ports, Port, i);

      for (guint32 k = 0; k < port->n_wires; k++)
        if (are_outputs)
          get_wire (self, port->wires[k])->from_x = port->x;
        else
          get_wire (self, port->wires[k])->to_x = port->x;
    }
}

static void
place_ports (Wiring *self)
{
  guint32 n_boxes = self->draft->boxes.length;
  g_auto (WeftBuckets) inputs = { 0 };
  g_auto (WeftBuckets) outputs = { 0 };

  weft_buckets_init_by (&inputs, n_boxes, get_wire (self, 0), to, self->wires.length);
  weft_buckets_init_by (&outputs, n_boxes, get_wire (self, 0), from, self->wires.length);
  for (guint32 box = 0; box < n_boxes; box++)
    {
      WeftLayoutBox *size = weft_scene_draft_get_size (self->draft, box);
      guint32 n_inputs = weft_buckets_count (&inputs, box);

      collect_ports (self, weft_buckets_get (&outputs, box), weft_buckets_count (&outputs, box),
                     TRUE);
      size->width = MAX (size->width, (int) MAX (n_inputs, self->ports.length) * PORT_SPACING);
      if (wants_named_ports (self))
        name_ports (self, box);
      else
        spread_ports (self, size->width);
      connect_ports (self, TRUE);

      collect_ports (self, weft_buckets_get (&inputs, box), n_inputs, FALSE);
      spread_ports (self, size->width);
      connect_ports (self, FALSE);
    }
}

static WeftLayoutPull
get_pull (const Wiring *self, const Wire *wire)
{
  if (wire->is_control)
    return WEFT_PULL_SPINE;
  if (weft_scene_draft_get_box (self->draft, wire->from)->kind == WEFT_BOX_COPY)
    return WEFT_PULL_TIGHT;

  return self->scene->graph->edges[wire->edge].flow == WEFT_FLOW_ANCHOR ? WEFT_PULL_ANCHOR
                                                                        : WEFT_PULL_NORMAL;
}

void
weft_scene_draft_nodes (WeftSceneDraft *draft)
{
  Wiring self = { draft, draft->scene, { 0 }, { 0 } };

  add_boxes_and_wires (&self);
  place_ports (&self);

  for (guint32 i = 0; i < self.wires.length && get_wire (&self, i)->edge != WEFT_NONE; i++)
    {
      const Wire *wire = get_wire (&self, i);
      gboolean is_reversed = wire->source != self.scene->reduction.edges[wire->edge].from;

      weft_scene_draft_add_arrow (draft, (WeftSceneArrow){ wire->to_slot, wire->edge, is_reversed },
                                  (WeftLayoutEdge){ wire->from, wire->to, wire->from_x, wire->to_x,
                                                    .pull = get_pull (&self, wire),
                                                    .closes_loop = is_reversed });
    }

  weft_vector_clear (&self.wires);
  weft_vector_clear (&self.ports);
}
