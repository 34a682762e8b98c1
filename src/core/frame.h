#pragma once

#include "core/sample.h"

/* Learners refuse frame coordinates beyond this, where polynomial kernels would overflow. */
#define BL_MAX_COORDINATE 1e7

/* Maps the data's own units to the coordinates that learners see: (at − centre) / radius. */
typedef struct {
    BlVec centre, radius;
} BlFrame;

#define BL_IDENTITY_FRAME ((BlFrame){{0, 0}, {1, 1}})

typedef enum {
    BL_SCALE_AUTO, /* none if every point lies in [−1, 1]², else fit */
    BL_SCALE_FIT,  /* each axis's range onto [−1, 1], a constant axis onto 0 */
    BL_SCALE_NONE,
} BlScale;

BlFrame bl_frame_for(const BlSample *sample, BlScale scale);
gboolean bl_frame_equal(BlFrame a, BlFrame b);
gboolean bl_frame_is_identity(BlFrame frame);
BlVec bl_frame_from_data(BlFrame frame, BlVec at);
BlVec bl_frame_to_data(BlFrame frame, BlVec at);
BlSample *bl_frame_apply(BlFrame frame, const BlSample *sample);
