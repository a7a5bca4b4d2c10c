#pragma once

#include "describe/weft-describe.h"
#include "export/weft-table-writer.h"
#include "support/weft-test.h"

G_BEGIN_DECLS

/* Every recording here is generated from the description of the format; none was made by Ř. */
#define SMALL_RECORDING "tests/fixtures/rir-recording/synthetic-small.rds.xz"
#define SMALL_CSV "tests/fixtures/rir-recording/synthetic-small.csv.xz"
#define SAMPLE_RECORDING "data/samples/synthetic-jit.rds.gz"

#define CSV_HEADER                                                                                 \
  "idx,type,fun,env,address,ctx,speculative_ctx,speculative,call_ctx,reason,bitcode_len,pir_len,"  \
  "deopt_count,changed,is_promise,is_native,missing_asmpt\n"

#define assert_contains(text, part)                                                                \
  g_assert_cmpstr (strstr ((text), (part)) ? (part) : (text), ==, (part))

/* A file of the source tree, unpacked. */
GString *read_source (const char *relative);
WeftTrace *load_text (const char *text);
/* The message with which @text is refused. */
char *refuse_text (const char *text);
char *export_csv (const char *path);

/* Runs R code with arguments, and returns what it prints. Without R, it skips the test and
 * returns %NULL. */
char *run_r (const char *code, const char *first_argument, const char *second_argument);

WeftLaneId find_lane (WeftTrace *trace, const char *name);
WeftRef find_instant (WeftTrace *trace, WeftTime time);
/* The property panel's text. */
char *describe (WeftTrace *trace, WeftRef ref);
char *dump_table (WeftTrace *trace, const char *id);
/* Each link as "sent>received ", in recorded time and in order. */
char *dump_links (WeftTrace *trace);

G_END_DECLS
