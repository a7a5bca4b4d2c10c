#pragma once

#include "loading/weft-load.h"

G_BEGIN_DECLS

/**
 * WeftInput:
 * @is_named: the user named it, and did not only name its folder
 * @loader: set by _weft_input_identify()
 */
typedef struct
{
  WeftSource *source;
  gboolean is_named;
  const WeftLoader *loader;
} WeftInput;

GArray *_weft_inputs_list (GFile *const *files,
                           guint n_files,
                           const WeftLoadRequest *request,
                           GError **error);
gboolean _weft_input_identify (WeftInput *self,
                               const WeftLoader *chosen,
                               const WeftLoadRequest *request,
                               GError **error);

G_END_DECLS
