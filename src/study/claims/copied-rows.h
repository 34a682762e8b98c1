/* Rows of a file that repeat others. A bound would count each of them as new evidence. */
#pragma once

#include "study/data.h"

/* How many rows of that list repeat an earlier one. It is 0 unless they look like copies: at least
 * five places hold repeated points, and fewer share just one coordinate with another place, as they
 * would on a grid. It is also 0 for a source's draws, and once the user has chosen to keep them. */
int bl_data_count_copies(const BlData *data, BlCopied list, const BlWork *work);
/* Keeps the first of each, in the lists that look like copies. Returns how many it dropped. */
int bl_data_drop_copies(BlData *data);
