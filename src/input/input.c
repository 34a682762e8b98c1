#include "input/input.h"

#include "core/error.h"
#include "core/meter.h"
#include "io/decode.h"
#include "io/file.h"
#include "io/unpack.h"
#include "lessons/hand-in.h"
#include "lessons/lesson-file.h"
#include "readers/binary-kinds.h"
#include "readers/formats.h"
#include "readers/unlabelled.h"
#include "scenes/scene-json.h"

#include <glib/gi18n.h>

static void read_json(const char *text, BlInput *input, GError **error)
{
    g_autoptr(json_t) root = bl_json_load(text, input->notes, error);
    const char *format = json_string_value(json_object_get(root, "format"));
    if (g_strcmp0(format, BL_LESSON_FORMAT) == 0)
        input->lesson = bl_lesson_from_json(root, input->notes, error);
    else if (g_strcmp0(format, BL_HAND_IN_FORMAT) == 0)
        g_set_error(error, BL_ERROR, BL_ERROR_HAND_IN,
                    _("This is a student’s hand-in. Open its lesson first, and then choose Mark "
                      "Hand-ins, or open this file again to go on with it"));
    else if (root)
        bl_page_from_json(root, &input->page, input->notes, error);
}

static gboolean is_json(const char *text)
{
    return text && text[strspn(text, " \t\n")] == '{';
}

static void read_text(GBytes *bytes, const BlReading *reading, BlInput *input, GError **error)
{
    g_autofree char *guessed = NULL;
    g_autofree char *text = bl_text_decode(bytes, reading->encoding, &guessed, error);
    if (guessed)
        g_ptr_array_add(input->notes,
                        g_strdup_printf(_("Read the text as %s. If letters look wrong, "
                                          "save it as “CSV UTF-8”, or give --encoding."),
                                        guessed));
    /* The encoding was meant for a data file beside it, as Boundlab's own files are UTF-8. */
    g_autofree char *own =
        reading->encoding && is_json(text) ? bl_text_decode(bytes, NULL, NULL, NULL) : NULL;
    if (is_json(text))
        read_json(own ? own : text, input, error);
    else if (text)
        input->table = bl_table_read(text, reading->rulings, error);
    if (!input->table)
        return;
    input->table->encoding = g_strdup(guessed ? guessed : reading->encoding);
    input->table->is_encoding_guessed = guessed != NULL;
    if (guessed)
        g_ptr_array_insert(input->table->notes, 0, g_ptr_array_steal_index(input->notes, 0));
}

BlInput *bl_input_from_bytes(GBytes *bytes, const BlReading *reading, GError **error)
{
    const BlReading given = reading ? *reading : (BlReading){0};
    bl_meter_begin(g_cancellable_get_current(), N_("Reading the file"));
    gsize room = BL_MAX_UNPACKED_BYTES;
    g_autoptr(GBytes) contents =
        bl_is_gzip(bytes) ? bl_gunzip(bytes, &room, error) : g_bytes_ref(bytes);
    if (!contents || !bl_check_not_foreign(contents, error))
        return NULL;
    g_autoptr(BlInput) input = g_new0(BlInput, 1);
    input->notes = g_ptr_array_new_with_free_func(g_free);
    if (bl_is_zip(contents))
        input->sheets = bl_workbook_read(contents, given.sheet, given.rulings, error);
    else
        read_text(contents, &given, input, error);
    bl_meter_report(g_cancellable_get_current(), 0.4);
    if (input->sheets)
        input->table = bl_table_ref(input->sheets->pdata[0]);
    return input->page.scene || input->lesson || input->table ? g_steal_pointer(&input) : NULL;
}

BlInput *bl_input_from_text(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return bl_file_check_size(strlen(text), error) ? bl_input_from_bytes(bytes, NULL, error) : NULL;
}

BlInput *bl_input_from_file(GFile *file, const BlReading *reading, GCancellable *cancellable,
                            GError **error)
{
    g_autofree char *etag = NULL;
    g_autoptr(GBytes) bytes = bl_file_read(file, &etag, cancellable, error);
    BlInput *input = bytes ? bl_input_from_bytes(bytes, reading, error) : NULL;
    if (input && input->lesson)
        input->lesson->etag = g_strdup(etag);
    if (input)
        input->etag = g_steal_pointer(&etag);
    return input;
}

BlInput *bl_input_from_path(const char *path, const BlReading *reading, GError **error)
{
    if (!g_str_equal(path, "-")) {
        g_autoptr(GFile) file = bl_file_for_path(path);
        return bl_input_from_file(file, reading, NULL, error);
    }
    g_autoptr(GBytes) bytes = bl_standard_input_read(error);
    return bytes ? bl_input_from_bytes(bytes, reading, error) : NULL;
}

BlSample *bl_input_as_unlabelled(const BlInput *input, const BlData *data, const BlChoices *choices,
                                 GPtrArray *notes, GError **error)
{
    if (input->table)
        return bl_unlabelled_read(input->table, data, choices, notes, error);
    if (input->page.scene)
        return bl_sample_without_labels(input->page.scene->data.points);
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("This is a lesson, and not a file of points"));
    return NULL;
}

void bl_input_free(BlInput *input)
{
    bl_page_clear(&input->page);
    g_ptr_array_unref(input->notes);
    g_free(input->etag);
    g_clear_pointer(&input->sheets, g_ptr_array_unref);
    g_clear_pointer(&input->lesson, bl_lesson_unref);
    g_clear_pointer(&input->table, bl_table_unref);
    g_free(input);
}
