#pragma once

#include "core/sample.h"

/* The number of test points that equal a training point, including its label. It is 0 unless such
 * copies are far more common than repeats within the training points, because data on a grid
 * repeats by chance. */
int bl_count_test_copies(const BlSample *training, const BlSample *test);
