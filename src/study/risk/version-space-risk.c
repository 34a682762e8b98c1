#include "study/risk/risk.h"

#include "study/risk/discs.h"
#include "study/risk/mass.h"

#define MOST_SLICES 16

static double errors_at_centroid(const BlVersionSpace *space, const BlPatch *patch)
{
    BlVec centroid = {0, 0};
    const double area = bl_patch_area(patch, &centroid);
    return area > 0 ? area * bl_linear_at(patch->density, centroid) *
                          bl_version_space_error(space, (BlPoint){centroid, patch->label})
                    : 0;
}

/* The share of lines that err changes across a band at least as wide as the cap, so the patch is
 * cut into narrower slices along that band. */
static double errors_in_patch(const BlVersionSpace *space, BlPatch rest)
{
    const BlLinear score = {{space->cap_centre.x, space->cap_centre.y}, space->cap_centre.z};
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int i = 0; i < rest.count; i++) {
        lowest = MIN(lowest, bl_linear_at(score, rest.corners[i]));
        highest = MAX(highest, bl_linear_at(score, rest.corners[i]));
    }
    const int slices = (int)CLAMP(ceil(3 * (highest - lowest) / space->cap_angle), 1, MOST_SLICES);
    double errors = 0;
    for (int i = 1; i < slices; i++) {
        const double level = lowest + (highest - lowest) * i / slices;
        BlPatch slice = rest;
        bl_patch_clip(&slice, bl_linear_beyond(score, -1, -level));
        bl_patch_clip(&rest, bl_linear_beyond(score, +1, level));
        errors += errors_at_centroid(space, &slice);
    }
    return errors + errors_at_centroid(space, &rest);
}

static gboolean is_surely_right(const BlVersionSpace *space, BlVec centre, int label)
{
    for (guint i = 0; i < space->outline->len; i++)
        if (label * bl_line_at(g_array_index(space->outline, BlVec3, i), centre) < BL_MASS_CELL)
            return FALSE;
    return TRUE;
}

static double error_on_source(BlDistribution distribution, const BlVersionSpace *space)
{
    g_autoptr(BlMassTable) table = bl_mass_table_for(distribution);
    double errors = 0;
    for (int row = 0; row < BL_MASS_CELLS; row++) {
        for (int column = 0; column < BL_MASS_CELLS; column++) {
            const BlMassCell *cell = &table->cells[row][column];
            const BlVec centre = bl_mass_cell_centre(column, row);
            if (cell->label != 0 && !is_surely_right(space, centre, cell->label))
                errors += errors_in_patch(
                    space, bl_patch_square(centre, BL_MASS_CELL, cell->label, cell->density));
            for (int i = 0; i < cell->patch_count; i++)
                errors += errors_in_patch(space, *bl_mass_patch(table, cell, i));
        }
    }
    return errors / bl_mass_total(table);
}

static double error_on_population(BlDistribution distribution, const BlVersionSpace *space)
{
    g_autoptr(BlSample) population = bl_population_nodes(distribution);
    double errors = 0;
    for (int i = 0; i < population->count; i++)
        errors += bl_version_space_error(space, population->points[i]);
    return errors / population->count;
}

double bl_version_space_risk(BlDistribution distribution, const BlVersionSpace *space)
{
    const double wrong = distribution.population ? error_on_population(distribution, space)
                                                 : error_on_source(distribution, space);
    return distribution.noise + (1 - 2 * distribution.noise) * CLAMP(wrong, 0, 1);
}
