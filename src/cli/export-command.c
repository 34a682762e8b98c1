#include "cli/export-command.h"

#include "cli/figure-flags.h"
#include "cli/lesson-commands.h"
#include "cli/status-line.h"
#include "core/error.h"
#include "export/animation.h"
#include "export/caption.h"
#include "export/command-line.h"
#include "io/latex-write.h"

#include <glib/gi18n.h>
#include <locale.h>

typedef struct {
    char *what, *output, *caption;
    BlFigureFlags figure;
} Flags;

static void clear_flags(Flags *flags)
{
    g_free(flags->what);
    g_free(flags->output);
    g_free(flags->caption);
    bl_figure_flags_clear(&flags->figure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, clear_flags)

static gboolean check_caption(const Flags *flags, const BlExportRequest *request, GFile *output,
                              GPtrArray *inputs, GError **error)
{
    const char *path = flags->caption;
    g_autoptr(GFile) file = bl_file_for_path(path);
    if (!request->what->draw)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("Only a figure or its table has a caption"));
    else if (g_str_equal(path, "-"))
        return TRUE;
    else if (!g_str_has_suffix(path, ".txt") && !g_str_has_suffix(path, ".tex"))
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("--caption needs a name that ends in .txt or .tex, or - to print it"));
    else if (g_str_has_suffix(path, ".tex") && !bl_latex_can_include(request))
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("A LaTeX caption goes with one PDF or PNG figure, or a LaTeX table. Write "
                      "this one to a .txt"));
    else if (g_str_has_suffix(path, ".tex") && !bl_latex_can_name_file(flags->output))
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("LaTeX cannot include a file whose name has a brace, a backslash or a double "
                      "quote. Choose another for -o"));
    else if (g_file_equal(file, output))
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("--caption and -o need different files"));
    else
        return bl_destination_check(&(BlDestination){.file = file, .inputs = inputs}, error);
    return FALSE;
}

static gboolean write_caption(const BlInvocation *invocation, const Flags *flags,
                              const BlExportRequest *request, GError **error)
{
    g_autofree char *caption =
        bl_caption_text(request, &(BlWork){.cache = bl_cache_shared()}, error);
    if (!caption)
        return FALSE;
    g_autofree char *arguments = bl_command_join((const char *const *)invocation->words);
    g_autofree char *command = g_strconcat("boundlab ", arguments, NULL);
    g_autofree char *output = g_filename_display_name(flags->output);
    char *text = g_str_has_suffix(flags->caption, ".tex")
                     ? bl_caption_latex(request, caption, command, output)
                     : g_strdup_printf("%s\n\n%s\n", caption, command);
    if (g_str_equal(flags->caption, "-"))
        return bl_print(text, error);
    g_autoptr(GBytes) contents = bl_text_to_bytes(text);
    g_autoptr(GFile) file = bl_file_for_path(flags->caption);
    return bl_file_write(&(BlDestination){.file = file, .inputs = invocation->opened.inputs},
                         contents, NULL, error);
}

static gboolean write_export(const BlExportRequest *request, const BlDestination *destination,
                             GError **error)
{
    g_autoptr(BlStatusLine) line = bl_status_line_new();
    if (request->animation.kind != BL_STILL) {
        bl_status_line_catch_signals(line);
        return bl_animation_write(request, destination, bl_status_line_work(line, NULL), error);
    }
    g_autoptr(GBytes) contents =
        bl_export(request, bl_status_line_work(line, bl_cache_shared()), error);
    g_clear_pointer(&line, bl_status_line_free);
    return contents && bl_file_write(destination, contents, NULL, error);
}

static gboolean export_view(BlInvocation *invocation, const Flags *flags, const BlView *what,
                            GError **error)
{
    BlExportRequest request = {.what = what};
    if (!bl_exportable_format_for(what, flags->output, &request.format, error) ||
        !bl_figure_flags_read_page(&flags->figure, &request, error))
        return FALSE;
    if (!bl_format_is_picture(request.format))
        setlocale(LC_ALL, "C");
    if (!bl_invocation_open(invocation, error))
        return FALSE;

    BlOpened *opened = &invocation->opened;
    BlSweep sweep = {0};
    request.scene = opened->page.scene;
    request.state = opened->page.view;
    if (!bl_figure_flags_read_content(&flags->figure, &request, &sweep, error))
        return FALSE;

    /* A scene may replace the scene that it came from, but nothing else may. */
    if (request.format != BL_FORMAT_SCENE && invocation->arguments.path)
        g_ptr_array_add(opened->inputs, bl_file_for_path(invocation->arguments.path));
    g_autoptr(GFile) file = bl_file_for_path(flags->output);
    const BlDestination destination = {.file = file, .inputs = opened->inputs};
    return bl_destination_check(&destination, error) &&
           (!flags->caption || check_caption(flags, &request, file, opened->inputs, error)) &&
           write_export(&request, &destination, error) &&
           (!flags->caption || write_caption(invocation, flags, &request, error));
}

gboolean bl_run_export(BlInvocation *invocation, GError **error)
{
    g_auto(Flags) flags = {0};
    g_autofree char *views = bl_exportable_ids();
    g_autofree char *exportables = g_strconcat(views, ", " BL_LESSON_EXPORT_IDS, NULL);
    const GOptionEntry own[] = {
        {"what", 0, 0, G_OPTION_ARG_STRING, &flags.what, g_intern_string(exportables), "WHAT"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &flags.output,
         N_("File to write; its extension sets the format"), "FILE"},
        {"caption", 0, 0, G_OPTION_ARG_FILENAME, &flags.caption,
         N_("Also write a caption and this command: to a .txt, a .tex, or - to print them"),
         "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    bl_arguments_add_all(&invocation->arguments, invocation->context);
    bl_figure_flags_add(&flags.figure, invocation->context);
    if (!bl_invocation_parse(invocation, own, error))
        return FALSE;
    const char *id = flags.what ? flags.what : bl_figure_flags_usual_view(&flags.figure);
    if (!id || !flags.output)
        return bl_usage_error(error, _("An export needs --what and -o"));
    if (bl_lesson_export_find(id))
        return bl_export_lesson(invocation, bl_lesson_export_find(id), flags.output, error);
    const BlView *what = bl_exportable_find(id, error);
    return what && export_view(invocation, &flags, what, error);
}
