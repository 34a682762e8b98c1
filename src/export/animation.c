#include "export/animation.h"

#include "core/error.h"
#include "core/meter.h"
#include "export/frames.h"
#include "io/staging.h"
#include "views/registry.h"

#include <glib/gi18n.h>

/* Enough for what neighbouring frames share. The shared cache would fill up with old frames. */
#define CACHE_BUDGET (4 << 20)

BlChoice bl_animation_choice(BlAnimationKind kind, const BlView *what)
{
    static const BlChoice common[] = {{"none", N_("None")},
                                      {"steps", N_("The learner’s steps")},
                                      {"reconstruct", N_("Reconstruct")}};
    return kind == BL_ANIMATE_VIEW
               ? (BlChoice){what->exports.animation.id, what->exports.animation.name}
               : common[kind];
}

const BlView *bl_view_with_animation(const char *id)
{
    for (int i = 0; id && bl_view_at(i); i++)
        if (g_strcmp0(bl_view_at(i)->exports.animation.id, id) == 0)
            return bl_view_at(i);
    return NULL;
}

typedef struct {
    const BlExportRequest *request;
    BlFrames frames;
    BlWork work;
    /* What keeps the frames in one place: */
    GHashTable *maxima;
    GBytes *first_layout;
    BlImageOptions image;
    double magnification;
} Recording;

static GHashTable *new_maxima(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void clear_recording(Recording *recording)
{
    bl_frames_clear(&recording->frames);
    bl_cache_free(recording->work.cache);
    g_hash_table_unref(recording->maxima);
    g_clear_pointer(&recording->first_layout, g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recording, clear_recording)

gboolean bl_animation_check_kind(BlAnimationKind kind, const BlView *what, const BlScene *scene,
                                 GError **error)
{
    const BlLearner *learner = scene->config.learner;
    if (!what->draw)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("Only a picture can be animated"));
    else if (kind == BL_ANIMATE_VIEW && !what->exports.animation.pose)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("This picture has no animation of its own"));
    else if (kind == BL_ANIMATE_RECONSTRUCT && !what->needs.plane)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("Reconstruct is an animation of boundary or sheet"));
    else
        return kind != BL_ANIMATE_STEPS || bl_learner_check_steps(learner, error);
    return FALSE;
}

static GRegex *number_pattern(void)
{
    return g_regex_new("%(0[1-9])?d", G_REGEX_RAW, 0, NULL);
}

gboolean bl_name_is_numbered(const char *name)
{
    g_autoptr(GRegex) pattern = number_pattern();
    return g_regex_match(pattern, name, 0, NULL);
}

static gboolean put_number(const GMatchInfo *match, GString *name, gpointer number)
{
    g_autofree char *digits = g_match_info_fetch(match, 1);
    g_string_append_printf(name, "%0*d", digits && *digits ? digits[1] - '0' : 1,
                           *(const int *)number);
    return FALSE;
}

char *bl_name_of_frame(const char *name, int index)
{
    g_autoptr(GRegex) pattern = number_pattern();
    return g_regex_replace_eval(pattern, name, -1, 0, 0, put_number, &(int){index + 1}, NULL);
}

static gboolean check_size(const BlImageOptions *image, BlFormatId format, int frames,
                           GError **error)
{
    const double resolution = bl_format_has_pixels(format) ? image->resolution : 1;
    /* A height that is not yet known is at least about this. */
    const double height = image->height > 0 ? image->height : image->width / 4;
    const double megapixels = frames * image->width * height * resolution * resolution / 1e6;
    if (megapixels <= BL_MAX_ANIMATION_MEGAPIXELS)
        return bl_image_options_check(image, format, error);
    return bl_usage_error(
        error,
        _("%d frames of this size are more than the limit of %d million pixels in all. "
          "Take fewer frames, or smaller ones"),
        frames, BL_MAX_ANIMATION_MEGAPIXELS);
}

static gboolean plan(BlFrames *frames, const BlExportRequest *request, const BlWork *work,
                     GError **error)
{
    return bl_animation_check_kind(request->animation.kind, request->what, request->scene, error) &&
           check_size(&request->image, request->format, request->animation.frames, error) &&
           bl_frames_plan(frames, request, work, error) &&
           check_size(&request->image, request->format, frames->count, error);
}

/* A single frame may be empty, as a small sample's is. The last says whether there is anything to
 * see. */
static gboolean check_last_frame(const BlFrames *frames, const BlWork *work, GError **error)
{
    g_auto(BlFrameContent) content = {0};
    if (!bl_frames_prepare(frames, frames->count - 1, work, &content, error))
        return FALSE;
    if (frames->request->animation.kind == BL_ANIMATE_RECONSTRUCT)
        return bl_reconstruction_check(content.input.analysis->trained, error);
    return frames->request->animation.kind == BL_ANIMATE_SETTING ||
           bl_export_check_content(frames->request->what, &content.input, error);
}

static BlFigure figure_of(const Recording *recording, const BlFrameContent *content)
{
    BlFigure figure =
        bl_figure_new(recording->request->what, &content->input, &recording->request->image);
    figure.label = content->label;
    figure.input.maxima = recording->maxima;
    figure.input.held_layout = recording->first_layout;
    return figure;
}

