#include "app/stepper.h"

#include "app/look.h"
#include "config.h"

#include <glib/gi18n.h>

#define SLOWEST_BEAT 700 /* milliseconds */
#define FASTEST_BEAT 50
#define PLAYING_TIME 20000 /* a long run is hurried to take about this long */
#define SEQUENCE_SHOWN 40

struct _BlStepper {
    AdwBin parent;
    BlDocument *document;
    GtkButton *play;
    GtkRange *scrubber;
    GtkLabel *position, *sequence;
    int total;
    gboolean showing;
    guint beat;
};

G_DEFINE_FINAL_TYPE(BlStepper, bl_stepper, ADW_TYPE_BIN)

static int current_step(BlStepper *self)
{
    return MIN(bl_document_stage(self->document).step, self->total);
}

static void go_to(BlStepper *self, int step)
{
    BlStage stage = bl_document_stage(self->document);
    stage.step = CLAMP(step, 0, self->total);
    bl_document_set_stage(self->document, stage);
}

static void show_playing(BlStepper *self)
{
    const char *name = self->beat ? _("Pause") : _("Play");
    gtk_button_set_icon_name(self->play, self->beat ? "media-playback-pause-symbolic"
                                                    : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play), name);
    bl_set_accessible_label(self->play, name);
}

static void pause_playing(BlStepper *self)
{
    if (!self->beat)
        return;
    g_clear_handle_id(&self->beat, g_source_remove);
    show_playing(self);
}

static gboolean on_beat(gpointer data)
{
    BlStepper *self = data;
    if (!bl_document_is_busy(self->document))
        go_to(self, current_step(self) + 1 + self->total / (PLAYING_TIME / FASTEST_BEAT));
    if (current_step(self) == self->total)
        pause_playing(self);
    return G_SOURCE_CONTINUE;
}

void bl_stepper_toggle_playing(BlStepper *self)
{
    if (self->beat) {
        pause_playing(self);
        return;
    }
    if (current_step(self) == self->total)
        go_to(self, 0);
    self->beat = g_timeout_add(CLAMP(PLAYING_TIME / (self->total + 1), FASTEST_BEAT, SLOWEST_BEAT),
                               on_beat, self);
    show_playing(self);
}

void bl_stepper_advance(BlStepper *self, int steps)
{
    pause_playing(self);
    go_to(self, current_step(self) + steps);
}

static void on_scrubbed(BlStepper *self)
{
    if (!self->showing)
        bl_stepper_advance(self,
                           (int)lround(gtk_range_get_value(self->scrubber)) - current_step(self));
}

static void on_changed(BlStepper *self)
{
    const gboolean stepping = bl_document_stage(self->document).step != BL_NO_STEP;
    gtk_widget_set_visible(GTK_WIDGET(self), stepping);
    if (!stepping) {
        pause_playing(self);
        return;
    }
    self->showing = TRUE;
    gtk_adjustment_set_upper(gtk_range_get_adjustment(self->scrubber), self->total);
    gtk_range_set_value(self->scrubber, current_step(self));
    self->showing = FALSE;
    g_autofree char *position =
        g_strdup_printf(_("Mistake %d of %d"), current_step(self), self->total);
    gtk_label_set_label(self->position, position);
}

static void on_analysed(BlStepper *self)
{
    const BlAnalysis *analysis = bl_document_analysis(self->document);
    const GArray *all = (analysis->whole ? analysis->whole : analysis->learned)->fit->mistakes;
    self->total = all ? (int)all->len : 0;
    on_changed(self);
    if (!analysis->whole)
        return;
    const GArray *made = analysis->learned->fit->mistakes;
    const int count = made ? (int)made->len : 0;
    g_autoptr(GString) points = g_string_new(count > SEQUENCE_SHOWN ? " …" : "");
    for (int i = MAX(count - SEQUENCE_SHOWN, 0); i < count; i++)
        g_string_append_printf(points, " %d",
                               analysis->learned->scene_index[g_array_index(made, int, i)] + 1);
    /* Translators: the numbers of the points follow. */
    g_autofree char *sequence = g_strconcat(_("Compression sequence:"), points->str, NULL);
    gtk_label_set_label(self->sequence, sequence);
}

void bl_stepper_bind(BlStepper *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "analysed", G_CALLBACK(on_analysed), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->scrubber, "value-changed", G_CALLBACK(on_scrubbed), self);
    on_changed(self);
    show_playing(self);
}

static void bl_stepper_dispose(GObject *object)
{
    BlStepper *self = BL_STEPPER(object);
    g_clear_handle_id(&self->beat, g_source_remove);
    gtk_widget_dispose_template(GTK_WIDGET(self), BL_TYPE_STEPPER);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_stepper_parent_class)->dispose(object);
}

static void bl_stepper_class_init(BlStepperClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_stepper_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/stepper.ui");
    gtk_widget_class_bind_template_child(widget_class, BlStepper, play);
    gtk_widget_class_bind_template_child(widget_class, BlStepper, scrubber);
    gtk_widget_class_bind_template_child(widget_class, BlStepper, position);
    gtk_widget_class_bind_template_child(widget_class, BlStepper, sequence);
}

static void bl_stepper_init(BlStepper *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
