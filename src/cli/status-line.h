/* Long work, with a line on the terminal that says how far it is. */
#pragma once

#include "core/cache.h"

/* While it exists, the line follows this thread's work, once that has taken half a second. Free it
 * before printing anything. */
typedef struct BlStatusLine BlStatusLine;

BlStatusLine *bl_status_line_new(void);
void bl_status_line_free(BlStatusLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlStatusLine, bl_status_line_free)
/* For the work to report to. The cache may be NULL. */
const BlWork *bl_status_line_work(BlStatusLine *line, BlCache *cache);

/* Ctrl+C, or a request to terminate, then cancels the work so that it can clean up. The program
 * ends when the line is freed. */
void bl_status_line_catch_signals(BlStatusLine *line);
