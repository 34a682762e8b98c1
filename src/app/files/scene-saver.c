#include "app/files/scene-saver.h"

#include "app/files/dialogs.h"
#include "app/files/recent.h"
#include "app/installation.h"
#include "core/text.h"
#include "editing/actions/actions.h"
#include "io/file.h"

#include <glib/gi18n.h>

#define LONGEST_SUGGESTION 60 /* characters */

static const BlOrigin *origin_of(gpointer document)
{
    return bl_document_origin(document);
}

static gboolean is_modified(gpointer document)
{
    return bl_document_is_modified(document);
}

static char *suggest_name(gpointer document)
{
    GFile *file = bl_document_origin(document)->file;
    const char *title = bl_scene_title(bl_document_scene(document));
    g_autofree char *stem =
        file ? bl_file_display_name(file)
             : bl_text_one_line(*title ? title : _("Untitled"), LONGEST_SUGGESTION);
    char *extension = strrchr(stem, '.');
    if (extension && extension != stem && g_ascii_isalpha(extension[1]))
        *extension = '\0';
    return g_strconcat(stem, BL_SCENE_EXTENSION, NULL);
}

static gpointer take_page(gpointer document)
{
    bl_document_commit_typing(document);
    const BlPage page = {bl_scene_ref(bl_document_scene(document)), *bl_document_view(document)};
    return g_memdup2(&page, sizeof page);
}

static GBytes *serialise(gconstpointer page, GError **error)
{
    return bl_page_to_file(page, error);
}

static void free_page(gpointer page)
{
    bl_page_clear(page);
    g_free(page);
}

static void on_saved(gpointer document, gconstpointer page, GFile *file, const char *etag)
{
    g_autoptr(GSettings) preferences = bl_preferences_new();
    bl_document_mark_saved(document, ((const BlPage *)page)->scene, file, etag);
    bl_recent_add(preferences, file);
}

static void prepare(gpointer document)
{
    bl_document_commit_typing(document);
    bl_document_take_back(document);
}

static void on_save(BL_ACTION_ONLY, gpointer saver)
{
    bl_saver_save(saver);
}

static void on_save_as(BL_ACTION_ONLY, gpointer saver)
{
    bl_saver_save_as(saver);
}

BlSaver *bl_scene_saver_new(GtkWindow *window, BlDocument *document)
{
    static const BlSaverType type = {
        .unsaved = N_("This scene has changes that are not saved."),
        .chooser_title = N_("Save Scene"),
        .origin = origin_of,
        .is_modified = is_modified,
        .suggest_name = suggest_name,
        .take_snapshot = take_page,
        .serialise = serialise,
        .free_snapshot = free_page,
        .saved = on_saved,
        .prepare = prepare,
    };
    static const GActionEntry actions[] = {{.name = "save", .activate = on_save},
                                           {.name = "save-as", .activate = on_save_as}};
    BlSaver *saver = bl_saver_new(&type, document, BL_ASKER(window));
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), saver);
    return saver;
}
