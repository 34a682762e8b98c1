#include "export/frames.h"

#include <glib/gi18n.h>

#define MOST_USUAL_STEPS 100
#define FADING_FRAMES 12
#define VIEW_FRAMES 36
#define SMOOTH_RATE 18.0
#define SLOWEST_FRAME 0.5 /* seconds, as are the next two */
#define USUAL_LENGTH 10.0
#define PAUSE 1.5

static const BlLearner *learner_of(const BlFrames *frames)
{
    return frames->request->scene->config.learner;
}

static int first_step(const BlFrames *frames)
{
    return MIN(learner_of(frames)->stepping.round_names ? 0 : 1,
               frames->whole->whole->fit->steps.count);
}

static int usual_count(const BlFrames *frames)
{
    const BlAnimation *animation = &frames->request->animation;
    switch (animation->kind) {
    case BL_ANIMATE_STEPS:
        return MIN(frames->whole->whole->fit->steps.count - first_step(frames) + 1,
                   MOST_USUAL_STEPS);
    case BL_ANIMATE_RECONSTRUCT:
        return FADING_FRAMES;
    case BL_ANIMATE_VIEW:
        return VIEW_FRAMES;
    default:
        return animation->sweep.count > 0
                   ? animation->sweep.count
                   : bl_sweep_new(animation->sweep.setting, frames->request->scene).count;
    }
}

gboolean bl_frames_plan(BlFrames *frames, const BlExportRequest *request, const BlWork *work,
                        GError **error)
{
    *frames = (BlFrames){request, NULL, request->animation.frames};
    if (request->animation.kind == BL_ANIMATE_STEPS || request->animation.kind == BL_ANIMATE_VIEW)
        frames->whole = bl_analyse(request->scene, BL_NO_DEMO, NULL, work);
    if (g_cancellable_set_error_if_cancelled(work->cancellable, error))
        return FALSE;
    if (frames->count == 0)
        frames->count = usual_count(frames);
    return TRUE;
}

void bl_frames_clear(BlFrames *frames)
{
    g_clear_pointer(&frames->whole, bl_analysis_unref);
}

double bl_frames_seconds(const BlFrames *frames, int index)
{
    const BlAnimation *animation = &frames->request->animation;
    const gboolean is_smooth =
        animation->kind == BL_ANIMATE_VIEW || animation->kind == BL_ANIMATE_RECONSTRUCT;
    if (animation->rate > 0)
        return 1 / animation->rate;
    if (index + 1 == frames->count || (index == 0 && is_smooth))
        return PAUSE;
    return is_smooth ? 1 / SMOOTH_RATE : MIN(USUAL_LENGTH / frames->count, SLOWEST_FRAME);
}

double bl_frames_value_at(const BlExportRequest *request, double share)
{
    const BlSweep *given = &request->animation.sweep;
    const BlSetting *setting = given->setting;
    const BlSweep sweep = given->count > 0 ? *given : bl_sweep_new(setting, request->scene);
    const double own = bl_scene_get(request->scene, setting);
    /* A sample grows up to the one that the user has. */
    const gboolean grows =
        given->count == 0 && setting == &bl_setting_points && own > sweep.values[0];
    if (!grows &&
        (given->count > 0 || setting->swept || setting->choices || request->animation.frames == 0))
        return sweep.values[lround(share * (sweep.count - 1))];
    const double first = sweep.values[0];
    const double last = grows ? own : sweep.values[sweep.count - 1];
    const double exact =
        setting->logarithmic ? first * pow(last / first, share) : first + share * (last - first);
    return share == 1 ? last
                      : CLAMP(grows ? round(exact) : bl_setting_round(setting, exact), first, last);
}

static char *name_value(const BlSetting *setting, double value)
{
    g_autofree char *text = bl_setting_format(setting, value);
    return g_strdup_printf("%s = %s", setting == &bl_setting_points ? "m" : _(setting->name), text);
}

gboolean bl_frames_prepare(const BlFrames *frames, int index, const BlWork *work,
                           BlFrameContent *content, GError **error)
{
    const double share = frames->count > 1 ? (double)index / (frames->count - 1) : 1;
    const double eased = share * share * (3 - 2 * share);
    BlExportRequest request = *frames->request;
    g_autoptr(BlScene) scene = bl_scene_copy(request.scene);
    request.scene = scene;
    request.demo.step = BL_NO_STEP;
    if (request.animation.kind == BL_ANIMATE_STEPS) {
        const int total = frames->whole->whole->fit->steps.count;
        request.demo =
            (BlDemo){(int)lround(first_step(frames) + share * (total - first_step(frames))), FALSE};
        content->label = bl_learner_describe_step(learner_of(frames), request.demo.step, total);
    } else if (request.animation.kind == BL_ANIMATE_RECONSTRUCT) {
        request.demo.reconstruct = share > 0;
        content->label = g_strdup(share > 0 ? _("Trained again, on the marked points alone")
                                            : _("Trained on all the points"));
    } else if (request.animation.kind == BL_ANIMATE_VIEW) {
        request.what->exports.animation.pose(eased, frames->whole, scene, &request.state.dials);
    } else {
        const double value = bl_frames_value_at(frames->request, share);
        bl_scene_change(scene, request.animation.sweep.setting, value);
        content->label = name_value(request.animation.sweep.setting, value);
    }
    if (!bl_export_prepare(&request, frames->whole, work, &content->input, error))
        return FALSE;
    content->input.unkept_opacity =
        request.animation.kind == BL_ANIMATE_RECONSTRUCT ? 1 - eased : 0;
    return TRUE;
}

void bl_frame_content_clear(BlFrameContent *content)
{
    bl_export_input_clear(&content->input);
    g_clear_pointer(&content->label, g_free);
}
