/* How the parts of an Office Open XML package name each other: ECMA-376, part 2. */
#pragma once

#include "readers/workbooks/sheet.h"

typedef struct {
    char *id;
    char *type; /* the last word of its address, which is the same in strict files */
    char *path; /* of the target, in the archive */
} BlRelationship;

/* A list of BlRelationship. The part "" is the package itself. */
GArray *bl_relationships_read(BlWorkbook *workbook, const char *part, GError **error);
/* These return NULL if there is none. */
const BlRelationship *bl_relationship_with_id(const GArray *relationships, const char *id);
const BlRelationship *bl_relationship_of_type(const GArray *relationships, const char *type);
