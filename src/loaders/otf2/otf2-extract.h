#pragma once

/* What an extract says beyond plain OTF2, in records that other readers show or pass over. */

#include "loaders/otf2/otf2-record.h"

/* Properties of the archive. Only an extract has the first. */
#define EXTRACT_PREFIX "WEFT::"
#define EXTRACT_VERSION EXTRACT_PREFIX "EXTRACT"
#define EXTRACT_PART EXTRACT_PREFIX "PARTIAL"
#define EXTRACT_DAMAGE EXTRACT_PREFIX "SOURCE_DAMAGED"
#define EXTRACT_ORDER EXTRACT_PREFIX "NO_CLOCK"
#define EXTRACT_NO_RANKS EXTRACT_PREFIX "NO_RANKS"  /* they are there only for the messages */
#define EXTRACT_METADATA EXTRACT_PREFIX "METADATA_" /* and a number; the value is KEY=VALUE */

/* Under this key the trace's metadata says which part it is. */
#define EXTRACT_PART_KEY "partial extract"

/* The first attributes are no properties of their events. */
enum
{
  EXTRACT_ATTRIBUTE_NAME,      /* of an instant: a region */
  EXTRACT_ATTRIBUTE_OPERATION, /* of a collective: its name */
  EXTRACT_ATTRIBUTE_PATTERN,   /* likewise: one of otf2_extract_patterns */
  EXTRACT_N_ATTRIBUTES,
};

/* The first groups hold the regions of each category, under its label. A communicator's group is
 * named after its kind of link, with a suffix if the scope is a structure. */
extern const char *const otf2_extract_patterns[WEFT_PATTERN_LOCAL + 1];
extern const char *const otf2_extract_link_kinds[WEFT_LINK_CAUSE + 1];
#define EXTRACT_STRUCTURE " structure"

void otf2_archive_read_extract (Otf2Archive *self);
WeftNameId otf2_record_get_extracted_name (const Otf2Record *self);
void otf2_record_get_extracted_operation (const Otf2Record *self, WeftOperation *operation);
