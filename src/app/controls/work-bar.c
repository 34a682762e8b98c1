#include "app/controls/work-bar.h"

#include "app/widgets.h"
#include "config.h"
#include "editing/actions/actions.h"

#include <glib/gi18n.h>

#define POLL_INTERVAL 100 /* milliseconds */
#define LONGEST_STILL G_TIME_SPAN_SECOND
#define LEAST_MOVE 0.005
#define WINDOW_KEY "boundlab-work-bar"

struct _BlWorkBar {
    AdwBin parent;
    GtkLabel *label;
    GtkProgressBar *progress;
    GtkWidget *start_again;
    GSimpleActionGroup *actions;
    GListStore *jobs;
    BlDocument *document; /* or NULL */
    BlJob *shown;         /* weak */
    guint timer;
    double share; /* that was last reported, */
    gint64 moved; /* and since when */
};

G_DEFINE_FINAL_TYPE(BlWorkBar, bl_work_bar, ADW_TYPE_BIN)

/* One step of some work takes long, and the bar then shows that it is still going. */
static void show_share(BlWorkBar *self, double share)
{
    const gint64 now = g_get_monotonic_time();
    if (!gtk_widget_get_visible(GTK_WIDGET(self->progress)) ||
        fabs(share - self->share) >= LEAST_MOVE) {
        self->share = share;
        self->moved = now;
    }
    if (now - self->moved > LONGEST_STILL)
        gtk_progress_bar_pulse(self->progress);
    else
        gtk_progress_bar_set_fraction(self->progress, share);
}

static gboolean update(gpointer data)
{
    BlWorkBar *self = data;
    const guint count = g_list_model_get_n_items(G_LIST_MODEL(self->jobs));
    g_autofree char *text = NULL;
    double share = 0;
    for (guint i = 0; i < count && !text; i++) {
        g_autoptr(BlJob) job = g_list_model_get_item(G_LIST_MODEL(self->jobs), i);
        text = bl_job_describe(job, &share);
        g_set_weak_pointer(&self->shown, job);
    }
    const gboolean can_resume =
        !text && self->document && bl_document_is_interrupted(self->document);
    gtk_widget_set_visible(GTK_WIDGET(self), text || can_resume);
    gtk_label_set_label(self->label, text ? text : _("Cancelled"));
    show_share(self, share);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), text != NULL);
    /* Two buttons at two places, so that a double click does not start the work again. */
    gtk_widget_set_visible(self->start_again, can_resume);
    bl_action_enable(G_ACTION_MAP(self->actions), "cancel", text != NULL);
    bl_action_enable(G_ACTION_MAP(self->actions), "start-again", can_resume);
    self->timer = count > 0 ? self->timer : 0;
    return count > 0;
}

static void wake(BlWorkBar *self)
{
    if (!self->timer && self->jobs)
        self->timer = g_timeout_add(POLL_INTERVAL, update, self);
}

static void follow(BlWorkBar *self, GListStore *jobs)
{
    g_set_object(&self->jobs, jobs);
    bl_watch(jobs, "items-changed", G_CALLBACK(wake), self);
}

void bl_work_bar_bind(BlWorkBar *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    follow(self, bl_document_jobs(document));
    wake(self);
}

GListStore *bl_window_jobs(gpointer widget)
{
    return BL_WORK_BAR(g_object_get_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY))->jobs;
}

void bl_destroy_window(gpointer window)
{
    gtk_window_destroy(window);
}

static void bl_work_bar_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(bl_work_bar_parent_class)->root(widget);
    g_object_set_data(G_OBJECT(gtk_widget_get_root(widget)), WINDOW_KEY, widget);
    gtk_widget_insert_action_group(GTK_WIDGET(gtk_widget_get_root(widget)), "work",
                                   G_ACTION_GROUP(BL_WORK_BAR(widget)->actions));
}

static void on_cancel(BL_ACTION_ONLY, gpointer data)
{
    const BlWorkBar *self = data;
    if (self->shown)
        bl_job_cancel_for_user(self->shown);
}

static void on_start_again(BL_ACTION_ONLY, gpointer self)
{
    bl_document_resume(BL_WORK_BAR(self)->document);
}

static void bl_work_bar_dispose(GObject *object)
{
    BlWorkBar *self = BL_WORK_BAR(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_object(&self->actions);
    g_clear_object(&self->jobs);
    g_clear_object(&self->document);
    g_clear_weak_pointer(&self->shown);
    /* First, or the template would free the child that the bin still points to. */
    adw_bin_set_child(ADW_BIN(self), NULL);
    gtk_widget_dispose_template(GTK_WIDGET(self), BL_TYPE_WORK_BAR);
    G_OBJECT_CLASS(bl_work_bar_parent_class)->dispose(object);
}

static void bl_work_bar_class_init(BlWorkBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_work_bar_dispose;
    widget_class->root = bl_work_bar_root;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/work-bar.ui");
    BL_BIND_CHILDREN(widget_class, BlWorkBar, label, progress, start_again);
}

static void bl_work_bar_init(BlWorkBar *self)
{
    static const GActionEntry actions[] = {{.name = "cancel", .activate = on_cancel},
                                           {.name = "start-again", .activate = on_start_again}};
    gtk_widget_init_template(GTK_WIDGET(self));
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                    self);
    g_autoptr(GListStore) own = g_list_store_new(BL_TYPE_JOB);
    follow(self, own);
    update(self);
}
