#include "app/export/content-options.h"

#include "views/overlays/overlay.h"

#include "views/set-names.h"

#include <glib/gi18n.h>

struct BlContentOptions {
    GtkWidget *group, *bounds_row, *layers_row;
    GtkCheckButton *bounds[BL_SET_CAPACITY], *layers[BL_SET_CAPACITY];
    BlSet offered, usual; /* `usual` are ticked until the user changes one */
    BlAnalysis *analysis;
};

static GtkWidget *add_expander(const BlRows *rows, const char *title)
{
    GtkWidget *row = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", title, NULL);
    adw_preferences_group_add(rows->group, row);
    return row;
}

static GtkCheckButton *add_check(const BlRows *rows, GtkWidget *expander, const char *name)
{
    GtkWidget *check = gtk_check_button_new();
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "use-underline",
                                     TRUE, "title", name, NULL);
    adw_action_row_add_prefix(row, check);
    adw_action_row_set_activatable_widget(row, check);
    adw_expander_row_add_row(ADW_EXPANDER_ROW(expander), GTK_WIDGET(row));
    bl_rows_listen(rows, check, "toggled");
    return GTK_CHECK_BUTTON(check);
}

static void free_options(gpointer data)
{
    BlContentOptions *self = data;
    g_clear_pointer(&self->analysis, bl_analysis_unref);
    g_free(self);
}

BlContentOptions *bl_content_options_new(const BlRows *like, GtkBox *box)
{
    const BlRows rows = bl_rows_begin(like, box, _("What to draw"));
    BlContentOptions *self = g_new0(BlContentOptions, 1);
    self->group = GTK_WIDGET(rows.group);
    self->bounds_row = add_expander(&rows, _("Bounds"));
    self->layers_row = add_expander(&rows, _("Layers"));
    for (int bound = 0; bound < bl_bound_count(); bound++) {
        self->bounds[bound] = add_check(&rows, self->bounds_row, _(bl_bound_at(bound)->name));
    }
    for (int i = 0; bl_drawable_id_at(i); i++)
        self->layers[i] = add_check(&rows, self->layers_row, bl_drawable_name(i));
    g_object_set_data_full(G_OBJECT(box), "content-options", self, free_options);
    return self;
}

static gboolean compares(const BlView *what)
{
    return what->needs.bounds == BL_COMPARED_BOUNDS;
}

static void tick_usual_bounds(BlContentOptions *self, const BlExportRequest *request)
{
    const BlResults *results = self->analysis->results;
    BlViewState state = request->state;
    if (bl_format_is_picture(request->format))
        bl_figure_shorten(request->what, &request->image, results, &state);
    for (int bound = 0; bound < bl_bound_count(); bound++) {
        const gboolean is_drawn = compares(request->what)
                                      ? bl_view_state_compares(&state, results, bound)
                                      : bl_view_state_charts(&state, results, bound);
        bl_set_put(&self->usual, bound, is_drawn && bl_set_has(self->offered, bound));
        gtk_check_button_set_active(self->bounds[bound], bl_set_has(self->usual, bound));
    }
}

void bl_content_options_show(BlContentOptions *self, const BlExportRequest *request,
                             const BlAnalysis *analysis)
{
    const BlViewState *state = &request->state;
    g_clear_pointer(&self->analysis, bl_analysis_unref);
    self->analysis = analysis ? bl_analysis_ref(analysis) : NULL;
    for (int bound = 0; analysis && bound < bl_bound_count(); bound++) {
        bl_set_put(&self->offered, bound,
                   compares(request->what) ||
                       !bl_result_is_ruled_out(&analysis->results->items[bound]));
        bl_row_set_visible(self->bounds[bound], bl_set_has(self->offered, bound));
    }
    if (analysis)
        tick_usual_bounds(self, request);
    for (int i = 0; bl_drawable_id_at(i); i++) {
        const int overlay = bl_overlay_index(bl_drawable_id_at(i));
        bl_row_set_visible(self->layers[i],
                           overlay < 0 || bl_overlay_at(overlay)->is_offered(request->scene));
        gtk_check_button_set_active(self->layers[i], bl_view_state_draws(state, i));
    }
}

static BlSet ticked_bounds(const BlContentOptions *self)
{
    BlSet ticked = 0;
    for (int bound = 0; bound < bl_bound_count(); bound++)
        bl_set_put(&ticked, bound, gtk_check_button_get_active(self->bounds[bound]));
    return ticked;
}

static void apply_bounds(BlContentOptions *self, BlExportRequest *request)
{
    BlViewState *state = &request->state;
    if (ticked_bounds(self) == self->usual)
        tick_usual_bounds(self, request);
    const BlSet ticked = ticked_bounds(self);
    if (ticked == self->usual && !state->starred && !state->starred_only &&
        state->selected == BL_LEADING_BOUND)
        return;
    state->selected = bl_view_state_selected(state, self->analysis->results);
    for (int bound = 0; ticked && !bl_set_has(ticked, state->selected); bound++) {
        state->selected = bound;
        state->selected_late = TRUE;
    }
    state->starred = ticked;
    bl_set_put(&state->starred, state->selected, TRUE);
    state->starred_only = TRUE;
}

void bl_content_options_apply(BlContentOptions *self, BlExportRequest *request)
{
    const gboolean is_picture = bl_format_is_picture(request->format);
    const gboolean lists = self->analysis && request->what->needs.bounds &&
                           (is_picture || request->format == BL_FORMAT_LATEX);
    /* What a lesson keeps hidden until a task is done stays hidden. */
    const gboolean has_layers = is_picture && !request->state.awaits_answer;
    gtk_widget_set_visible(self->group, lists || has_layers);
    gtk_widget_set_visible(self->bounds_row, lists);
    gtk_widget_set_visible(self->layers_row, has_layers);
    request->state.opened = 0;
    request->state.unfolded = FALSE;
    if (lists)
        apply_bounds(self, request);
    for (int i = 0; has_layers && bl_drawable_id_at(i); i++)
        bl_view_state_set_drawn(&request->state, i, gtk_check_button_get_active(self->layers[i]));
}
