/* The lessons are ordinary scene files, built into the program. */
#pragma once

#include "study/scene.h"

/* In teaching order. */
GStrv bl_lesson_ids(void);
/* With its words translated. */
BlScene *bl_lesson_load(const char *id, GError **error);
