#pragma once

#include "loaders/chrome/chrome-run.h"

/* Reads the member "weft" of an event, where the writer keeps what the format has no place for. */

void chrome_extension_define_lane (ChromeRun *run, ChromeThread *thread, const ChromeEvent *event);
void
chrome_extension_describe_counter (ChromeRun *run, const ChromeEvent *event, WeftCounter *counter);
gboolean chrome_extension_add_event (ChromeRun *run,
                                     ChromeThread *thread,
                                     const ChromeEvent *event,
                                     WeftEventProperties properties);
