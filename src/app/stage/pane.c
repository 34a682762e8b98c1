#include "app/stage/pane.h"

#include "app/controls/setting-row.h"
#include "app/stage/dial-bar.h"
#include "app/stage/sweep-bar.h"
#include "app/widgets.h"
#include "config.h"

#include <glib/gi18n.h>

#define SCROLL_SHARE 0.85

struct _BlPane {
    GtkBox parent;
    BlDocument *document;
    GtkWidget *experiment;
    GtkBox *experiment_settings;
    GtkButton *run;
    GtkProgressBar *progress;
    GtkScrolledWindow *scroller;
    BlViewWidget *widget;
    BlDialBar *dials;
    BlSweepBar *sweep;
    int selected; /* the bound that was selected when it was last scrolled to its top */
};

G_DEFINE_FINAL_TYPE(BlPane, bl_pane, GTK_TYPE_BOX)

static void on_experiment_changed(BlPane *self)
{
    BlTrialRunner *runner = bl_document_trials(self->document, BL_EXPERIMENT);
    const BlTrials *trials = bl_trial_runner_trials(runner);
    const gboolean running = bl_trial_runner_is_running(runner);
    gtk_button_set_label(self->run, running ? _("Stop") : _("Run"));
    gtk_widget_set_opacity(GTK_WIDGET(self->progress), running);
    gtk_progress_bar_set_fraction(self->progress, running
                                                      ? (double)MIN(bl_trials_finished(trials),
                                                                    bl_trial_runner_shown(runner)) /
                                                            bl_trials_planned(trials)
                                                      : 0);
}

static void scroll_to_top(BlPane *self)
{
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void on_view_changed(BlPane *self)
{
    const int selected = bl_document_view(self->document)->selected;
    const gboolean lists_bounds = bl_view_widget_view(self->widget)->needs.bounds;
    if (selected != self->selected && !lists_bounds)
        scroll_to_top(self);
    self->selected = selected;
}

void bl_pane_set_view(BlPane *self, const BlView *view)
{
    if (view != bl_view_widget_view(self->widget))
        scroll_to_top(self);
    gtk_scrolled_window_set_overlay_scrolling(self->scroller, !view->placing.is_prose);
    bl_view_widget_set_view(self->widget, view);
    bl_dial_bar_set_view(self->dials, self->document, view);
    gtk_widget_set_visible(self->experiment, view->needs.trials == BL_EXPERIMENT);
    gtk_widget_set_visible(GTK_WIDGET(self->sweep), view->needs.trials == BL_SWEEP);
}

void bl_pane_bind(BlPane *self, BlDocument *document, const BlView *view, gboolean staged)
{
    self->document = g_object_ref(document);
    if (staged)
        bl_view_widget_set_staged(self->widget);
    bl_view_widget_bind(self->widget, document, view);
    bl_sweep_bar_bind(self->sweep, document);
    bl_pane_set_view(self, view);
    gtk_box_append(self->experiment_settings, bl_setting_row_new(document, &bl_setting_runs, TRUE));
    bl_watch(bl_document_trials(document, BL_EXPERIMENT), "changed",
             G_CALLBACK(on_experiment_changed), self);
    on_experiment_changed(self);
    bl_document_watch(document, "view", G_CALLBACK(on_view_changed), self);
    bl_watch(document, "opened", G_CALLBACK(scroll_to_top), self);
}

gboolean bl_scroll_by_page(GtkAdjustment *scroll, int direction)
{
    const double before = gtk_adjustment_get_value(scroll);
    gtk_adjustment_set_value(scroll, before + direction * SCROLL_SHARE *
                                                  gtk_adjustment_get_page_size(scroll));
    return gtk_adjustment_get_value(scroll) != before;
}

gboolean bl_pane_scroll(BlPane *self, int direction)
{
    return bl_scroll_by_page(gtk_scrolled_window_get_vadjustment(self->scroller), direction);
}

static void bl_pane_dispose(GObject *object)
{
    BlPane *self = BL_PANE(object);
    gtk_widget_dispose_template(GTK_WIDGET(self), BL_TYPE_PANE);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_pane_parent_class)->dispose(object);
}

static void bl_pane_class_init(BlPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_pane_dispose;
    g_type_ensure(BL_TYPE_DIAL_BAR);
    g_type_ensure(BL_TYPE_SWEEP_BAR);
    g_type_ensure(BL_TYPE_VIEW_WIDGET);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/pane.ui");
    BL_BIND_CHILDREN(widget_class, BlPane, experiment, experiment_settings, run, progress, scroller,
                     widget, dials, sweep);
}

static void bl_pane_init(BlPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