/* Finds the axes, margins, font size and height that suit every frame. */
static gboolean measure(Recording *recording, GError **error)
{
    bl_meter_begin(recording->work.cancellable, N_("Laying out the frames"));
    recording->image = recording->request->image;
    recording->magnification = INFINITY;
    for (int index = 0; index < recording->frames.count; index++) {
        g_auto(BlMeterPart) part G_GNUC_UNUSED =
            bl_meter_step(recording->work.cancellable, index, recording->frames.count);
        g_auto(BlFrameContent) content = {0};
        if (!bl_frames_prepare(&recording->frames, index, &recording->work, &content, error))
            return FALSE;
        const BlFigure figure = figure_of(recording, &content);
        BlFigureFit fit;
        if (!bl_figure_fit(&figure, &recording->request->image, &fit,
                           recording->first_layout ? NULL : &recording->first_layout, error))
            return FALSE;
        recording->image.height = MAX(recording->image.height, fit.height);
        recording->magnification = MIN(recording->magnification, fit.magnification);
        if (!check_size(&recording->image, recording->request->format, recording->frames.count,
                        error))
            return FALSE;
    }
    return TRUE;
}

/* Writes `count` frames into one file. */
static gboolean print(const Recording *recording, int first, int count, GOutputStream *stream,
                      GError **error)
{
    BlPrinter *printer = bl_printer_new(&recording->image, recording->request->format, stream,
                                        recording->work.cancellable);
    for (int index = first; index < first + count; index++) {
        g_auto(BlMeterPart) part G_GNUC_UNUSED =
            bl_meter_step(recording->work.cancellable, index, recording->frames.count);
        g_auto(BlFrameContent) content = {0};
        if (!bl_frames_prepare(&recording->frames, index, &recording->work, &content, error)) {
            bl_printer_finish(printer, NULL);
            return FALSE;
        }
        const BlFigure figure = figure_of(recording, &content);
        if (!bl_printer_add(
                printer, &(BlPrintedPage){bl_figure_draw, &figure, index, recording->magnification,
                                          bl_frames_seconds(&recording->frames, index)}))
            break;
    }
    return bl_printer_finish(printer, error) && g_output_stream_close(stream, NULL, error);
}

static gboolean check_destinations(const BlDestination *destination, const char *name, int files,
                                   GError **error)
{
    g_autoptr(GFile) folder = g_file_get_parent(destination->file);
    if (bl_name_is_numbered(name) && bl_file_is_granted_alone(destination->file))
        return bl_usage_error(
            error, _("Numbered files need a folder, but the sandbox has granted only one file"));
    for (int index = 0; index < files; index++) {
        g_autofree char *own_name = bl_name_of_frame(name, index);
        g_autoptr(GFile) file = g_file_get_child(folder, own_name);
        if (!bl_destination_check(
                &(BlDestination){file, NULL, destination->must_be_new, destination->inputs}, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_files(Recording *recording, GFile *folder, const char *name, int files,
                            GError **error)
{
    g_autoptr(BlStaging) staging = bl_staging_new(folder, error);
    if (!staging || !measure(recording, error))
        return FALSE;
    bl_meter_begin(recording->work.cancellable, N_("Drawing the frames"));
    for (int index = 0; index < files; index++) {
        g_autofree char *own_name = bl_name_of_frame(name, index);
        g_autoptr(GOutputStream) stream = bl_staging_create(staging, own_name, error);
        if (!stream || !print(recording, index, recording->frames.count / files, stream, error))
            return FALSE;
    }
    return bl_staging_commit(staging, error);
}

gboolean bl_animation_write(const BlExportRequest *request, const BlDestination *destination,
                            const BlWork *work, GError **error)
{
    g_autofree char *name = g_file_get_basename(destination->file);
    if (!bl_format_is_picture(request->format) ||
        (!bl_name_is_numbered(name) && !bl_format_has_pages(request->format))) {
        g_set_error_literal(error, BL_ERROR, BL_ERROR_USAGE,
                            /* xgettext:no-c-format */
                            _("An animation goes to a .gif, to a .pdf, or to numbered files with a "
                              "name such as frame-%03d.png"));
        return FALSE;
    }
    g_auto(Recording) recording = {.request = request,
                                   .frames = {.request = request},
                                   .work = {bl_cache_new(CACHE_BUDGET), work->cancellable, FALSE},

                                   .maxima = new_maxima()};
    if (!plan(&recording.frames, request, &recording.work, error))
        return FALSE;

    const int files = bl_name_is_numbered(name) ? recording.frames.count : 1;
    if (!check_destinations(destination, name, files, error) ||
        !check_last_frame(&recording.frames, &recording.work, error))
        return FALSE;
    g_autoptr(GFile) folder = g_file_get_parent(destination->file);
    g_autoptr(GError) failure = NULL;
    if (write_files(&recording, folder, name, files, &failure))
        return TRUE;
    g_autofree char *shown = g_filename_display_name(g_file_peek_path(destination->file));
    if (failure->domain == G_IO_ERROR && failure->code != G_IO_ERROR_CANCELLED)
        g_prefix_error(&failure, _("Could not write “%s”: "), shown);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

GBytes *bl_animation_preview(const BlExportRequest *request, double share, const BlWork *work,
                             int *frames, GError **error)
{
    g_auto(BlFrames) planned = {0};
    g_auto(BlFrameContent) content = {0};
    if (!plan(&planned, request, work, error) || !check_last_frame(&planned, work, error) ||
        !bl_frames_prepare(&planned, (int)lround(share * (planned.count - 1)), work, &content,
                           error))
        return NULL;
    *frames = planned.count;
    BlFigure figure = bl_figure_new(request->what, &content.input, &request->image);
    g_autoptr(GHashTable) maxima = new_maxima();
    figure.label = content.label;
    figure.input.maxima = maxima;
    return bl_figure_preview(&figure, request->image, error);
}
