#pragma once

#include "support/weft-test.h"

/* A lane's instants, as "name@time{properties} ...". */
char *dump_instants (WeftTrace *trace, WeftLaneId lane);
/* Its endpoints: "send@5>1@7" leads to lane 1 at 7, "recv@7<?" has no partner, and a member of a
 * collective reads "Reduce[3,9]/all-to-one/2 members/root 0". */
char *dump_endpoints (WeftTrace *trace, WeftLaneId lane);
/* Its counters, as "name: value@time ...". */
char *dump_samples (WeftTrace *trace, WeftLaneId lane);

/* Compares a newly made string, and frees it. */
#define assert_dump(dump, expected)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *made = (dump);                                                                \
    g_assert_cmpstr (made, ==, expected);                                                          \
  }                                                                                                \
  G_STMT_END

void assert_load_fails (const char *path, WeftError code, const char *text);
void assert_loss (WeftTrace *trace, const char *text);
