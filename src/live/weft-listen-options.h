#pragma once

#include "loading/weft-loader.h"

G_BEGIN_DECLS

/* Further clients wait until one of these has finished. */
#define WEFT_LISTEN_MAX_CONNECTIONS 256

#define WEFT_LISTEN_DEFAULT_LIMIT_MIB 4096
#define WEFT_LISTEN_DEFAULT_PATIENCE_MS 1500

/**
 * WeftListenPort:
 * @loader: one with a feed
 * @number: 0 for any free port, or negative for none
 */
typedef struct
{
  const WeftLoader *loader;
  int number;
} WeftListenPort;

/**
 * WeftListenOptions:
 * @address: (nullable): numeric; loopback if there is none
 * @accepted_groups: (nullable): a regular expression; clients that ask about a group whose name
 *   holds no match are told to leave it out
 * @limit_mib: how much to keep in all; what comes after that is dropped
 * @patience_ms: how long a client has to be silent to be taken for one that waits for an answer;
 *   negative for never
 * @ports: (element-type WeftListenPort)
 */
typedef struct
{
  char *address;
  char *accepted_groups;
  int limit_mib;
  int patience_ms;
  GArray *ports;
} WeftListenOptions;

WeftListenOptions *weft_listen_options_new (void);
void weft_listen_options_free (WeftListenOptions *self);

GOptionEntry *weft_listen_options_dup_entries (WeftListenOptions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftListenOptions, weft_listen_options_free)

G_END_DECLS
