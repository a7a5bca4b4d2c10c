#pragma once

#include "loading/weft-loader.h"

G_BEGIN_DECLS

/* The plugins are found on first use, and stay for the life of the process. */

const WeftLoader *const *weft_registry_get_loaders (void);
const char *const *weft_registry_get_refusals (void);
const WeftLoader *weft_registry_find (const char *id);
const WeftExporter *weft_registry_find_exporter (const char *id);
const WeftLoader *
weft_registry_sniff (const char *head, gsize length, const char *name, WeftConfidence *confidence);

G_END_DECLS
