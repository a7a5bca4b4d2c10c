#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * WeftBlankModel:
 *
 * A #GListModel that is only a length, for lists that fill their rows by position.
 */
#define WEFT_TYPE_BLANK_MODEL (weft_blank_model_get_type ())
G_DECLARE_FINAL_TYPE (WeftBlankModel, weft_blank_model, WEFT, BLANK_MODEL, GObject)

void weft_blank_model_splice (WeftBlankModel *self, guint position, guint n_removed, guint n_added);

G_END_DECLS
