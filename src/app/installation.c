#include "app/installation.h"

#include "config.h"

#include <glib/gi18n.h>

static char *own_folder(const char *installed, const char *built)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(executable ? executable : BINDIR "/boundlab");
    g_autofree char *root = g_path_get_dirname(folder);
    g_autofree char *build_marker = g_build_filename(root, "meson-info", NULL);
    return g_canonicalize_filename(
        g_file_test(build_marker, G_FILE_TEST_IS_DIR) ? built : installed, root);
}

void bl_bind_translations(void)
{
    g_autofree char *folder = own_folder(LOCALEDIR, "po");
    bindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

GSettings *bl_preferences_new(void)
{
    g_autofree char *folder = own_folder(DATADIR "/glib-2.0/schemas", "data");
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, APP_ID, FALSE) : NULL;
    return schema ? g_settings_new_full(schema, NULL, NULL) : g_settings_new(APP_ID);
}
