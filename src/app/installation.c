#include "app/installation.h"

#include "config.h"
#include "core/platform.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* Only in a package with its own libraries. packaging/linux/environment.ini is an example. */
#define ENVIRONMENT_FILE DATADIR "/boundlab/environment.ini"

static char *root; /* the folder above the executable's; NULL until it is found */
static gboolean has_own_libraries;
static char *own_font; /* NULL to use the system's */

static char *own_folder(const char *installed, const char *built)
{
    g_autofree char *build_marker = g_build_filename(root, "meson-info", NULL);
    return g_canonicalize_filename(
        g_file_test(build_marker, G_FILE_TEST_IS_DIR) ? built : installed, root);
}

static void bind_domain(const char *domain)
{
    g_autofree char *folder = own_folder(LOCALEDIR, "po");
    bindtextdomain(domain, folder);
    bind_textdomain_codeset(domain, "UTF-8");
}

static void set_variables(GKeyFile *environment, const char *group, gboolean overwrite)
{
    g_auto(GStrv) names = g_key_file_get_keys(environment, group, NULL, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *pattern = g_key_file_get_value(environment, group, *name, NULL);
        g_autoptr(GString) value = g_string_new(pattern);
        g_string_replace(value, "{root}", root, 0);
        g_setenv(*name, value->str, overwrite);
    }
}

void bl_installation_find(const char *program)
{
    g_autofree char *found = g_find_program_in_path(program);
    g_autofree char *real = found ? bl_path_resolve(found) : NULL;
    g_autofree char *folder = g_path_get_dirname(real ? real : found ? found : BINDIR "/boundlab");
    root = g_canonicalize_filename("..", folder);

    g_autofree char *path = g_canonicalize_filename(ENVIRONMENT_FILE, root);
    g_autoptr(GKeyFile) environment = g_key_file_new();
    has_own_libraries = g_key_file_load_from_file(environment, path, G_KEY_FILE_NONE, NULL);
    set_variables(environment, "Always", TRUE);
    set_variables(environment, "Unless set", FALSE);
    own_font = g_key_file_get_value(environment, "Window", "Font", NULL);
    bind_domain(GETTEXT_PACKAGE);
    textdomain(GETTEXT_PACKAGE);
}

#ifdef G_OS_WIN32
/* libadwaita 1.2 does not read this setting itself. */
static gboolean follow_windows_style(G_GNUC_UNUSED gpointer data)
{
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       bl_windows_prefers_dark() ? ADW_COLOR_SCHEME_FORCE_DARK
                                                                 : ADW_COLOR_SCHEME_DEFAULT);
    return G_SOURCE_CONTINUE;
}
#endif

void bl_installation_equip_toolkit(void)
{
#ifdef G_OS_WIN32
    follow_windows_style(NULL);
    g_timeout_add_seconds(1, follow_windows_style, NULL);
#endif
    if (!has_own_libraries)
        return;
    g_autofree char *icons = g_canonicalize_filename(DATADIR "/icons", root);
    gtk_icon_theme_add_search_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                   icons);
    if (own_font)
        g_object_set(gtk_settings_get_default(), "gtk-font-name", own_font, NULL);
    bind_domain("gtk40");
    bind_domain("libadwaita");
}

GSettings *bl_preferences_new(void)
{
    g_autofree char *folder = root ? own_folder(DATADIR "/glib-2.0/schemas", "data") : NULL;
    g_autoptr(GSettingsSchemaSource) source =
        folder ? g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL) : NULL;
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, APP_ID, FALSE) : NULL;
    return schema ? g_settings_new_full(schema, NULL, NULL) : g_settings_new(APP_ID);
}
