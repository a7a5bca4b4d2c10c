#pragma once

#include "loaders/rir-recording/rir-event.h"

G_BEGIN_DECLS

/* The table that Ř's replayer.r makes of a recording. */

typedef enum
{
  RIR_COLUMN_NUMBER,
  RIR_COLUMN_TYPE,
  RIR_COLUMN_FUNCTION,
  RIR_COLUMN_ENVIRONMENT,
  RIR_COLUMN_ADDRESS,
  RIR_COLUMN_CONTEXT,
  RIR_COLUMN_ALWAYS_EMPTY,
  RIR_COLUMN_SLOTS,
  RIR_COLUMN_CALL_CONTEXT,
  RIR_COLUMN_REASON,
  RIR_COLUMN_LLVM_LENGTH,
  RIR_COLUMN_PIR_LENGTH,
  RIR_COLUMN_N_EXITS,
  RIR_COLUMN_HAS_CHANGED,
  RIR_COLUMN_IS_IN_PROMISE,
  RIR_COLUMN_IS_NATIVE,
  RIR_COLUMN_MISSING_ASSUMPTION,
  RIR_N_COLUMNS,
} RirColumn;

extern const char *const rir_column_names[RIR_N_COLUMNS];
extern const char *const rir_type_names[RIR_EVENT_CUSTOM];

/* The type of a %RIR_EVENT_COMPILE_END that failed. */
#define RIR_TYPE_ABORTED "CompilationAborted"

WeftConfidence rir_csv_sniff (const char *head);
gboolean rir_csv_read (RirRecording *recording, WeftSource *source, GError **error);

typedef struct _RirCsvWriter RirCsvWriter;

RirCsvWriter *rir_csv_writer_new (const RirRecording *recording,
                                  GOutputStream *output,
                                  GCancellable *cancellable);
void rir_csv_writer_free (RirCsvWriter *self);
gboolean rir_csv_writer_add (const RirEvent *event, gpointer writer, GError **error);
gboolean rir_csv_writer_flush (RirCsvWriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RirCsvWriter, rir_csv_writer_free)

G_END_DECLS
