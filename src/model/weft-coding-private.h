#pragma once

/* How each part of a trace goes through a #WeftCodec. */

#include "model/weft-catalog-private.h"
#include "model/weft-contents-private.h"

G_BEGIN_DECLS

void _weft_contents_code (WeftContents *self, WeftCodec *codec);
void _weft_graphs_code (WeftContents *contents, WeftCodec *codec);

void _weft_lane_entry_code (WeftLaneEntry *self, WeftCodec *codec);
gboolean _weft_lane_entry_move (WeftLaneEntry *self, WeftBlockFile *file, WeftArena *arena);

/* How findings travel with a trace. */
#define WEFT_TYPE_FINDING_BATCH (weft_finding_batch_get_type ())
G_DECLARE_FINAL_TYPE (WeftFindingBatch, weft_finding_batch, WEFT, FINDING_BATCH, GObject)

/* For attachments. What is read goes into a new object of the type. */
void _weft_finding_batch_code (GObject *object, WeftCatalog *catalog, WeftCodec *codec);
void _weft_profile_code (GObject *object, WeftCatalog *catalog, WeftCodec *codec);
void _weft_table_code (GObject *object, WeftCatalog *catalog, WeftCodec *codec);
void _weft_transcript_code (GObject *object, WeftCatalog *catalog, WeftCodec *codec);

G_END_DECLS
