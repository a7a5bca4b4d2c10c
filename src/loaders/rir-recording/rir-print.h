#pragma once

#include "loaders/rir-recording/r-reader.h"
#include "loaders/rir-recording/rir-event.h"

G_BEGIN_DECLS

/* The parts of an event in Ř's own words, which its users know and its CSV holds. Each of the
 * printing functions appends to @text. */

/* The context of the baseline version, which assumes nothing. */
#define RIR_EMPTY_CONTEXT "<empty Context>"

#define RIR_SLOT_SIZE 24

extern const char *const rir_slot_kind_names[RIR_N_SLOT_KINDS];
extern const char *const rir_cause_names[RIR_N_CAUSES];
extern const char *const rir_assumption_names[RIR_N_ASSUMPTIONS];

void rir_print_context (GString *text, guint64 context);
void rir_print_deopt_reason (GString *text, guint64 reason);
void rir_print_call_source (GString *text, guint64 source);
void rir_print_slot_index (GString *text, guint64 index);
gboolean rir_print_slot_state (GString *text,
                               const RirRecording *recording,
                               const guint8 bytes[RIR_SLOT_SIZE],
                               RirSlot *slot);
void rir_print_callee (GString *text, const RirFunction *function);
void rir_print_value (GString *text, const RReader *reader, const RValue *value);

G_END_DECLS
