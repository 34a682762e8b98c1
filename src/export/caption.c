#include "export/caption.h"

#include "core/text.h"
#include "export/frames.h"
#include "io/latex-write.h"

#include "views/compare/compare-table.h"

#include <glib/gi18n.h>

#define LONGEST_NAME 80
/* Nothing floats on a Beamer slide, so the figure and its caption have to share one. */
#define ROOM_ON_A_SLIDE                                                                            \
    "  "                                                                                           \
    "\\ifdefined\\frametitle\\setbeamerfont{caption}{size=\\tiny}\\textheight=0.65\\textheight\n"  \
    "  \\setkeys{Gin}{width=\\linewidth,height=0.8\\textheight,keepaspectratio}\\fi\n"

static void G_GNUC_PRINTF(2, 3) add(GString *caption, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(caption, caption->len > 0 ? " " : "");
    g_string_append_vprintf(caption, format, arguments);
    va_end(arguments);
}

static void add_origin(GString *caption, const BlData *data)
{
    const int count = data->points->count;
    const int seed = bl_settings_int(&data->settings, &bl_setting_seed);
    g_autofree char *file = data->names[BL_NAME_FILE]
                                ? bl_text_one_line(data->names[BL_NAME_FILE], LONGEST_NAME)
                                : NULL;
    if (data->source && data->edited)
        add(caption, _("Points: %d, from a sample that was then edited."), count);
    else if (bl_data_spread(data) > 0)
        add(caption, _("Points: %d, drawn from %d discs of radius %g, with seed %d."), count,
            data->population->count, bl_data_spread(data), seed);
    else if (data->source == &bl_source_population)
        add(caption, _("Points: %d, drawn with replacement from a population of %d, with seed %d."),
            count, data->population->count, seed);
    else if (data->source)
        add(caption, _("Points: %d, drawn from the source “%s” with seed %d."), count,
            _(data->source->name), seed);
    else if (file)
        add(caption, _("Points: %d, from “%s”."), count, file);
    else
        add(caption, _("Points: %d, placed by hand."), count);
}

static void add_data(GString *caption, const BlAnalysis *analysis)
{
    const BlData *data = &analysis->scene->data;
    const double noise = bl_settings_get(&data->settings, &bl_setting_noise);
    const double gap = bl_settings_get(&data->settings, &bl_setting_gap);
    g_autofree char *positive = bl_text_excerpt(bl_data_class_name(data, +1));
    g_autofree char *negative = bl_text_excerpt(bl_data_class_name(data, -1));
    add_origin(caption, data);
    if (data->names[BL_NAME_POSITIVE])
        add(caption, _("The classes are “%s” and “%s”."), positive, negative);
    if (data->source && noise > 0)
        add(caption, _("Each label is flipped with probability %g."), noise);
    if (bl_setting_matters(&bl_setting_gap, analysis->scene) && gap > 0)
        add(caption, _("No point lies within %g of the true boundary."), gap);
    if (analysis->facts->test_size > 0)
        add(caption, _("The learner trains on m = %d, and is tested on %d others."),
            analysis->facts->sample_size, analysis->facts->test_size);
}

/* Takes the description. */
static char *with_commas(char *taken)
{
    g_autofree char *description = taken;
    GString *text = g_string_new(description);
    g_string_replace(text, " · ", ", ", 0);
    return g_string_free(text, FALSE);
}

static void add_learners(GString *caption, const BlExportRequest *request,
                         const BlAnalysis *analysis)
{
    const BlScene *scene = analysis->scene;
    const gboolean compares = request->what->needs.pins;
    g_autofree char *learner = with_commas(bl_config_describe(&scene->config));
    if (compares)
        add(caption, "%c: %s.", bl_compared_letter(0), learner);
    else
        add(caption, _("Learner: %s."), learner);
    for (int pin = 0; pin < scene->pin_count && compares; pin++) {
        g_autofree char *pinned = with_commas(bl_config_describe(&scene->pins[pin].config));
        add(caption, "%c: %s.", bl_compared_letter(pin + 1), pinned);
    }
    g_autofree char *step = analysis->step == BL_NO_STEP
                                ? NULL
                                : bl_learner_describe_step(scene->config.learner, analysis->step,
                                                           analysis->whole->fit->steps.count);
    if (step)
        add(caption, "%s.", step);
    if (analysis->reconstruction)
        add(caption, _("It was trained again on the marked points alone."));
}

/* The settings that are named above, but which the figure varies. */
static void add_variation(GString *caption, const BlExportRequest *request)
{
    if (request->what->needs.trials == BL_SWEEP)
        add(caption, _("The setting that varies is %s."),
            _(request->sweep ? request->sweep->setting->name
                             : bl_sweep_new(request->state.swept, request->scene).setting->name));
    if (request->what->needs.trials == BL_EXPERIMENT)
        add(caption, _("Runs: %.0f."), bl_scene_get(request->scene, &bl_setting_runs));
    if (request->what->needs.trials == BL_LEARNING_CURVE)
        add(caption, _("The curves use samples of every size from that source, and the dotted line "
                       "marks this one."));
}

