/* The short list beside the card: one row for each idea, which unfolds to the bounds of its family.
 */
#pragma once

#include "views/list/rows.h"

double bl_ideas_bar_share(const BlResults *results);
void bl_list_add_ideas(BlList *list);
