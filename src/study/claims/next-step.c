#include "study/claims/next-step.h"

#include "bounds/what-if.h"
#include "study/claims/copied-rows.h"
#include "study/world.h"

#include <glib/gi18n.h>

#define TEST_SHARE 0.3

/* How many to draw, so that enough are left to train on; 0 if the learner cannot take so many. */
static int points_to_draw(const BlHeadline *headline)
{
    const BlScene *scene = headline->analysis->scene;
    const double count =
        ceil(headline->points_needed / (1 - bl_scene_get(scene, &bl_setting_hold_out)));
    return count <= MIN(scene->config.learner->max_points, BL_MAX_POINTS) ? (int)count : 0;
}

char *bl_next_step_label(BlNextStep step, const BlHeadline *headline)
{
    const BlData *data = &headline->analysis->scene->data;
    const BlResult *result = headline->result;
    const gboolean has_copies = result->unmet && result->unmet->is_about_copies;
    const gboolean is_void = headline->kind == BL_CONDITIONAL || headline->kind == BL_BROKEN;
    const gboolean draws_more =
        data->source && bl_headline_lacks_points(headline) && points_to_draw(headline) > 0;

    switch (step) {
    case BL_DROP_COPIES:
        return has_copies ? g_strdup(_("Drop the Copies")) : NULL;
    case BL_KEEP_COPIES:
        return has_copies ? g_strdup(_("Keep Them")) : NULL;
    case BL_DRAW_AFRESH:
        return data->source && is_void && !draws_more && headline->doubt != BL_DOUBT_PAUSED
                   ? g_strdup(_("Draw a Fresh Sample"))
                   : NULL;
    case BL_DRAW_MORE:
        return draws_more ? g_strdup_printf(_("Draw %d Fresh Points"), points_to_draw(headline))
                          : NULL;
    case BL_HOLD_OUT_AFRESH:
        return data->source && result->value >= BL_COIN_RISK && !draws_more &&
                       headline->analysis->facts->test_size == 0 &&
                       result ==
                           &headline->analysis->results->items[headline->analysis->results->leading]
                   ? g_strdup(_("Test on Fresh Points"))
                   : NULL;
    default:
        return bl_headline_needs_world(headline) ? g_strdup(_("Make a World from These Points"))
                                                 : NULL;
    }
}

BlScene *bl_next_step_take(BlNextStep step, const BlHeadline *headline)
{
    BlScene *scene = bl_scene_copy(headline->analysis->scene);
    if (step == BL_DROP_COPIES) {
        bl_data_drop_copies(&scene->data);
        return scene;
    }
    if (step == BL_KEEP_COPIES) {
        scene->data.keeps_repeats = TRUE;
        return scene;
    }
    if (step == BL_MAKE_WORLD) {
        bl_scene_make_world(scene);
        return scene;
    }
    if (step == BL_HOLD_OUT_AFRESH)
        bl_scene_set(scene, &bl_setting_hold_out, TEST_SHARE);
    else if (step != BL_DRAW_AFRESH && points_to_draw(headline) > 0)
        bl_scene_set(scene, &bl_setting_points, points_to_draw(headline));

    bl_scene_resample(scene);
    return scene;
}
