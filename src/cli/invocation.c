#include "cli/invocation.h"

#include "cli/status-line.h"
#include "config.h"
#include "core/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

gboolean bl_print(char *owned, GError **error)
{
    g_autofree char *text = owned;
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return TRUE;
    return bl_data_error(error, _("Could not write the output: %s"), g_strerror(errno));
}

gboolean bl_invocation_parse(BlInvocation *invocation, const GOptionEntry *own, GError **error)
{
    g_option_context_add_main_entries(invocation->context, own, GETTEXT_PACKAGE);
    if (!bl_arguments_parse(&invocation->arguments, invocation->context, invocation->words, error))
        return FALSE;
    if (invocation->json)
        setlocale(LC_ALL, "C");
    return TRUE;
}

gboolean bl_invocation_parse_with_json(BlInvocation *invocation, GError **error)
{
    const GOptionEntry own[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &invocation->json, N_("Print JSON"), NULL},
        G_OPTION_ENTRY_NULL};
    return bl_invocation_parse(invocation, own, error);
}

gboolean bl_invocation_open(BlInvocation *invocation, GError **error)
{
    if (!bl_arguments_name_input(&invocation->arguments))
        return bl_usage_error(
            error, _("Give a data file, a scene, - for standard input, or --source NAME"));
    g_autoptr(BlStatusLine) line = bl_status_line_new();
    if (!bl_arguments_open(&invocation->arguments, &invocation->opened, error))
        return FALSE;
    g_clear_pointer(&line, bl_status_line_free);
    for (guint i = 0; i < invocation->opened.notes->len; i++)
        fprintf(stderr, "boundlab: %s\n", (const char *)invocation->opened.notes->pdata[i]);
    return TRUE;
}

gboolean bl_read_count(const char *flag, const char *text, int least, int most, int *count,
                       GError **error)
{
    gint64 value = 0;
    if (text && g_ascii_string_to_signed(text, 10, least, most, &value, NULL)) {
        *count = (int)value;
        return TRUE;
    }
    return bl_usage_error(error, _("%s needs a whole number from %d to %d"), flag, least, most);
}
