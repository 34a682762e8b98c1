#include "app/window/shortcuts.h"

#include "views/overlays/overlay.h"

static const struct {
    const char *trigger, *action;
} keys[] = {
    {"<Control>o", "win.open"},
    {"<Control>s", "win.save"},
    {"<Control><Shift>s", "win.save-as"},
    {"<Control>e", "win.export"},
    {"<Control>c", "win.copy"},
    {"<Control>v", "win.paste"},
    {"<Control>z", "win.undo"},
    {"<Control><Shift>z|<Control>y", "win.redo"},
    {"<Control>w", "window.close"},
    {"<Control>Delete", "win.clear"},
    {"Delete|BackSpace", "win.delete-point"},
    {"f", "win.flip-point"},
    {"i", "win.type-point"},
    {"w", "win.inspector"},
    {"h", "win.selected-value"},
    {"<Shift>h", "win.reveal"},
    {"F9", "win.sidebar"},
    {"<Alt>Left", "win.lesson-back"},
    {"<Alt>Right", "win.lesson-next"},
    {"1", "win.positive-class"},
    {"2", "win.negative-class"},
    {"a", "win.point-tool"},
    {"b", "win.brush"},
    {"e", "win.eraser"},
    {"d", "win.make-world"},
    {"<Shift>d", "win.switch-editing"},
    {"g", "win.ghost"},
    {"r", "win.resample"},
    {"s", "win.shuffle"},
    {"c", "win.reconstruct"},
    {"p", "win.pin"},
    {"<Shift>p", "win.unpin"},
    {"m", "win.step-through"},
    {"comma", "win.step-back"},
    {"period", "win.step-forward"},
    {"k", "win.play"},
    {"x", "win.experiment"},
    {"plus|equal|<Control>plus|<Control>equal", "win.zoom-in"},
    {"minus|<Control>minus", "win.zoom-out"},
    {"0|<Control>0", "win.zoom-reset"},
    {"F5|<Shift>F5|F11", "win.present"},
    {"<Control>r", "work.start-again"},
    {"Escape", "work.cancel"},
    {"Escape", "win.stop-presenting"},
};

static void add(GtkEventController *shortcuts, const char *trigger, const char *action)
{
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(shortcuts),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), gtk_named_action_new(action)));
}

void bl_add_shortcuts(GtkWidget *window)
{
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        add(shortcuts, keys[i].trigger, keys[i].action);
    for (int i = 0; bl_overlay_at(i); i++) {
        g_autofree char *action = g_strconcat("win.show-", bl_overlay_at(i)->id, NULL);
        if (bl_overlay_at(i)->shortcut)
            add(shortcuts, bl_overlay_at(i)->shortcut, action);
    }
    gtk_widget_add_controller(window, shortcuts);

    /* A clicker's keys go before whatever has the focus, but only while their actions are enabled.
     */
    GtkEventController *clicker = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(clicker, GTK_PHASE_CAPTURE);
    add(clicker, "Page_Up", "win.previous-page");
    add(clicker, "Page_Down", "win.next-page");
    gtk_widget_add_controller(window, clicker);
}
