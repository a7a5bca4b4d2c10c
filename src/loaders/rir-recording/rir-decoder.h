#pragma once

#include "loaders/rir-recording/r-reader.h"
#include "loaders/rir-recording/rir-event.h"

G_BEGIN_DECLS

/**
 * RirDecoder:
 *
 * Turns the named lists of a recording into functions and events. Fields are found by name.
 */
typedef struct _RirDecoder RirDecoder;

RirDecoder *rir_decoder_new (RirRecording *recording, const RReader *reader);
void rir_decoder_free (RirDecoder *self);

/* These fail with %WEFT_ERROR_INVALID if the one value is damaged. */
gboolean rir_decoder_decode_function (RirDecoder *self,
                                      const RValue *value,
                                      RirFunction *function,
                                      GError **error);
gboolean
rir_decoder_decode_event (RirDecoder *self, const RValue *value, RirEvent *event, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RirDecoder, rir_decoder_free)

G_END_DECLS
