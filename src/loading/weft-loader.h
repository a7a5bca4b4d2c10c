#pragma once

/* All that a loader plugin includes. */

#include <gmodule.h>

#include "loading/weft-feed.h"
#include "loading/weft-source.h"
#include "model/records/weft-cursor.h"
#include "model/weft-builder.h"
#include "model/weft-extract.h"
#include "util/weft-error.h"
#include "util/weft-parallel.h"

G_BEGIN_DECLS

/* Changes when a plugin built before would break. Entries added at the end of the table do not
 * change it: the table carries its size, and what an older plugin lacks reads as NULL. */
#define WEFT_LOADER_ABI_VERSION 2

typedef enum
{
  WEFT_CONFIDENCE_NONE,
  WEFT_CONFIDENCE_POSSIBLE, /* nothing speaks against it */
  WEFT_CONFIDENCE_LIKELY,
  WEFT_CONFIDENCE_CERTAIN, /* a signature */
} WeftConfidence;

/* What a loader does with several files, or with a folder of them. */
typedef enum
{
  WEFT_INPUTS_ONE,      /* each is a trace of its own, so several are refused */
  WEFT_INPUTS_EACH,     /* load() adds them one by one, and a bad one does not stop the rest */
  WEFT_INPUTS_TOGETHER, /* load() gets all of them: the files of one run */
} WeftInputs;

/**
 * WeftLoaderFlags:
 * @WEFT_LOADER_SHARES_LANES: the ranks of a team can each load a share of the lanes. All define the
 *   same lanes, read only those that are wanted, and report damage in them with #WeftFileReports
 * @WEFT_LOADER_MAY_CRASH: it calls a library that does not withstand all damage, so the window runs
 *   it in another process
 */
typedef enum
{
  WEFT_LOADER_SHARES_LANES = 1 << 0,
  WEFT_LOADER_MAY_CRASH = 1 << 1,
} WeftLoaderFlags;

/**
 * WeftLoadRequest:
 * @sources: (array length=n_sources): at least one
 * @options: (element-type utf8 utf8): from the user, for the loader to interpret
 * @builder: the one that is to be filled
 * @offers: (nullable): see weft_load_request_offer()
 * @is_preview: the user is trying out options, so the start of a long input is enough
 */
typedef struct
{
  WeftSource *const *sources;
  guint n_sources;
  GHashTable *options;
  WeftBuilder *builder;
  WeftProgress *progress;
  GCancellable *cancellable;
  GPtrArray *offers;
  gboolean is_preview;

  /*< private >*/
  GHashTable *used_options;
} WeftLoadRequest;

/* A loader defines every lane, and may skip the events of those that are not wanted. */
static inline gboolean
weft_load_request_wants_lane (const WeftLoadRequest *self, WeftLaneId lane)
{
  return weft_builder_owns_lane (self->builder, lane);
}

/**
 * WeftExporter:
 * @id: the FORMAT of `weft-cli export --format`
 * @write: reads the sources itself, since a format's own tables hold more than the model keeps;
 *   it reports what is cut or odd to @builder, and adds nothing else to it
 * @write_trace: in place of @write, for a format that any trace can be written in
 */
typedef struct
{
  const char *id;
  const char *title;
  const char *extension;
  gboolean (*write) (const WeftLoadRequest *request,
                     WeftBuilder *builder,
                     GOutputStream *output,
                     GError **error);
  gboolean (*write_trace) (WeftTrace *trace, GOutputStream *output, GError **error);
} WeftExporter;

/**
 * WeftLoader:
 * @id: the `format` of `weft-cli info`
 * @title: for people
 * @patterns: (array zero-terminated=1): globs for the file dialog; they never choose the loader
 * @sniff: judges the first bytes, unpacked and followed by a NUL, of a file called @name
 * @load: fills the builder. Damage after a sound start is a %WEFT_SEVERITY_LOSS and not an error.
 *   An error names the place and the cause; with one source, the caller adds the file's name
 * @find_anchor: (nullable): for traces of many files. Given a folder, or a file that no loader is
 *   certain of, returns the file to load in its place, or %NULL with or without an error
 * @exporters: (nullable) (array zero-terminated=1)
 * @feed: (nullable): for a format that producers send over the network
 * @read_records: (nullable): for a format whose own records users query. It moves the cursor over
 *   them in file order, reports what is cut or odd to the builder, and adds nothing else to it
 * @write_extract: (nullable): saves a piece of any trace in this format, as a file or a folder
 *   that replaces the output once it is whole. It writes to no input of the trace
 * @list_parts: (nullable): with @find_anchor, adds the paths of the other files that a load of the
 *   anchor reads. Without it Weft cannot tell when they change, and makes no index
 *
 * The table that a plugin exports. Its functions may run on several threads at once.
 */
typedef struct
{
  guint32 abi_version;
  guint32 size;
  const char *id;
  const char *title;
  const char *const *patterns;
  WeftInputs inputs;
  WeftConfidence (*sniff) (const char *head, gsize length, const char *name);
  gboolean (*load) (const WeftLoadRequest *request, WeftBuilder *builder, GError **error);
  GFile *(*find_anchor) (GFile *file, GError **error);
  const WeftExporter *exporters;
  const WeftFeed *feed;
  gboolean (*read_records) (const WeftLoadRequest *request,
                            WeftBuilder *builder,
                            WeftCursor *cursor,
                            GError **error);
  gboolean (*write_extract) (const WeftExtract *extract, GFile *output, GError **error);
  void (*list_parts) (WeftSource *anchor, GPtrArray *paths);
  WeftLoaderFlags flags;
} WeftLoader;

/* Opens the initialiser of a #WeftLoader. */
#define WEFT_LOADER_HEADER .abi_version = WEFT_LOADER_ABI_VERSION, .size = sizeof (WeftLoader)

/**
 * weft_plugin_get_loader:
 *
 * The one symbol that a plugin exports.
 *
 * Returns: (transfer none): its table
 */
G_MODULE_EXPORT const WeftLoader *weft_plugin_get_loader (void);

G_END_DECLS
