#include "figures/figure.h"

#include <glib/gi18n.h>

#define SIDE_SHARE 0.38
#define BOUNDS_SHARE 0.64

static void draw(const BlPen *pen, const BlExhibit *exhibit, BlRect area)
{
    const BlRect body = bl_figure_heading(pen, exhibit, area, NULL);
    BlExhibit part = *exhibit;
    part.standalone = FALSE;
    const double side = SIDE_SHARE * body.width;
    const BlRect column = bl_rect_inset(body, body.width - side, 0, 0, 0);
    const double split = BOUNDS_SHARE * column.height;
    g_autofree char *title =
        g_strdup_printf(_("Bounds at m = %d, δ = %g"), exhibit->analysis->facts.sample_size,
                        exhibit->analysis->facts.delta);
    bl_pen_text(pen, (BlVec){column.x + 12, column.y + 12}, title, (BlText){.bold = TRUE});
    bl_figure_boundary.draw(pen, &part, bl_rect_inset(body, 0, 0, side, 0));
    bl_figure_bounds.draw(pen, &part, bl_rect_inset(column, 0, 22, 0, column.height - split));
    bl_figure_prior.draw(pen, &part, bl_rect_inset(column, 0, split, 0, 0));
}

static char *describe(const BlExhibit *exhibit)
{
    g_autofree char *boundary = bl_figure_boundary.describe(exhibit);
    g_autofree char *bounds = bl_figure_bounds.describe(exhibit);
    return g_strjoin("\n", boundary, bounds, NULL);
}

const BlFigure bl_figure_sheet = {{1200, 675}, draw, describe};
