/* Test sets, which are read by the rules of their training set. */
#pragma once

#include "readers/dataset.h"

/* By the data's mapping. Data without one, such as clicks, has its columns and classes matched by
 * name. Where those rules find no column, `flags`, which may be NULL, name it. */
BlDataset *bl_dataset_new_test_for(const BlTable *table, const BlData *data, const BlChoices *flags,
                                   GError **error);
/* For a test set whose columns and classes the user chose: notes each that the data names
 * otherwise. */
void bl_dataset_note_other_names(const BlDataset *test, const BlData *data);
/* Other data's points as a test set, with the classes matched by label or by name. */
BlSample *bl_data_as_test_for(const BlData *test, const BlData *data);
