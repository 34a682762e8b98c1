#include "app/widgets.h"

void bl_add_controller(gpointer widget, gpointer controller, gpointer data, ...)
{
    va_list pairs;
    va_start(pairs, data);
    for (const char *signal = NULL; (signal = va_arg(pairs, const char *));)
        g_signal_connect_swapped(controller, signal, va_arg(pairs, GCallback), data);
    va_end(pairs);
    gtk_widget_add_controller(widget, controller);
}
