/* All of a window but its widgets: a document with its actions, its canvas and its lesson. */
#pragma once

#include "scenes.h"

#include "editing/actions/actions.h"
#include "editing/course/lesson-run.h"

typedef struct {
    BlDocument *document;
    GSimpleActionGroup *actions;
    BlCanvas *canvas;
    BlLessonRun *run;
    GString *said; /* every notice and message, a line each */
} Desk;

/* On the example scene. */
Desk *desk_new(void);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

#define iterate_until(condition)                                                                   \
    while (!(condition))                                                                           \
    g_main_context_iteration(NULL, TRUE)

/* Waits for all work, and returns the analysis. */
const BlAnalysis *desk_settle(Desk *desk);
/* The action must be enabled. */
void desk_act(Desk *desk, const char *action, const char *text);
gboolean desk_is_on(Desk *desk, const char *action);
const BlScene *desk_scene(Desk *desk);

/* Places are in frame coordinates. */
BlVec desk_place(Desk *desk, BlVec at);
void desk_drag(Desk *desk, BlVec from, BlVec to, BlModifiers modifiers);
void desk_click(Desk *desk, BlVec at);
