#include "study/reconstruction.h"

#include "core/error.h"
#include "core/meter.h"

#include <glib/gi18n.h>

#define PROBES_ACROSS 64
#define SOLVER_AGREEMENT 1e-4 /* relative to the margin level, for a learner that has one */

gboolean bl_can_reconstruct(const BlTrained *trained)
{
    const BlFit *fit = trained->fit;
    return fit->compression || (fit->learner && fit->learner->display.marks);
}

static BlSample *probes_for(const BlTrained *trained)
{
    const BlBox box = trained->sample->count > 0
                          ? bl_frame_surroundings(bl_sample_extent(trained->sample))
                          : BL_UNIT_BOX;
    const BlVec spacing = bl_vec_scale(bl_box_size(box), 1.0 / PROBES_ACROSS);
    g_autoptr(BlSample) grid = bl_sample_new(PROBES_ACROSS * PROBES_ACROSS);
    for (int row = 0; row < PROBES_ACROSS; row++)
        for (int column = 0; column < PROBES_ACROSS; column++)
            grid->points[row * PROBES_ACROSS + column].at = (BlVec){
                box.min.x + (column + 0.382) * spacing.x, box.min.y + (row + 0.707) * spacing.y};
    return bl_sample_splice(grid, 0, 0, trained->sample->points, trained->sample->count);
}

static int sign_of(double value)
{
    return (value > 0) - (value < 0);
}

/* For a numerical solver, compare values of f, because its sign is noise where f is nearly 0. */
static gboolean agree(double original, double retrained, double margin_level)
{
    if (margin_level > 0)
        return fabs(original - retrained) <= SOLVER_AGREEMENT * (margin_level + fabs(original));
    return sign_of(original) == sign_of(retrained);
}

static BlSample *marked_points(const BlTrained *trained)
{
    BlSample *marked = bl_sample_new(trained->sample->count);
    marked->count = 0;
    for (int i = 0; i < trained->sample->count; i++)
        if (bl_trained_marks(trained, i))
            marked->points[marked->count++] = trained->sample->points[i];
    return marked;
}

static gboolean compare(BlReconstruction *reconstruction, const BlTrained *trained,
                        GCancellable *cancellable)
{
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(cancellable, 0.9, 1);
    g_autoptr(BlSample) probes = probes_for(trained);
    g_autofree double *original =
        bl_classifier_decide_all(trained->fit->classifier, probes, cancellable);
    g_autofree double *retrained =
        bl_classifier_decide_all(reconstruction->fit->classifier, probes, cancellable);
    if (!original || !retrained)
        return FALSE;
    reconstruction->probes = probes->count;
    for (int i = 0; i < probes->count; i++)
        reconstruction->disagreements +=
            !agree(original[i], retrained[i], trained->fit->margin_level);
    reconstruction->same = reconstruction->disagreements == 0;
    return TRUE;
}

static BlFit *make_again(const BlTrained *trained, const BlSample *marked, gboolean paused,
                         GCancellable *cancellable)
{
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(cancellable, 0, 0.9);
    BlTraining training = bl_trained_training(trained, cancellable);
    if (trained->fit->learner->reconstruct)
        return trained->fit->learner->reconstruct(&training, trained->fit);
    training.sample = marked;
    g_autoptr(BlFit) whole = bl_train(&training, NULL);
    return whole && paused && trained->fit->steps.count < whole->steps.count
               ? bl_replay(&training, whole, trained->fit->steps.count)
               : g_steal_pointer(&whole);
}

BlReconstruction *bl_reconstruct(const BlTrained *trained, gboolean paused, const BlWork *work)
{
    g_autoptr(BlKey) key = bl_trained_key(trained, "reconstruction");
    g_autoptr(BlReconstruction) reconstruction = bl_work_find(work, key);
    if (reconstruction)
        return g_steal_pointer(&reconstruction);

    bl_meter_begin(work->cancellable, N_("Retraining on the kept points"));
    g_autoptr(BlSample) marked = marked_points(trained);
    reconstruction = g_atomic_rc_box_new0(BlReconstruction);
    reconstruction->points = marked->count;
    reconstruction->needs_message =
        trained->fit->learner->reconstruct && !trained->fit->compression;
    reconstruction->fit = make_again(trained, marked, paused, work->cancellable);
    if (!reconstruction->fit || !compare(reconstruction, trained, work->cancellable))
        return NULL;
    bl_work_keep(work, key, reconstruction, (GDestroyNotify)bl_reconstruction_unref,
                 bl_trained_size(trained) / MAX(trained->sample->count, 1) * (marked->count + 1));
    return g_steal_pointer(&reconstruction);
}

static void clear(gpointer reconstruction)
{
    g_clear_pointer(&((BlReconstruction *)reconstruction)->fit, bl_fit_free);
}

void bl_reconstruction_unref(BlReconstruction *reconstruction)
{
    g_atomic_rc_box_release_full(reconstruction, clear);
}

gboolean bl_reconstruction_check(const BlTrained *trained, GError **error)
{
    if (!bl_can_reconstruct(trained))
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("This learner keeps no points to reconstruct its classifier from"));
    return bl_can_reconstruct(trained);
}
