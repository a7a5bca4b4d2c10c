#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"
#include "export/weft-picture.h"

G_BEGIN_DECLS

/**
 * WeftView:
 *
 * One way to look at a trace. A view is made for one session, when its trace first has data for it,
 * and is listed in weft-workspace.c. It gives the focus to its main widget on `grab_focus`.
 */
#define WEFT_TYPE_VIEW (weft_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (WeftView, weft_view, WEFT, VIEW, AdwBin)

/**
 * WeftViewClass:
 * @can_show: (nullable): whether `reveal` may switch to this view for @ref
 * @prepare_picture: (nullable): sets the size and the painter of what is shown. The painter runs on
 *   a thread; returns the function that frees its data, or %NULL if there is nothing to paint yet
 * @export: what Ctrl+E does; by default it asks for a file and writes the picture
 * @save_state: (nullable): what to come back to after a reload, or when the input is next opened
 * @restore_state: (nullable): the input may have changed since, so it checks what it takes
 *
 * The session is there from `constructed` on.
 */
struct _WeftViewClass
{
  AdwBinClass parent_class;

  gboolean (*can_show) (WeftView *self, WeftRef ref);
  GDestroyNotify (*prepare_picture) (WeftView *self, WeftPicture *picture);
  void (*export) (WeftView *self);
  void (*save_state) (WeftView *self, GVariantDict *state);
  void (*restore_state) (WeftView *self, GVariant *state);
};

WeftSession *weft_view_get_session (WeftView *self);
gboolean weft_view_can_show (WeftView *self, WeftRef ref);
void weft_view_export (WeftView *self);
void weft_view_export_picture (WeftView *self, GFile *file);

G_END_DECLS
