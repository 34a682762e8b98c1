/* Each place stands for the same mass. Cells and patches get their shares of places in turn, and
 * within each the places follow one low-discrepancy sequence. */
#include "study/risk/sampled-risk.h"

#include "core/meter.h"
#include "study/risk/accuracy.h"

#define FIRST_PLACES (1 << 16)
#define STANDARD_ERRORS 5

typedef struct {
    BlErrorChance chance;
    double mass_each, owed;
    int count;
    double sum, last, squared_steps;
} Tally;

/* In the unit square. The steps are 1/ρ and 1/ρ², for the plastic number ρ. */
static BlVec next_in_sequence(const Tally *tally)
{
    return (BlVec){fmod(0.5 + 0.7548776662466927 * tally->count, 1),
                   fmod(0.5 + 0.5698402909980532 * tally->count, 1)};
}

static void add(Tally *tally, BlVec at, int label)
{
    const double value = tally->chance.at(tally->chance.data, (BlPoint){at, label});
    tally->squared_steps += tally->count++ > 0 ? pow(value - tally->last, 2) : 0;
    tally->sum += tally->last = value;
    tally->owed -= tally->mass_each;
}

static void add_cell(Tally *tally, const BlMassCell *cell, BlVec centre)
{
    const double density = bl_linear_at(cell->density, centre);
    for (tally->owed += BL_MASS_CELL * BL_MASS_CELL * density; tally->owed > 0;) {
        const BlVec offset =
            bl_vec_scale(bl_vec_sub(next_in_sequence(tally), (BlVec){0.5, 0.5}), BL_MASS_CELL);
        /* The thinner side gives up some of its places to the opposite one. */
        const gboolean stays = fmod(G_SQRT2 * tally->count, 1) * density <=
                               bl_linear_at(cell->density, bl_vec_add(centre, offset));
        add(tally, bl_vec_add(centre, bl_vec_scale(offset, stays ? 1 : -1)), cell->label);
    }
}

static void add_patch(Tally *tally, const BlPatch *patch)
{
    for (int i = 2; i < patch->count; i++) {
        const BlPatch triangle = {patch->label,
                                  patch->density,
                                  3,
                                  {patch->corners[0], patch->corners[i - 1], patch->corners[i]}};
        for (tally->owed += bl_patch_mass(&triangle); tally->owed > 0;) {
            const BlVec share = next_in_sequence(tally);
            const BlVec on_far_side = bl_vec_mix(triangle.corners[1], triangle.corners[2], share.y);
            add(tally, bl_vec_mix(triangle.corners[0], on_far_side, sqrt(share.x)), patch->label);
        }
    }
}

static Tally tally_over(const BlMassTable *table, BlErrorChance chance, int places,
                        GCancellable *cancellable)
{
    Tally tally = {chance, bl_mass_total(table) / places,
                   .owed = -bl_mass_total(table) / places / 2};
    for (int row = 0; row < BL_MASS_CELLS && bl_meter_continue(cancellable, tally.count, places);
         row++) {
        for (int column = 0; column < BL_MASS_CELLS; column++) {
            const BlMassCell *cell = &table->cells[row][column];
            if (cell->label != 0)
                add_cell(&tally, cell, bl_mass_cell_centre(column, row));
            for (int i = 0; i < cell->patch_count; i++)
                add_patch(&tally, bl_mass_patch(table, cell, i));
        }
    }
    return tally;
}

gboolean bl_sample_risk(const BlMassTable *table, double noise, BlErrorChance chance,
                        int most_places, GCancellable *cancellable, double *risk)
{
    for (int places = FIRST_PLACES;;) {
        g_auto(BlMeterPart) part G_GNUC_UNUSED = places == FIRST_PLACES
                                                     ? bl_meter_part(cancellable, 0, 0.1)
                                                     : bl_meter_part(cancellable, 0.1, 1);
        const Tally tally = tally_over(table, chance, places, cancellable);
        *risk = tally.sum / MAX(tally.count, 1);
        /* Places that follow each other are near each other, so they differ about as much as two
         * draws from one piece would. One more step allows for a rare kind of place that none has
         * hit. */
        const double error = STANDARD_ERRORS * sqrt((tally.squared_steps + 1) / 2) / places;
        const double shortfall = error / bl_risk_error(*risk, noise);
        if (shortfall <= 1 || places == most_places || g_cancellable_is_cancelled(cancellable))
            return shortfall <= 1;
        places = (int)MIN(1.2 * shortfall * shortfall * places, most_places);
    }
}
