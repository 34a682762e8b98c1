#include "editing/document/setting-edits.h"

#include "io/number.h"

#include <glib/gi18n.h>
#include <locale.h>

static void change(BlDocument *document, const BlSetting *setting, double value,
                   void (*apply)(BlDocument *document, BlScene *draft))
{
    if (bl_scene_get(bl_document_scene(document), setting) == value)
        return;
    BlScene *draft = bl_document_draft(document);
    const gboolean loses_edits =
        draft->data.source && bl_setting_shapes_draw(setting) && draft->data.edited;
    bl_scene_change(draft, setting, value);
    apply(document, draft);
    if (loses_edits)
        bl_document_notify(document, _("A new sample replaced your points. Undo brings them back"));
}

void bl_adjust_setting(BlDocument *document, const BlSetting *setting, double value)
{
    change(document, setting, value, bl_document_continue_gesture);
}

void bl_set_setting(BlDocument *document, const BlSetting *setting, double value)
{
    change(document, setting, value, bl_document_commit);
}

/* Either mark can be the decimal one. But 1,000 is a thousand if the setting is a count, or if the
 * user's locale has a decimal point. */
static char *as_flag_value(const BlSetting *setting, const char *typed)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    const gboolean comma_is_decimal =
        setting->kind >= BL_VALUE_WHOLE ? !strchr(text, ',') : *localeconv()->decimal_point == ',';
    const BlNumber number =
        bl_number_read(text, comma_is_decimal ? BL_DECIMAL_COMMA : BL_DECIMAL_POINT);
    GString *plain = g_string_new(number.valid ? "" : g_str_equal(text, "∞") ? "inf" : text);
    if (number.valid)
        bl_number_append(plain, number.value);
    return g_string_free(plain, FALSE);
}

void bl_type_setting(BlDocument *document, const BlSetting *setting, const char *text)
{
    const BlSource *source = bl_document_scene(document)->data.source;
    g_autofree char *plain = as_flag_value(setting, text);
    g_autoptr(GError) error = NULL;
    double value = 0;
    if (bl_setting_parse(setting, plain, &value, &error) &&
        (setting != &bl_setting_gap || !source ||
         bl_distribution_check((BlDistribution){.source = source, .gap = value}, &error)))
        bl_set_setting(document, setting, value);
    else
        bl_document_notify(document, error->message);
}
