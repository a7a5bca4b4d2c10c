#pragma once

#include "support/weft-test.h"

/* @option is %NULL or "KEY=VALUE". */
WeftTrace *text_try_load (const char *text, const char *option, GError **error);
WeftTrace *text_load (const char *text, const char *option);

void text_assert_fails (const char *text, const char *option, const char *message);
void text_assert_track (WeftTrace *trace, WeftLaneId lane, guint track, const char *expected);
/* As "group/lane, group/lane". */
void text_assert_lanes (WeftTrace *trace, const char *expected);
/* As "lane@time>lane@time", in recorded time, by sender and with spaces between. */
void text_assert_links (WeftTrace *trace, const char *expected);
void text_assert_properties (WeftTrace *trace,
                             WeftLaneId lane,
                             const WeftColumn *sets,
                             guint32 row,
                             const char *expected);

/* Checks that a sample reads the same with a BOM and CRLF, and that no damage to it is fatal. */
void text_check_sample (const char *relative);
