/* A hand-in's record of what a page asked. With it, an answer can follow its question to another
 * page, and is never taken for the answer to another question. */
#pragma once

#include "io/json.h"
#include "lessons/lesson.h"

json_t *bl_asked_new(const BlLesson *lesson, int page);
/* `a` is the earlier, and `b` may allow more controls. The options may be in any order. Without
 * `by_words`, as across languages, only the kind of task, the number of options and the scene
 * count. */
gboolean bl_asked_equal(const json_t *a, const json_t *b, gboolean by_words);
gboolean bl_asked_same_title(const json_t *a, const json_t *b);
/* Where an option of `then` stands in `now`; or −1. */
int bl_asked_follow_option(const json_t *then, const json_t *now, int option);
