#include "app/setting-row.h"

#include "app/look.h"

#include <glib/gi18n.h>

struct _BlSettingRow {
    GtkBox parent;
    BlDocument *document;
    BlSettingId id;
    gboolean showing; /* the controls are being set from the scene, and must not answer */
    double shown, shown_max;
    double last_finite;
    GtkWidget *slider, *entry, *choices, *infinite;
};

G_DEFINE_FINAL_TYPE(BlSettingRow, bl_setting_row, GTK_TYPE_BOX)

static double position_of(const BlSetting *setting, double value)
{
    const double within = CLAMP(value, setting->slider_min, setting->slider_max);
    return setting->logarithmic ? log10(within) : within;
}

/* Rounded to what a person would type. */
static double value_at(const BlSetting *setting, double position)
{
    const double exact = setting->logarithmic ? pow(10, position) : position;
    if (setting->kind == BL_VALUE_ODD)
        return 2 * round((exact - 1) / 2) + 1;
    const int decimals = setting->logarithmic ? 1 - (int)floor(position + 1e-9) : 2;
    const double unit = pow(10, abs(decimals));
    const double rounded = decimals > 0 ? round(exact * unit) / unit : round(exact / unit) * unit;
    return setting->kind == BL_VALUE_WHOLE ? round(rounded) : rounded;
}

static void show_value(BlSettingRow *self, gboolean force)
{
    const BlScene *scene = bl_document_scene(self->document);
    const BlSetting *setting = bl_setting(self->id);
    const double value = scene->settings.value[self->id];
    const double max =
        self->id == BL_SETTING_GAP && scene->source ? scene->source->max_gap : setting->slider_max;
    if (value == self->shown && max == self->shown_max && !force)
        return;
    self->shown = value;
    self->shown_max = max;
    self->last_finite = isinf(value) ? self->last_finite : value;
    self->showing = TRUE;
    g_autofree char *text = bl_setting_format(self->id, value);
    if (self->choices)
        gtk_drop_down_set_selected(GTK_DROP_DOWN(self->choices), (guint)value);
    if (self->entry)
        gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
    if (self->infinite)
        gtk_check_button_set_active(GTK_CHECK_BUTTON(self->infinite), isinf(value));
    if (self->slider) {
        GtkRange *range = GTK_RANGE(self->slider);
        gtk_adjustment_set_upper(gtk_range_get_adjustment(range),
                                 setting->logarithmic ? log10(max) : max);
        /* Snapping the knob to the rounded value would make it shiver under the pointer. */
        if (value_at(setting, gtk_range_get_value(range)) != value)
            gtk_range_set_value(range, position_of(setting, value));
        gtk_accessible_update_property(GTK_ACCESSIBLE(range), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                       text, -1);
    }
    self->showing = FALSE;
}

static void on_scene_changed(BlSettingRow *self)
{
    show_value(self, FALSE);
}

static void on_slid(BlSettingRow *self)
{
    if (!self->showing)
        bl_document_adjust(
            self->document, self->id,
            value_at(bl_setting(self->id), gtk_range_get_value(GTK_RANGE(self->slider))));
}

/* A slider does not say when it is let go, which is where an undo step ends. */
static gboolean on_slider_event(BlSettingRow *self, GdkEvent *event)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_BEGIN ||
        type == GDK_TOUCH_END || type == GDK_KEY_RELEASE)
        bl_document_end_gesture(self->document);
    return FALSE;
}

static void on_typed(BlSettingRow *self)
{
    g_autofree char *shown = bl_setting_format(self->id, self->shown);
    g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    if (g_str_equal(typed, shown))
        return;
    bl_document_type_setting(self->document, self->id, typed);
    show_value(self, TRUE);
}

/* The focus leaves the entry, so that the window's single keys work again. */
static void on_entered(BlSettingRow *self)
{
    on_typed(self);
    if (!self->slider || !gtk_widget_grab_focus(self->slider))
        gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_root(self->entry)), GTK_DIR_TAB_FORWARD);
}

static void set_in_one_step(BlSettingRow *self, double value)
{
    if (self->showing)
        return;
    bl_document_end_gesture(self->document);
    bl_document_adjust(self->document, self->id, value);
    bl_document_end_gesture(self->document);
}

