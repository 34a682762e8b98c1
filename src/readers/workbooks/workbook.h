/* .xlsx and .ods files. */
#pragma once

#include "table/table.h"

typedef struct {
    const char *name;     /* NULL for the first sheet that holds a table */
    gboolean is_optional; /* if there is none of that name, that first one will do */
    gboolean wants_all;   /* every sheet that holds a table */
} BlSheetChoice;

/* At least one BlTable, with the chosen sheet's first. `rulings` is as in BlLayout. */
GPtrArray *bl_workbook_read(GBytes *zip, BlSheetChoice choice, const GArray *rulings,
                            GError **error);
