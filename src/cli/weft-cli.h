#pragma once

#include "analysis/weft-logical.h"
#include "cli/weft-cli-progress.h"
#include "export/weft-output.h"
#include "index/weft-survey.h"

G_BEGIN_DECLS

/**
 * WeftCall:
 * @command: such as "render"
 * @arguments: after weft_call_parse(), those that are not options
 * @output: the value of `-o`
 * @cursor: (nullable): for weft_call_load(); see #WeftLoadOptions
 *
 * One run of a command. An error of %WEFT_ERROR_USAGE or %G_OPTION_ERROR makes it exit with 2, and
 * any other with 1.
 */
typedef struct
{
  const char *command;
  const char *synopsis;
  const char *summary;
  char **arguments;

  char *output;
  char *input_format;
  char **loader_options;
  gboolean wants_raw_clocks;
  gboolean ignores_indexes;
  WeftCursor *cursor;
} WeftCall;

typedef enum
{
  WEFT_CALL_LOADS = 1 << 0,          /* has the options of weft_call_load() */
  WEFT_CALL_WRITES = 1 << 1,         /* has `-o` */
  WEFT_CALL_CHOOSES_LOADER = 1 << 2, /* has only those of weft_call_survey() */
} WeftCallFlags;

void weft_call_clear (WeftCall *self);
gboolean
weft_call_parse (WeftCall *self, const GOptionEntry *entries, WeftCallFlags flags, GError **error);

WeftSurvey *weft_call_survey (WeftCall *self, char *const *inputs, GError **error);

/* These print the trace's warnings. @inputs is a %NULL-terminated part of the arguments. */
WeftTrace *weft_call_load (WeftCall *self, char *const *inputs, GError **error);
gboolean weft_call_export (WeftCall *self,
                           char *const *inputs,
                           const char *exporter,
                           GOutputStream *output,
                           GError **error);

/* To the file that `-o` names, which is never one of the arguments, or else to standard output. */
gboolean weft_call_write (WeftCall *self, WeftWriteFunc write, gpointer user_data, GError **error);
gboolean weft_call_write_text (WeftCall *self, GString *text, GError **error);

void weft_cli_print_warnings (WeftTrace *trace);
void weft_cli_complain (const char *kind, const char *message);
GOptionEntry *
weft_cli_join_options (const GOptionEntry *entries, const GOptionEntry *more, guint n_more);
gboolean weft_cli_parse_choice (const char *option,
                                const char *value,
                                const char *const *choices,
                                guint *chosen,
                                GError **error);
gboolean weft_cli_parse_range (WeftTrace *trace,
                               const char *from,
                               const char *to,
                               WeftRange *range,
                               GError **error);

void weft_cli_warn_of_cycles (const WeftSteps *steps);

gboolean weft_cli_export (WeftCall *call, GError **error);
gboolean weft_cli_render (WeftCall *call, GError **error);
gboolean weft_cli_cache (WeftCall *call, GError **error);
gboolean weft_cli_index (WeftCall *call, GError **error);
gboolean weft_cli_info (WeftCall *call, GError **error);
gboolean weft_cli_list (WeftCall *call, GError **error);
gboolean weft_cli_query (WeftCall *call, GError **error);
gboolean weft_cli_diagnose (WeftCall *call, GError **error);
gboolean weft_cli_diff (WeftCall *call, GError **error);
gboolean weft_cli_listen (WeftCall *call, GError **error);
gboolean weft_cli_find (WeftCall *call, GError **error);
gboolean weft_cli_stats (WeftCall *call, GError **error);
gboolean weft_cli_table (WeftCall *call, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftCall, weft_call_clear)

G_END_DECLS
