#pragma once

#include "loading/weft-load.h"

G_BEGIN_DECLS

/* Starts the test framework, with a scratch folder that is removed at exit. */
void weft_test_init (int *argc, char ***argv);
void weft_test_init_scratch (void);

/* Paths are relative to the top of the source tree, and to the scratch folder. */
char *weft_test_source_path (const char *relative);
char *weft_test_scratch_path (const char *relative);

/* Writes a scratch file, making its folders, and returns its path. @length may be -1. */
char *weft_test_write (const char *relative, gconstpointer contents, gssize length);
void weft_test_replace (const char *path, gconstpointer contents, gssize length);
/* Copies a folder of the source tree to a new scratch folder, and returns its path. */
char *weft_test_copy_folder (const char *relative);

/* Of a file, or a folder with all that is in it. The list is sorted. */
GPtrArray *weft_test_list_files (const char *path);
void weft_test_remove (const char *path);

GString *weft_test_read_unpacked (const char *path);
/* The loader that would take this file from a folder, or %NULL. */
const WeftLoader *weft_test_sniff (const char *path);

WeftTrace *weft_test_try_load (const char *path, GError **error);
WeftTrace *weft_test_load (const char *path);
WeftTrace *weft_test_load_source (const char *relative);

/* Whether some diagnostic contains @text. */
gboolean weft_test_has_diagnostic (WeftTrace *trace, const char *text);

/* The spans of a track in recorded time, as "main[0,9](f[1,2] g[3,4])". */
char *weft_test_dump_track (WeftTrace *trace, WeftLaneId lane, guint track);
/* A set of properties, as "key=value, key=value". */
char *weft_test_dump_properties (WeftTrace *trace, WeftLaneId lane, WeftEventProperties set);

typedef void (*WeftTestDamageFunc) (WeftTrace *trace, gboolean is_cut, gsize place);

/* Cuts the scratch file @victim, or flips a bit of it, at seeded places, and loads @input each
 * time. There must be a trace or an error; @check, which may be %NULL, sees the traces. */
void weft_test_sweep_damage (const char *victim,
                             const char *input,
                             guint rounds,
                             WeftTestDamageFunc check);

typedef struct
{
  int status;
  char *output;
  char *errors;
} WeftTestRun;

const char *weft_test_get_cli (void);
void weft_test_run_clear (WeftTestRun *self);
WeftTestRun weft_test_spawn (const char *const *arguments);
WeftTestRun weft_test_run_cli (const char *first_argument, ...) G_GNUC_NULL_TERMINATED;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftTestRun, weft_test_run_clear)

G_END_DECLS
