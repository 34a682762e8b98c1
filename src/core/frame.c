#include "core/frame.h"

static double radius_of(double low, double high)
{
    const double radius = high / 2 - low / 2; /* halved first, so that it cannot overflow */
    return radius > 0 ? radius : 1;
}

BlFrame bl_frame_for(const BlSample *sample, BlScale scale)
{
    const BlBox extent = bl_sample_extent(sample);
    const gboolean inside =
        bl_box_contains(BL_UNIT_BOX, extent.min) && bl_box_contains(BL_UNIT_BOX, extent.max);
    if (sample->count == 0 || scale == BL_SCALE_NONE || (scale == BL_SCALE_AUTO && inside))
        return BL_IDENTITY_FRAME;
    return (BlFrame){
        bl_box_centre(extent),
        {radius_of(extent.min.x, extent.max.x), radius_of(extent.min.y, extent.max.y)},
    };
}

gboolean bl_frame_equal(BlFrame a, BlFrame b)
{
    return bl_vec_equal(a.centre, b.centre) && bl_vec_equal(a.radius, b.radius);
}

gboolean bl_frame_is_identity(BlFrame frame)
{
    return bl_frame_equal(frame, BL_IDENTITY_FRAME);
}

BlVec bl_frame_from_data(BlFrame frame, BlVec at)
{
    return (BlVec){(at.x - frame.centre.x) / frame.radius.x,
                   (at.y - frame.centre.y) / frame.radius.y};
}

BlVec bl_frame_to_data(BlFrame frame, BlVec at)
{
    return (BlVec){frame.centre.x + at.x * frame.radius.x, frame.centre.y + at.y * frame.radius.y};
}

BlSample *bl_frame_apply(BlFrame frame, const BlSample *sample)
{
    BlSample *framed = bl_sample_from_points(sample->points, sample->count);
    for (int i = 0; i < framed->count; i++)
        framed->points[i].at = bl_frame_from_data(frame, framed->points[i].at);
    return framed;
}
