/* Scenes as JSON values, for the formats that hold them. */
#pragma once

#include "io/json.h"
#include "scenes/scene-file.h"

/* Parses any of Boundlab's files, within the limits on size. */
json_t *bl_json_load(const char *text, GPtrArray *notes, GError **error);
/* Prints it, or fails if it is past those limits. Takes ownership of the value. */
GBytes *bl_json_to_file(json_t *root, GError **error);
/* Removes the members that are not known, each with a note. */
void bl_json_drop_unknown(json_t *object, const char *const *known, GPtrArray *notes);
/* Brings a scene file of any version up to the current one. */
gboolean bl_scene_json_upgrade(json_t *root, GPtrArray *notes, GError **error);
/* Drops what a scene of the current version does not have. */
void bl_scene_json_tidy(json_t *scene, GPtrArray *notes);
/* Sets an error that names the member, and returns FALSE. */
gboolean bl_scene_damaged(const char *member, GError **error);
/* The flag stays as it is if the member is absent. */
gboolean bl_scene_read_flag(const json_t *object, const char *key, gboolean *flag, GError **error);

gboolean bl_page_from_json(json_t *root, BlPage *page, GPtrArray *notes, GError **error);
/* A scene inside another file has no format, version or view, and leaves out points that its source
 * gives again. With a `base`, it refers to the points that it shares with that, and needs the same
 * base to be read. */
BlScene *bl_scene_from_json(json_t *object, const BlData *base, GPtrArray *notes, GError **error);
json_t *bl_scene_to_json(const BlScene *scene, const BlData *base);