static void add_animation(GString *caption, const BlExportRequest *request)
{
    static const char *const sentences[] = {
        [BL_ANIMATE_STEPS] = N_("The frames follow the learner’s steps."),
        [BL_ANIMATE_RECONSTRUCT] = N_("The unmarked points fade, and the learner is trained again "
                                      "on the marked points alone."),
    };
    if (request->animation.kind != BL_ANIMATE_SETTING) {
        add(caption, "%s",
            _(request->animation.kind == BL_ANIMATE_VIEW ? request->what->exports.animation.caption
                                                         : sentences[request->animation.kind]));
        return;
    }
    const BlSetting *setting = request->animation.sweep.setting;
    g_autofree char *first = bl_setting_format(setting, bl_frames_value_at(request, 0));
    g_autofree char *last = bl_setting_format(setting, bl_frames_value_at(request, 1));
    add(caption, _("These are the last frame’s settings. Over the frames, %s goes from %s to %s."),
        setting == &bl_setting_points ? "m" : _(setting->name), first, last);
}

static void add_claim(GString *caption, const BlExportRequest *request, const BlViewInput *input)
{
    const BlViewState *state = &input->state;
    const BlFacts *facts = input->analysis->facts;
    const BlHeadline headline = bl_view_headline(input);
    const gboolean quotes =
        !request->what->needs.bounds && request->animation.kind == BL_STILL &&
        headline.kind != BL_NO_CLAIM &&
        !bl_set_has(state->hidden_bounds, bl_view_state_selected(state, input->analysis->results));
    if (!quotes && !request->what->needs.bounds &&
        !(request->what->exports.states_bound && request->what->exports.states_bound(input)))
        return;
    g_autofree char *claim =
        quotes ? bl_headline_text(&headline, !bl_view_state_shows(state, BL_LAYER_TRUE_RISK))
               : NULL;
    g_autofree char *assumptions =
        quotes ? bl_headline_assumptions(&headline) : bl_figure_assumptions(request->what, input);
    add(caption, _("A bound may fail with probability at most δ = %g."),
        bl_facts_whole_delta(facts));
    if (claim)
        add(caption, "%s", claim);
    add(caption, "%s", assumptions);
}

char *bl_caption_text(const BlExportRequest *request, const BlWork *work, GError **error)
{
    BlExportRequest still = *request;
    still.demo = request->animation.kind == BL_STILL ? request->demo : BL_NO_DEMO;
    g_autoptr(BlScene) scene = bl_scene_copy(request->scene);
    if (request->animation.kind == BL_ANIMATE_SETTING)
        bl_scene_change(scene, request->animation.sweep.setting, bl_frames_value_at(request, 1));
    still.scene = scene;
    g_auto(BlExportInput) input = {0};
    if (!bl_export_prepare(&still, NULL, work, &input, error))
        return NULL;
    const BlAnalysis *analysis = input.analysis;
    g_autofree char *remark =
        request->animation.kind == BL_STILL ? bl_figure_remark(request->what, &input) : NULL;
    GString *caption = g_string_new(NULL);
    if (request->what->exports.caption)
        add(caption, "%s", _(request->what->exports.caption));
    else
        add(caption, "%s.", _(request->what->name));
    if (remark && *remark)
        add(caption, "%s%s", remark, g_str_has_suffix(remark, ".") ? "" : ".");
    add_data(caption, analysis);
    add_learners(caption, request, analysis);
    add_variation(caption, request);
    if (request->animation.kind != BL_STILL)
        add_animation(caption, request);
    add_claim(caption, request, &input);
    return g_strchomp(g_string_free(caption, FALSE));
}

gboolean bl_latex_can_include(const BlExportRequest *request)
{
    return request->animation.kind == BL_STILL &&
           (request->format == BL_FORMAT_PDF || request->format == BL_FORMAT_PNG ||
            request->format == BL_FORMAT_LATEX);
}

char *bl_caption_latex(const BlExportRequest *request, const char *caption, const char *command,
                       const char *file_name)
{
    const gboolean is_table = request->format == BL_FORMAT_LATEX;
    const char *environment = is_table ? "table" : "figure";
    g_autofree char *comment = g_strdelimit(g_strdup(command), "\r\n", ' ');
    GString *latex = g_string_new(NULL);
    g_string_printf(latex, "%% %s\n\\begin{%s}\n  \\centering\n" ROOM_ON_A_SLIDE, comment,
                    environment);
    /* A size in pixels says nothing about paper. */
    g_string_append(
        latex,
        is_table ? "  \\input{"
        : request->image.unit == BL_UNIT_PIXEL
            ? "  \\includegraphics[width=\\linewidth,height=0.7\\textheight,keepaspectratio]{"
            : "  \\includegraphics{");
    bl_latex_add_file_name(latex, file_name);
    g_string_append(latex, "}\n  \\caption{");
    bl_latex_add_text(latex, caption);
    g_string_append_printf(latex, "}\n\\end{%s}\n", environment);
    return g_string_free(latex, FALSE);
}
