#include "core/kernels/rbf-strips.h"

#include "core/kernels/vector.h"

#include <gsl/gsl_sort_double.h>

#define FEW_TERMS 64

struct BlRbfStrips {
    double sigma, reach;
    BlPlaces centres;
    double *weights;
};

BlRbfStrips *bl_rbf_strips_new(double sigma, const BlPlaces *centres, const double *weights)
{
    const double reach = sigma * sqrt(-2 * BL_EXP_CUTOFF);
    const BlBox box = bl_places_extent(centres);
    if (centres->count <= FEW_TERMS || bl_box_size(box).x < 2 * reach)
        return NULL;
    g_autofree size_t *order = g_new(size_t, centres->count);
    gsl_sort_index(order, centres->x, 1, centres->count);
    BlRbfStrips *strips = g_new(BlRbfStrips, 1);
    *strips =
        (BlRbfStrips){sigma, reach, bl_places_new(centres->count), g_new(double, centres->count)};
    for (int i = 0; i < centres->count; i++) {
        bl_places_append(&strips->centres, bl_places_at(centres, (int)order[i]));
        strips->weights[i] = weights[order[i]];
    }
    return strips;
}

void bl_rbf_strips_free(BlRbfStrips *strips)
{
    bl_places_clear(&strips->centres);
    g_free(strips->weights);
    g_free(strips);
}

double bl_rbf_strips_at(const BlRbfStrips *strips, BlVec at)
{
    const BlPlaces *all = &strips->centres;
    const int start = bl_count_below(all->x, all->count, at.x - strips->reach);
    const int end = bl_count_below(all->x, all->count, at.x + strips->reach);
    return bl_rbf_sum(strips->sigma, at, &(BlPlaces){end - start, all->x + start, all->y + start},
                      strips->weights + start);
}
