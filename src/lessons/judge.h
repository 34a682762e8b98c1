/* Whether an answer is right. The window, the checker and marking all ask here. */
#pragma once

#include "lessons/lesson.h"
#include "study/analysis.h"

/* The first control that the scene needed but the page does not offer, or −1. A page that goes on
 * from others offers theirs too. */
int bl_page_forbidden_control(const BlLesson *lesson, int page, const char *student,
                              const BlScene *scene);
gboolean bl_goal_is_met(const BlTask *task, const BlAnalysis *analysis);
/* Takes either decimal mark, a percentage, or a fraction such as 3/40. NAN for anything else. */
double bl_read_answer(const char *text);
gboolean bl_number_is_right(const BlTask *task, const char *text, const BlAnalysis *analysis);
/* Its own, and those of the pages that it goes on from. */
BlSet bl_page_allowed_controls(const BlLesson *lesson, int page);
