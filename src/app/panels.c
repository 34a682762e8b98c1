#include "app/panels.h"

#include "app/bounds-view.h"
#include "app/figure-view.h"
#include "app/look.h"
#include "app/setting-row.h"
#include "app/trial-runner.h"
#include "config.h"
#include "figures/prior-chart.h"
#include "study/remarks.h"

#include <glib/gi18n.h>

#define GROWTH_DELAY 200 /* milliseconds of calm before the learning curve starts afresh */
#define PRIOR_STEP 0.005

struct _BlPanels {
    AdwBin parent;
    BlDocument *document;
    GtkBox *bounds_header, *experiment_header;
    GtkWidget *upper;
    BlBoundsView *bounds;
    GtkLabel *assumption;
    GtkStack *stack;
    BlFigureView *prior, *margins, *growth, *experiment;
    GtkButton *run;
    GtkProgressBar *progress;
    BlTrialRunner *growth_runner, *experiment_runner;
    guint growth_timer;
};

G_DEFINE_FINAL_TYPE(BlPanels, bl_panels, ADW_TYPE_BIN)

static void on_growth_progress(gpointer owner)
{
    BlPanels *self = owner;
    bl_figure_view_set_trials(self->growth, bl_trial_runner_trials(self->growth_runner));
}

static void on_experiment_progress(gpointer owner)
{
    BlPanels *self = owner;
    const BlTrials *trials = bl_trial_runner_trials(self->experiment_runner);
    const gboolean running = bl_trial_runner_is_running(self->experiment_runner);
    bl_figure_view_set_trials(self->experiment, trials);
    gtk_button_set_label(self->run, running ? _("Stop") : _("Run"));
    gtk_widget_set_opacity(GTK_WIDGET(self->progress), running);
    gtk_progress_bar_set_fraction(self->progress, running ? (double)bl_trials_finished(trials) /
                                                                bl_trials_planned(trials)
                                                          : 0);
}

void bl_panels_toggle_experiment(BlPanels *self)
{
    bl_document_set_panel(self->document, BL_PANEL_EXPERIMENT);
    if (bl_trial_runner_is_running(self->experiment_runner)) {
        bl_trial_runner_stop(self->experiment_runner);
        return;
    }
    g_autoptr(GError) error = NULL;
    bl_trial_runner_start(self->experiment_runner,
                          bl_experiment_new(bl_document_scene(self->document), &error));
    if (error)
        bl_document_complain(self->document, error->message);
}

const BlTrials *bl_panels_trials(BlPanels *self, BlPanel panel)
{
    return bl_trial_runner_trials(panel == BL_PANEL_GROWTH ? self->growth_runner
                                                           : self->experiment_runner);
}

static void start_growth(gpointer data)
{
    BlPanels *self = data;
    self->growth_timer = 0;
    bl_trial_runner_start(self->growth_runner,
                          bl_growth_new(bl_document_scene(self->document), NULL));
}

static void forget_if_stale(BlTrialRunner *runner, const BlScene *scene)
{
    const BlTrials *trials = bl_trial_runner_trials(runner);
    if (trials && !bl_trials_suit(trials, scene))
        bl_trial_runner_start(runner, NULL);
}

static void on_changed(BlPanels *self)
{
    const BlScene *scene = bl_document_scene(self->document);
    const BlPanel panel = bl_document_panel(self->document);
    gtk_stack_set_visible_child_name(self->stack, bl_panel_ids[panel]);
    /* The experiment has a row for every bound itself, and needs the whole column for them. */
    gtk_widget_set_visible(self->upper, panel != BL_PANEL_EXPERIMENT);
    forget_if_stale(self->growth_runner, scene);
    forget_if_stale(self->experiment_runner, scene);
    g_clear_handle_id(&self->growth_timer, g_source_remove);
    if (panel == BL_PANEL_GROWTH && scene->source && !bl_trial_runner_trials(self->growth_runner))
        self->growth_timer = g_timeout_add_once(GROWTH_DELAY, start_growth, self);
}

static void on_analysed(BlPanels *self)
{
    g_auto(GStrv) assumptions = bl_remarks_on_assumptions(bl_document_analysis(self->document));
    if (g_str_equal(assumptions[0], gtk_label_get_label(self->assumption)))
        return;
    g_autofree char *all = g_strjoinv("\n", assumptions);
    gtk_label_set_label(self->assumption, assumptions[0]);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->assumption), all);
}

