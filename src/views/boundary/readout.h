#pragma once

#include "views/view.h"

/* What is known of a point or a disc, on one line, most important first. NULL for any other item.
 */
char *bl_boundary_describe_item(const BlViewInput *input, BlItem item);
