#pragma once

#include "loaders/igv-xml/tokenizer.h"
#include "model/weft-builder.h"

G_BEGIN_DECLS

/* Turns tokens into groups and graphs. */
typedef struct _Reader Reader;

Reader *reader_new (WeftBuilder *builder, const char *origin);
void reader_free (Reader *self);

gboolean reader_read (Reader *self, const Batch *batch, GError **error);
gboolean reader_has_content (const Reader *self);

const char *reader_get_question (Reader *self, gboolean *is_certain);
void reader_answer (Reader *self, gboolean is_accepted);

G_END_DECLS
