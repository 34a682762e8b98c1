#include "app/views/target-buttons.h"

#include "app/views/appearance.h"

typedef struct {
    BlTargetButtons *owner;
    GtkWidget *widget;
    BlItem item;
    GtkAllocation place;
    char *label;
} Button;

static void free_button(gpointer data)
{
    Button *button = data;
    gtk_widget_unparent(button->widget);
    g_free(button->label);
    g_free(button);
}

static void on_clicked(const Button *button)
{
    button->owner->activated(button->owner->data, button->item);
}

static void on_focus_changed(const Button *button)
{
    if (gtk_widget_has_focus(button->widget))
        button->owner->focused(button->owner->data, button->item);
}

static void add_button(BlTargetButtons *self, gboolean is_text)
{
    Button *button = g_new0(Button, 1);
    button->owner = self;
    button->widget =
        g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "can-target", !is_text, "accessible-role",
                     is_text ? GTK_ACCESSIBLE_ROLE_LABEL : GTK_ACCESSIBLE_ROLE_BUTTON, NULL);
    g_signal_connect_swapped(button->widget, "clicked", G_CALLBACK(on_clicked), button);
    g_signal_connect_swapped(button->widget, "notify::has-focus", G_CALLBACK(on_focus_changed),
                             button);
    gtk_widget_set_parent(button->widget, self->parent);
    g_ptr_array_add(self->buttons, button);
}

void bl_target_buttons_init(BlTargetButtons *self, GtkWidget *parent, BlItemCallback activated,
                            BlItemCallback focused, gpointer data)
{
    *self = (BlTargetButtons){parent, activated, focused, data, g_ptr_array_new()};
}

static void remove_from(BlTargetButtons *self, guint first)
{
    while (self->buttons->len > first) {
        Button *button = g_ptr_array_steal_index(self->buttons, self->buttons->len - 1);
        g_signal_handlers_disconnect_by_data(button->widget, button);
        free_button(button);
    }
}

void bl_target_buttons_clear(BlTargetButtons *self)
{
    if (self->buttons)
        remove_from(self, 0);
    g_clear_pointer(&self->buttons, g_ptr_array_unref);
}

static void show_target(Button *button, const BlTarget *target, double magnification)
{
    const BlRect rect = target->rect;
    const GtkAllocation place = {
        (int)lround(rect.x * magnification), (int)lround(rect.y * magnification),
        (int)lround(rect.width * magnification), (int)lround(rect.height * magnification)};
    button->item = target->item;
    if (!gdk_rectangle_equal(&place, &button->place))
        gtk_widget_queue_allocate(button->owner->parent);
    button->place = place;
    if (g_strcmp0(button->label, target->label) == 0)
        return;
    g_free(button->label);
    button->label = g_strdup(target->label);
    bl_set_accessible_label(button->widget, button->label);
}

void bl_target_buttons_update(BlTargetButtons *self, const BlHitMap *hits, double magnification)
{
    const BlItem focused = bl_target_buttons_focused(self);
    guint used = 0;
    for (guint i = 0; i < hits->targets->len; i++) {
        const BlTarget *target = &g_array_index(hits->targets, BlTarget, i);
        if (!target->label)
            continue;
        /* A widget's role is fixed when it is made. */
        const gboolean is_text = target->item.kind == BL_ITEM_TEXT;
        if (used < self->buttons->len &&
            is_text != (((Button *)self->buttons->pdata[used])->item.kind == BL_ITEM_TEXT))
            remove_from(self, used);
        if (used == self->buttons->len)
            add_button(self, is_text);
        show_target(self->buttons->pdata[used++], target, magnification);
    }
    remove_from(self, used);
    /* The focus goes with its item, as when a star moves a row to the top. */
    GtkWidget *moved = focused.kind != BL_ITEM_NONE && focused.kind != BL_ITEM_TEXT
                           ? bl_target_buttons_find(self, focused)
                           : NULL;
    if (moved && !bl_item_equal(focused, bl_target_buttons_focused(self)))
        gtk_widget_grab_focus(moved);
}

void bl_target_buttons_allocate(const BlTargetButtons *self)
{
    for (guint i = 0; i < self->buttons->len; i++) {
        const Button *button = self->buttons->pdata[i];
        gtk_widget_measure(button->widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate(button->widget, &button->place, -1);
    }
}

/* As a star is from its row, or the arrow that unfolds a row. */
static gboolean is_reached_sideways(const BlTargetButtons *self, guint index)
{
    const Button *button = self->buttons->pdata[index];
    const Button *before = self->buttons->pdata[index > 0 ? index - 1 : 0];
    return before->item.kind == BL_ITEM_BOUND && button->item.kind != BL_ITEM_BOUND &&
           button->place.y == before->place.y;
}

gboolean bl_target_buttons_move_focus(const BlTargetButtons *self, int direction)
{
    const GtkWidget *focused = gtk_widget_get_focus_child(self->parent);
    for (guint i = 0; i < self->buttons->len; i++) {
        if (((Button *)self->buttons->pdata[i])->widget != focused)
            continue;

        guint next = i + direction;
        while (next < self->buttons->len && is_reached_sideways(self, next))
            next += direction;
        return next < self->buttons->len &&
               gtk_widget_grab_focus(((Button *)self->buttons->pdata[next])->widget);
    }
    return FALSE;
}

BlItem bl_target_buttons_focused(const BlTargetButtons *self)
{
    for (guint i = 0; i < self->buttons->len; i++) {
        const Button *button = self->buttons->pdata[i];
        if (gtk_widget_is_focus(button->widget))
            return button->item;
    }
    return BL_NO_ITEM;
}

GtkWidget *bl_target_buttons_find(const BlTargetButtons *self, BlItem item)
{
    for (guint i = 0; i < self->buttons->len; i++) {
        const Button *button = self->buttons->pdata[i];
        if (bl_item_equal(button->item, item))
            return button->widget;
    }
    return NULL;
}
