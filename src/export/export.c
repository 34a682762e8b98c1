#include "export/export.h"

#include "core/error.h"
#include "core/meter.h"
#include "core/platform.h"
#include "export/lesson-export.h"
#include "io/csv-write.h"
#include "io/file.h"
#include "io/number.h"
#include "readers/dataset.h"
#include "readers/formats.h"
#include "scenes/scene-file.h"
#include "views/registry.h"

#include <glib/gi18n.h>

#define SLIDE_HEIGHT 1080

static const BlFormat formats[BL_N_FORMATS] = {
    [BL_FORMAT_PNG] = {".png", N_("PNG image")},
    [BL_FORMAT_SVG] = {".svg", N_("SVG drawing")},
    [BL_FORMAT_PDF] = {".pdf", N_("PDF drawing")},
    [BL_FORMAT_GIF] = {".gif", N_("GIF image")},
    [BL_FORMAT_CSV] = {".csv", N_("CSV table")},
    [BL_FORMAT_LATEX] = {".tex", N_("LaTeX table")},
    [BL_FORMAT_LIBSVM] = {".libsvm", N_("LIBSVM data")},
    [BL_FORMAT_SCENE] = {BL_SCENE_EXTENSION, N_("Boundlab scene")},
};

static char *write_points(const BlData *data, gboolean with_signs)
{
    GString *csv = g_string_new(with_signs ? "x,y,label,sign\n" : "x,y,label\n");
    for (int i = 0; i < data->points->count; i++) {
        const BlPoint point = data->points->points[i];
        bl_csv_add_number(csv, point.at.x);
        bl_csv_add_number(csv, point.at.y);
        bl_csv_add_text(csv, bl_data_class_name(data, point.label));
        if (with_signs)
            bl_csv_add_number(csv, point.label);
        bl_csv_end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

/* Scripts read the three columns, so the fourth is added only if the file would not open as the
 * same classes without it. */
static char *points_csv(const BlViewInput *input)
{
    const BlData *data = &input->scene->data;
    g_autofree char *plain = write_points(data, FALSE);
    g_autoptr(BlTable) table = bl_table_read(plain, NULL, NULL);
    g_autoptr(BlDataset) again = table ? bl_dataset_new(table, &(BlChoices){0}, NULL) : NULL;
    return data->points->count == 0 || (again && bl_sample_equal(again->points, data->points))
               ? g_steal_pointer(&plain)
               : write_points(data, TRUE);
}

static char *points_libsvm(const BlViewInput *input)
{
    const BlSample *sample = input->scene->data.points;
    GString *text = g_string_new(NULL);
    for (int i = 0; i < sample->count; i++) {
        g_string_append_printf(text, "%+d 1:", sample->points[i].label);
        bl_number_append(text, sample->points[i].at.x);
        g_string_append(text, " 2:");
        bl_number_append(text, sample->points[i].at.y);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static char *scene_json(const BlViewInput *input)
{
    return bl_scene_write(input->scene, &input->state);
}

static const BlView data_exports[] = {
    {"points", N_("Points"),
     .exports.write = {[BL_FORMAT_CSV] = points_csv, [BL_FORMAT_LIBSVM] = points_libsvm}},
    {"scene", N_("Scene"), .exports.write = {[BL_FORMAT_SCENE] = scene_json}},
};

const BlFormat *bl_format(BlFormatId id)
{
    return &formats[id];
}

gboolean bl_format_is_picture(BlFormatId id)
{
    return id <= BL_FORMAT_GIF;
}

const BlView *bl_exportable_at(int index)
{
    int views = 0;
    while (bl_view_at(views))
        views++;
    if (index < views)
        return bl_view_at(index);
    return index - views < (int)G_N_ELEMENTS(data_exports) ? &data_exports[index - views] : NULL;
}

char *bl_exportable_ids(void)
{
    GString *ids = g_string_new(NULL);
    for (int i = 0; bl_exportable_at(i); i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "", bl_exportable_at(i)->id);
    return g_string_free(ids, FALSE);
}

const BlView *bl_exportable_find(const char *id, GError **error)
{
    for (int i = 0; bl_exportable_at(i); i++)
        if (g_str_equal(id, bl_exportable_at(i)->id))
            return bl_exportable_at(i);
    g_autofree char *known = bl_exportable_ids();
    g_autofree char *all = g_strconcat(known, ", " BL_LESSON_EXPORT_IDS, NULL);
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("There is no export “%s”. The exports are %s"),
                id, all);
    return NULL;
}

gboolean bl_exportable_offers(const BlView *what, BlFormatId format)
{
    if (bl_format_is_picture(format))
        return what->draw != NULL;
    return what->exports.write[format] != NULL;
}

BlImageOptions bl_exportable_image(const BlView *what)
{
    const BlVec shape = what->draw ? what->natural_size : (BlVec){1, 1};
    return (BlImageOptions){
        .width = round(SLIDE_HEIGHT * shape.x / shape.y), .height = SLIDE_HEIGHT, .resolution = 1};
}

gboolean bl_exportable_format_for(const BlView *what, const char *name, BlFormatId *format,
                                  GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autoptr(GString) offered = g_string_new(NULL);
    for (BlFormatId id = 0; id < BL_N_FORMATS; id++) {
        if (!bl_exportable_offers(what, id))
            continue;
        if (g_str_has_suffix(lower, formats[id].extension)) {
            *format = id;
            return TRUE;
        }
        g_string_append_printf(offered, "%s%s", offered->len ? ", " : "", formats[id].extension);
    }
    return bl_usage_error(error, _("To export “%s”, the file’s name must end in one of %s"),
                          what->id, offered->str);
}

static BlTrials *finished_trials(const BlExportRequest *request, const BlWork *work, GError **error)
{
    const BlSweep sweep =
        request->sweep ? *request->sweep : bl_sweep_new(request->state.swept, request->scene);
    BlTrials *trials = bl_trials_find(request->what->needs.trials, request->scene, &sweep, work);
    if (trials)
        return trials;
    trials = bl_trials_new(request->what->needs.trials, request->scene, &sweep, error);
    if (trials)
        bl_trials_run(trials, (int)g_get_num_processors(), work);
    return trials;
}

void bl_export_input_clear(BlViewInput *input)
{
    if (input->trials)
        bl_trials_unref((BlTrials *)input->trials);
    if (input->analysis)
        bl_analysis_unref((BlAnalysis *)input->analysis);
    *input = (BlViewInput){0};
}

gboolean bl_export_prepare(const BlExportRequest *request, const BlAnalysis *previous,
                           const BlWork *work, BlViewInput *input, GError **error)
{
    *input = (BlViewInput){.scene = request->scene,
                           .state = request->state,
                           .zoomed = request->zoomed,
                           .zoom = request->zoom,
                           .work = *work};
    /* Points and scenes are written as they are, without training. */
    if (!request->what->draw)
        return TRUE;
    const BlTrialsKind kind = bl_view_trials(request->what, &request->state);
    input->trials = kind ? finished_trials(request, work, error) : NULL;
    if (kind && !input->trials)
        return FALSE;
    input->analysis = bl_analyse(request->scene, request->demo, previous, work);
    if (g_cancellable_set_error_if_cancelled(work->cancellable, error))
        return FALSE;
    input->scene = input->analysis->scene; /* which it keeps alive */
    if (input->analysis->trained->refusal)
        g_propagate_error(error, g_error_copy(input->analysis->trained->refusal));
    return !input->analysis->trained->refusal;
}

gboolean bl_export_check_content(const BlView *what, const BlViewInput *input, GError **error)
{
    g_autofree char *reason = what->needs.why_empty ? what->needs.why_empty(input) : NULL;
    if (reason)
        g_set_error_literal(error, BL_ERROR, BL_ERROR_USAGE, reason);
    return reason == NULL;
}

typedef struct {
    char *(*write)(const BlViewInput *input);
    const BlViewInput *input;
} Writing;

static char *do_writing(gconstpointer data)
{
    const Writing *writing = data;
    return writing->write(writing->input);
}

static char *write_untranslated(char *(*write)(const BlViewInput *input), const BlViewInput *input)
{
    return bl_call_in_c_locale(do_writing, &(Writing){write, input});
}

/* The table of bounds leaves out what is hidden. The others are nothing but such numbers. */
static gboolean check_no_answer(const BlExportRequest *request, GError **error)
{
    const BlViewState *state = &request->state;
    const gboolean gives_answer = request->format == BL_FORMAT_CSV && request->what->draw &&
                                  !request->what->exports.omits_hidden && state->awaits_answer &&
                                  (state->hidden_bounds || state->hidden_layers);
    if (gives_answer)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("This table holds numbers that the page hides until its task is answered"));
    return !gives_answer;
}

GBytes *bl_export(const BlExportRequest *request, const BlWork *work, GError **error)
{
    const BlView *what = request->what;
    const gboolean is_picture = bl_format_is_picture(request->format);
    g_auto(BlExportInput) input = {0};
    if ((is_picture && !bl_image_options_check(&request->image, request->format, error)) ||
        !check_no_answer(request, error) ||
        !bl_export_prepare(request, NULL, work, &input, error) ||
        !bl_export_check_content(what, &input, error))
        return NULL;
    g_autofree char *obstacle =
        !is_picture && what->exports.why_no_table ? what->exports.why_no_table(&input) : NULL;
    if (obstacle) {
        g_set_error_literal(error, BL_ERROR, BL_ERROR_USAGE, obstacle);
        return NULL;
    }
    if (request->format == BL_FORMAT_SCENE)
        return bl_page_to_file(&(BlPage){(BlScene *)request->scene, request->state}, error);
    if (!is_picture) {
        g_autoptr(GBytes) table = bl_text_to_bytes(
            what->draw ? write_untranslated(what->exports.write[request->format], &input)
                       : what->exports.write[request->format](&input));
        return g_cancellable_set_error_if_cancelled(work->cancellable, error)
                   ? NULL
                   : g_steal_pointer(&table);
    }
    bl_meter_begin(work->cancellable, N_("Drawing"));
    const BlFigure figure = bl_figure_new(what, &input, &request->image);
    return request->is_preview ? bl_figure_preview(&figure, request->image, error)
                               : bl_figure_render(&figure, request->image, request->format, error);
}
