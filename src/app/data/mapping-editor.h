/* The lists that choose a table's columns and classes. It emits "changed" when the user changes
 * one. */
#pragma once

#include "readers/remap.h"

#include <adwaita.h>

#define BL_TYPE_MAPPING_EDITOR (bl_mapping_editor_get_type())
G_DECLARE_FINAL_TYPE(BlMappingEditor, bl_mapping_editor, BL, MAPPING_EDITOR, AdwBin)

/* Shows the choices that gave the data, which must have a table. */
void bl_mapping_editor_show(BlMappingEditor *self, const BlData *data);
/* Shows a first guess. `training`, unless NULL, is the data that the table is a test set for. */
void bl_mapping_editor_guess(BlMappingEditor *self, const BlTable *table, const BlData *training);
/* As if the user had chosen these columns. */
void bl_mapping_editor_choose_axes(BlMappingEditor *self, int x, int y);
/* For the same table, read another way. It keeps the columns, and any chosen classes that are still
 * there. */
void bl_mapping_editor_replace_table(BlMappingEditor *self, const BlTable *table);
/* With principal components, those of the coordinates are −1. */
BlColumns bl_mapping_editor_columns(BlMappingEditor *self);
BlOwnedChoices *bl_mapping_editor_choices(BlMappingEditor *self);

/* Its name, or else its number, for a list. */
char *bl_column_title(const BlTable *table, int column);
/* A drop-down list that stays narrow, however long its entries are. */
GtkDropDown *bl_narrow_drop_down_new(const char *label);
