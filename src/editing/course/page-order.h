/* Moves and deletes a lesson's pages. A page that goes on from another keeps its scene when the two
 * are parted, and goes on from it again once they are back together. */
#pragma once

#include "lessons/lesson.h"

/* What the pages that were parted went on from. */
typedef GHashTable BlPartedPages;

BlPartedPages *bl_parted_pages_new(void);
/* Swaps this page with the next. */
void bl_lesson_swap_pages(BlLesson *lesson, int first, BlPartedPages *parted);
void bl_lesson_remove_page(BlLesson *lesson, int index, BlPartedPages *parted);
