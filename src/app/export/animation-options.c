#include "app/export/animation-options.h"

#include "export/animation.h"

#include <glib/gi18n.h>

#define USUAL_RATE 10

typedef struct {
    BlAnimationKind kind;
    const BlSetting *setting;
} Offer;

struct BlAnimationOptions {
    BlRows rows;
    AdwComboRow *kind;
    BlOptionalNumber frames, rate;
    GtkWidget *position;
    Offer offers[BL_ANIMATE_SETTING + BL_MAX_SETTINGS]; /* in the order of the list */
};

BlAnimationOptions *bl_animation_options_new(const BlRows *rows)
{
    BlAnimationOptions *self = g_new0(BlAnimationOptions, 1);
    self->rows = *rows;
    self->kind = bl_rows_add_choice(rows, _("Animate"), NULL);
    self->frames = bl_rows_add_optional(rows, _("Frames"), 2, BL_MAX_FRAMES, 1);
    self->rate =
        bl_rows_add_optional(rows, _("Frames a second"), BL_MIN_FRAME_RATE, BL_MAX_FRAME_RATE, 1);
    gtk_spin_button_set_digits(self->rate.number, 1);
    gtk_spin_button_set_value(self->rate.number, USUAL_RATE);
    self->position = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.02);
    gtk_widget_set_size_request(self->position, 190, -1);
    gtk_range_set_value(GTK_RANGE(self->position), 1);
    bl_rows_add(rows, _("Frame to preview"), self->position);
    bl_rows_listen(rows, self->position, "value-changed");
    g_object_set_data_full(G_OBJECT(rows->group), "animation-options", self, g_free);
    return self;
}

static Offer chosen(const BlAnimationOptions *self)
{
    const guint position = adw_combo_row_get_selected(self->kind);
    return position < G_N_ELEMENTS(self->offers) ? self->offers[position] : (Offer){BL_STILL, NULL};
}

void bl_animation_options_offer(BlAnimationOptions *self, const BlView *what, const BlScene *scene)
{
    const Offer before = chosen(self);
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    guint count = 0;
    for (BlAnimationKind kind = BL_STILL; kind < BL_ANIMATE_SETTING; kind++)
        if (kind == BL_STILL || bl_animation_check_kind(kind, what, scene, NULL)) {
            self->offers[count++] = (Offer){kind, NULL};
            gtk_string_list_append(names, _(bl_animation_choice(kind, what).name));
        }
    for (int i = 0; bl_setting_at(i); i++) {
        const BlSetting *setting = bl_setting_at(i);
        if (bl_can_sweep(setting, scene)) {
            self->offers[count++] = (Offer){BL_ANIMATE_SETTING, setting};
            gtk_string_list_append(names, bl_setting_label(setting));
        }
    }
    adw_combo_row_set_model(self->kind, G_LIST_MODEL(names));
    for (guint i = 0; i < count; i++)
        if (self->offers[i].kind == before.kind && self->offers[i].setting == before.setting)
            adw_combo_row_set_selected(self->kind, i);
}

void bl_animation_options_apply(const BlAnimationOptions *self, BlExportRequest *request)
{
    const gboolean is_picture = bl_format_is_picture(request->format);
    const gboolean moves = is_picture && chosen(self).kind != BL_STILL;
    const gboolean is_timed = moves && request->format == BL_FORMAT_GIF;
    gtk_widget_set_visible(GTK_WIDGET(self->kind), is_picture);
    adw_action_row_set_subtitle(ADW_ACTION_ROW(self->kind), !moves || is_timed ? ""
                                                            : request->format == BL_FORMAT_PDF
                                                                ? _("A page a frame")
                                                                : _("A numbered file a frame"));
    bl_row_set_visible(self->frames.number, moves);
    bl_row_set_visible(self->rate.number, is_timed);
    bl_row_set_visible(self->position, moves);
    if (moves)
        request->animation = (BlAnimation){chosen(self).kind,
                                           {.setting = chosen(self).setting},
                                           (int)bl_optional_number_get(self->frames),
                                           is_timed ? bl_optional_number_get(self->rate) : 0};
}

double bl_animation_options_position(const BlAnimationOptions *self)
{
    return gtk_range_get_value(GTK_RANGE(self->position));
}

void bl_animation_options_show_count(BlAnimationOptions *self, int frames)
{
    g_autofree char *count = frames > 0 ? g_strdup_printf("%d", frames) : NULL;
    if (!count || bl_optional_number_get(self->frames) > 0)
        return;
    g_signal_handlers_block_by_func(self->frames.number, self->rows.changed, self->rows.owner);
    gtk_spin_button_set_value(self->frames.number, frames);
    gtk_editable_set_text(GTK_EDITABLE(self->frames.number), count);
    g_signal_handlers_unblock_by_func(self->frames.number, self->rows.changed, self->rows.owner);
}
