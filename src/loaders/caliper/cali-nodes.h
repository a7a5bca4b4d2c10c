#pragma once

#include "model/records/weft-dictionary.h"
#include "util/weft-id-map.h"

G_BEGIN_DECLS

/* In place of a parent's id. */
#define CALI_NO_PARENT G_MAXUINT64

/**
 * CaliNodes:
 *
 * The nodes of one file, whose ids are its own, as contexts and attributes of a dictionary. A node
 * that comes before its attribute or its parent waits until it is first used.
 */
typedef struct
{
  WeftDictionary *dictionary;
  WeftIdMap contexts;
  WeftIdMap attributes;
  WeftIdMap waiting_rows;
  WeftVector waiting;
  gboolean is_complete; /* set at the end of the file, to give each node its second try */
} CaliNodes;

void cali_nodes_init (CaliNodes *self, WeftDictionary *dictionary);
void cali_nodes_clear (CaliNodes *self);

gboolean
cali_nodes_add (CaliNodes *self, guint64 id, guint64 attribute, const char *data, guint64 parent);
void cali_nodes_resolve (CaliNodes *self, guint64 id);
WeftField cali_nodes_parse_value (CaliNodes *self, WeftAttributeId attribute, const char *data);

/* Looks in @map, which is @contexts or @attributes. Gives %WEFT_NONE for what is not defined. */
static inline guint32
cali_nodes_find (CaliNodes *self, const WeftIdMap *map, guint64 id)
{
  guint32 found = weft_id_map_lookup (map, id);

  if (G_LIKELY (found != WEFT_ID_MAP_MISSING))
    return found;
  cali_nodes_resolve (self, id);

  return weft_id_map_lookup (map, id);
}

G_END_DECLS
