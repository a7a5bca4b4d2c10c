#pragma once

#include "loaders/caliper/cali-file.h"
#include "model/weft-catalog-cache.h"

G_BEGIN_DECLS

/**
 * CaliLabels:
 *
 * Turns the values of one file into names and properties of the trace. For one thread at a time.
 * Set @file and the catalog of @cache, and leave the rest zero.
 */
typedef struct
{
  CaliFile *file;
  WeftCatalogCache cache;
  WeftIdMap keys;
  WeftIdMap end_keys;
} CaliLabels;

void cali_labels_clear (CaliLabels *self);

WeftStringId cali_labels_get_title (CaliLabels *self, WeftAttributeId attribute);
WeftStringId cali_labels_get_unit (CaliLabels *self, WeftAttributeId attribute);
WeftNameId cali_labels_get_name (CaliLabels *self, const WeftField *field, WeftCategory category);
WeftNameId cali_labels_get_activity (CaliLabels *self, const CaliFacts *facts);
WeftStringId cali_labels_get_end_key (CaliLabels *self, WeftStringId key);
gboolean cali_labels_describe_metric (CaliLabels *self, const WeftField *field, WeftMetric *metric);
WeftProperty cali_labels_get_property (CaliLabels *self, const WeftField *field);
void cali_labels_add_contexts (CaliLabels *self, const CaliShape *shape, WeftVector *properties);
void cali_labels_add_kept (CaliLabels *self, const CaliRow *row, WeftVector *properties);
WeftAttributeId cali_labels_find_subject (CaliLabels *self, const CaliShape *shape);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CaliLabels, cali_labels_clear)

G_END_DECLS
