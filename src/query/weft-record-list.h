#pragma once

#include "model/records/weft-cursor.h"

G_BEGIN_DECLS

/* In place of an attribute: all the nested ones. */
#define WEFT_ATTRIBUTE_ID_PATH (WEFT_NONE - 1)

WeftAttributeId weft_record_resolve (const WeftDictionary *dictionary, const char *name);
WeftField weft_record_join (const WeftRecord *self,
                            const WeftDictionary *dictionary,
                            WeftAttributeId attribute,
                            GString *scratch);

/**
 * WeftRecordList:
 *
 * Copies of records, for the formats that have to see them all first. All zeroes is empty.
 */
typedef struct
{
  WeftVector rows;
  WeftVector contexts;
  WeftVector fields;
} WeftRecordList;

typedef enum
{
  WEFT_SORT_EXACT,
  WEFT_SORT_AS_PRINTED, /* reals to six decimals, and the path is no key */
} WeftSortStyle;

void weft_record_list_clear (WeftRecordList *self);
void weft_record_list_append (WeftRecordList *self, const WeftRecord *record);
WeftRecord weft_record_list_get (const WeftRecordList *self, gsize row);
guint32 *weft_record_list_dup_order (const WeftRecordList *self,
                                     WeftDictionary *dictionary,
                                     const GArray *keys,
                                     WeftSortStyle style);
WeftField weft_record_get_sort_value (const WeftRecord *self,
                                      WeftDictionary *dictionary,
                                      WeftAttributeId attribute,
                                      GString *scratch);
void weft_sort_rows (guint32 *rows, gsize count, const WeftField *values, gboolean is_descending);

static inline gsize
weft_record_list_get_length (const WeftRecordList *self)
{
  return self->rows.length;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftRecordList, weft_record_list_clear)

G_END_DECLS
