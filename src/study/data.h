/* The points that a learner is trained and tested on, and where they came from. */
#pragma once

#include "bounds/facts.h"
#include "core/cache.h"
#include "core/frame.h"
#include "core/source.h"
#include "learners/first-points.h"
#include "table/mapping.h"
#include "table/projection.h"
#include "table/table.h"

typedef enum {
    BL_SCALE_GIVEN, /* the frame stays as it is */
    BL_SCALE_FIT,   /* it is fitted to the training points */
    BL_SCALE_AUTO,  /* the same, unless they all lie in [−1, 1]² */
} BlScale;

typedef enum {
    BL_NAME_FILE,
    BL_NAME_X,
    BL_NAME_Y,
    BL_NAME_NEGATIVE,
    BL_NAME_POSITIVE,
    BL_N_NAMES,
} BlNameId;

/* What a list of points was read from. Either part may be NULL. */
typedef struct {
    BlTable *table;
    BlFeatures *features; /* that were projected, a row for each point */
} BlBacking;

BlBacking bl_backing_copy(const BlBacking *backing);
void bl_backing_clear(BlBacking *backing);

/* A value that owns references to its parts. Change it through the functions below, which keep
 * the frame and the drawn points in step with the settings. */
typedef struct {
    BlSample *points;     /* in the data's units */
    BlSample *test;       /* likewise; may be empty */
    BlSample *unlabelled; /* likewise; further points for the disagreement bound, all marked +1 */
    BlSample
        *population; /* likewise; empty unless it is the source. The frame is then fitted to it */
    BlScale scale;
    BlFrame frame;
    const BlSource *source; /* NULL for a file or clicks */
    BlSettings settings;
    gboolean edited;               /* the points are no longer as drawn or read */
    gboolean keeps_repeats;        /* the user has said that rows which look like copies are none */
    GRefString *names[BL_N_NAMES]; /* users' words, never markup; NULL when unset */
    GBytes *deleted; /* ascending ints, or NULL: the places in the hold-out's split whose points are
                        gone */

    GBytes *picks; /* an int for each draw, or NULL: its disc, since discs were added or removed */

    /* For points from a table: */
    BlMapping mapping;
    BlProjection *projection; /* NULL unless the coordinates are principal components */
    BlBacking backing, test_backing;
} BlData;

BlData bl_data_empty(void);
BlData bl_data_copy(const BlData *data);
void bl_data_clear(BlData *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlData, bl_data_clear)

gboolean bl_data_equal(const BlData *a, const BlData *b);
gboolean bl_data_same_deletions(const BlData *a, const BlData *b);
/* Adds all that training and measuring depend on. */
void bl_key_add_data(BlKey *key, const BlData *data);

/* The name, or its default when it is unset. */
const char *bl_data_name(const BlData *data, BlNameId id);
const char *bl_data_class_name(const BlData *data, int label);
/* The same, short enough for a legend. */
char *bl_data_class_label(const BlData *data, int label);
BlDistribution bl_data_distribution(const BlData *data);
/* The radius of its discs, in the frame; 0 unless it is a world with discs. */
double bl_data_spread(const BlData *data);
BlFrameOrigin bl_data_frame_origin(const BlData *data);
BlProvenance bl_data_provenance(const BlData *data);
/* Adds what a fresh draw from its source depends on, apart from the settings. */
void bl_key_add_source(BlKey *key, const BlData *data);
/* How many of this many points are set aside for testing. */
int bl_held_out_count(const BlSettings *settings, int count);
/* For each point, whether it is set aside for testing. */
gboolean *bl_data_held_out(const BlData *data);
/* The area that a picture should show, in frame coordinates. */
BlBox bl_data_extent(const BlData *data);

/* These three take ownership of the sample. */
void bl_data_take_points(BlData *data, BlSample *points);
void bl_data_take_test(BlData *data, BlSample *test);
void bl_data_take_unlabelled(BlData *data, BlSample *unlabelled);
/* The same for a test set from a table. The backing is copied. */
void bl_data_take_backed_test(BlData *data, BlSample *test, const BlBacking *backing);
/* Fits the principal components to the training points, and moves all the points to suit. */
void bl_data_fit_projection(BlData *data);
/* Whether the axes were computed from the very points that are learned from. */
gboolean bl_data_has_fitted_axes(const BlData *data);
/* How many choices of axes the bounds must pay for. It is at least 1. */
int bl_data_axis_choices(const BlData *data);
gboolean bl_data_is_from_a_file(const BlData *data);
/* Whether the points lie so close together, unscaled, that the usual settings cannot tell them
 * apart. */
gboolean bl_data_needs_scaling(const BlData *data);
void bl_data_set_scale(BlData *data, BlScale scale);
/* Whether a new value of this setting needs the points to be drawn again. */
gboolean bl_setting_shapes_draw(const BlSetting *setting);
/* It does not draw the points again. */
void bl_data_set(BlData *data, const BlSetting *setting, double value);
/* An edit by hand. The frame stays as it is from then on. */
void bl_data_splice(BlData *data, int index, int removed, const BlPoint *added, int added_count);
/* An edit by hand that deletes the points for which `gone` is set. The others stay on their side of
 * the hold-out. */
void bl_data_delete(BlData *data, const gboolean *gone);
/* Clears the points, the frame and the names that came from a file. Other names and the settings
 * stay. */
void bl_data_forget(BlData *data);
/* Replaces the points with a draw from the source. If that newly is bl_source_population, the
 * present points become the population, and there must be some. */
void bl_data_draw(BlData *data, const BlSource *source);
/* Sets the scale. Discs are round in the frame, so their points are drawn again. */
void bl_data_rescale(BlData *data, BlScale scale);
/* The points become the user's own. If they were drawn from a population, it takes their place. */
void bl_data_leave_source(BlData *data);
/* One of those two, by the source's id; the empty id leaves the source. */
gboolean bl_data_choose_source(BlData *data, const char *id, GError **error);
/* Whether the points are what the source gives with these settings, in that order. */
gboolean bl_data_is_as_drawn(const BlData *data);
/* Held-out points keep their positions in the sample, so that the same points are trained on. */
void bl_data_shuffle(BlData *data, GRand *random);