static void on_page_chosen(BlPanels *self)
{
    for (BlPanel panel = 0; panel < BL_N_PANELS; panel++)
        if (g_strcmp0(gtk_stack_get_visible_child_name(self->stack), bl_panel_ids[panel]) == 0)
            bl_document_set_panel(self->document, panel);
}

static void on_prior_dragged(GtkGesture *drag, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                             BlPanels *self)
{
    GtkWidget *view = GTK_WIDGET(self->prior);
    BlVec at = {0, 0};
    gtk_widget_grab_focus(view);
    if (gtk_gesture_get_point(
            drag, gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(drag)), &at.x, &at.y))
        bl_document_adjust(
            self->document, BL_SETTING_PRIOR,
            bl_prior_chart_p_at(bl_look_area(view), bl_look_place(view, at.x, at.y)));
}

static gboolean on_prior_key(BlPanels *self, guint key)
{
    const BlSetting *setting = bl_setting(BL_SETTING_PRIOR);
    const int direction = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    const double p =
        round(1000 * (bl_document_scene(self->document)->settings.value[BL_SETTING_PRIOR] +
                      direction * PRIOR_STEP)) /
        1000;
    if (direction != 0)
        bl_document_adjust(self->document, BL_SETTING_PRIOR,
                           CLAMP(p, setting->slider_min, setting->slider_max));
    return direction != 0;
}

static void connect_prior(BlPanels *self)
{
    GtkWidget *view = GTK_WIDGET(self->prior);
    gtk_widget_set_cursor_from_name(view, "ew-resize");
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_prior_dragged), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_prior_dragged), self);
    g_signal_connect_object(drag, "drag-end", G_CALLBACK(bl_document_end_gesture), self->document,
                            G_CONNECT_SWAPPED);
    gtk_widget_add_controller(view, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_prior_key), self);
    g_signal_connect_object(keys, "key-released", G_CALLBACK(bl_document_end_gesture),
                            self->document, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(view, keys);
}

void bl_panels_bind(BlPanels *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    bl_bounds_view_bind(self->bounds, document);
    bl_figure_view_bind(self->prior, document, &bl_figure_prior);
    bl_figure_view_bind(self->margins, document, &bl_figure_margins);
    bl_figure_view_bind(self->growth, document, &bl_figure_growth);
    bl_figure_view_bind(self->experiment, document, &bl_figure_experiment);
    gtk_box_append(self->bounds_header, bl_setting_row_new(document, BL_SETTING_DELTA, TRUE));
    gtk_box_append(self->experiment_header, bl_setting_row_new(document, BL_SETTING_RUNS, TRUE));
    gtk_box_append(self->experiment_header, bl_setting_row_new(document, BL_SETTING_DELTA, TRUE));
    connect_prior(self);
    on_changed(self);
    on_experiment_progress(self);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "analysed", G_CALLBACK(on_analysed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->stack, "notify::visible-child-name", G_CALLBACK(on_page_chosen),
                            self, G_CONNECT_SWAPPED);
}

static void bl_panels_dispose(GObject *object)
{
    BlPanels *self = BL_PANELS(object);
    if (self->stack)
        g_signal_handlers_disconnect_by_data(self->stack, self);
    g_clear_handle_id(&self->growth_timer, g_source_remove);
    g_clear_pointer(&self->growth_runner, bl_trial_runner_free);
    g_clear_pointer(&self->experiment_runner, bl_trial_runner_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BL_TYPE_PANELS);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_panels_parent_class)->dispose(object);
}

static void bl_panels_class_init(BlPanelsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_panels_dispose;
    g_type_ensure(BL_TYPE_BOUNDS_VIEW);
    g_type_ensure(BL_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/panels.ui");
    gtk_widget_class_bind_template_child(widget_class, BlPanels, bounds_header);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, experiment_header);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, upper);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, bounds);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, assumption);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, stack);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, prior);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, margins);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, growth);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, experiment);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, run);
    gtk_widget_class_bind_template_child(widget_class, BlPanels, progress);
}

static void bl_panels_init(BlPanels *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->growth_runner = bl_trial_runner_new(on_growth_progress, self);
    self->experiment_runner = bl_trial_runner_new(on_experiment_progress, self);
}