static void on_chosen(BlSettingRow *self)
{
    set_in_one_step(self, gtk_drop_down_get_selected(GTK_DROP_DOWN(self->choices)));
}

static void on_infinite_toggled(BlSettingRow *self)
{
    set_in_one_step(self, gtk_check_button_get_active(GTK_CHECK_BUTTON(self->infinite))
                              ? INFINITY
                              : self->last_finite);
}

static GtkWidget *make_choices(BlSettingRow *self, const BlSetting *setting)
{
    GtkStringList *names = gtk_string_list_new(NULL);
    for (int i = 0; i <= setting->max; i++)
        gtk_string_list_append(names, _(setting->choices[i].name));
    self->choices = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
    gtk_widget_set_size_request(self->choices, 130, -1);
    g_signal_connect_swapped(self->choices, "notify::selected", G_CALLBACK(on_chosen), self);
    return self->choices;
}

static GtkWidget *make_entry(BlSettingRow *self)
{
    self->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, "xalign",
                               1.0F, "valign", GTK_ALIGN_CENTER, "max-length", 40, "input-purpose",
                               GTK_INPUT_PURPOSE_NUMBER, NULL);
    gtk_widget_add_css_class(self->entry, "numeric");
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_entered), self);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_typed), self);
    gtk_widget_add_controller(self->entry, focus);
    return self->entry;
}

static GtkWidget *make_slider(BlSettingRow *self, const BlSetting *setting)
{
    const double whole_step = setting->kind == BL_VALUE_ODD ? 2 : 1;
    const double step = setting->logarithmic              ? 0.05
                        : setting->kind >= BL_VALUE_WHOLE ? whole_step
                                                          : 0.01;
    GtkAdjustment *adjustment = gtk_adjustment_new(
        position_of(setting, setting->initial), position_of(setting, setting->slider_min),
        position_of(setting, setting->slider_max), step, 5 * step, 0);
    self->slider = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, adjustment);
    gtk_widget_set_hexpand(self->slider, TRUE);
    bl_set_accessible_label(self->slider, _(setting->help));
    g_signal_connect_swapped(self->slider, "value-changed", G_CALLBACK(on_slid), self);
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_slider_event), self);
    gtk_widget_add_controller(self->slider, events);
    return self->slider;
}

GtkWidget *bl_setting_row_new(BlDocument *document, BlSettingId id, gboolean compact)
{
    const BlSetting *setting = bl_setting(id);
    BlSettingRow *self = g_object_new(BL_TYPE_SETTING_ROW, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "tooltip-text", _(setting->help), NULL);
    self->document = g_object_ref(document);
    self->id = id;
    self->last_finite = setting->initial;

    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(line));
    gtk_box_append(line, g_object_new(GTK_TYPE_LABEL, "label", _(setting->name), "xalign", 0.0F,
                                      "hexpand", !compact, NULL));
    if (setting->kind == BL_VALUE_REAL_OR_INFINITE) {
        self->infinite = gtk_check_button_new_with_label(_("Hard margin"));
        g_signal_connect_swapped(self->infinite, "toggled", G_CALLBACK(on_infinite_toggled), self);
        gtk_box_append(line, self->infinite);
    }
    if (setting->slider_max > 0)
        gtk_box_append(compact ? line : GTK_BOX(self), make_slider(self, setting));
    GtkWidget *control =
        setting->kind == BL_VALUE_CHOICE ? make_choices(self, setting) : make_entry(self);
    bl_set_accessible_label(control, _(setting->help));
    gtk_box_append(line, control);

    g_signal_connect_object(document, "changed", G_CALLBACK(on_scene_changed), self,
                            G_CONNECT_SWAPPED);
    show_value(self, TRUE);
    return GTK_WIDGET(self);
}

static void bl_setting_row_finalize(GObject *object)
{
    g_object_unref(BL_SETTING_ROW(object)->document);
    G_OBJECT_CLASS(bl_setting_row_parent_class)->finalize(object);
}

static void bl_setting_row_class_init(BlSettingRowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bl_setting_row_finalize;
}

static void bl_setting_row_init(BlSettingRow *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "setting");
}
