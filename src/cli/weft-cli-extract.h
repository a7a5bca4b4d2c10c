#pragma once

#include "cli/weft-cli.h"

G_BEGIN_DECLS

/* The values of `--from`, `--to` and `--lanes`. */
typedef struct
{
  char *from;
  char *to;
  char *lanes;
} WeftExtractOptions;

void weft_extract_options_clear (WeftExtractOptions *self);
gboolean weft_cli_extract (WeftCall *call,
                           const WeftLoader *format,
                           const WeftExtractOptions *options,
                           GError **error);

G_END_DECLS
