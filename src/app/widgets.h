/* Short forms of what every widget does. */
#pragma once

#include <gtk/gtk.h>

/* Gives the widget an event controller. Pairs of a signal's name and its handler follow, ending in
 * NULL. Each handler gets `data` first. */
G_GNUC_NULL_TERMINATED void bl_add_controller(gpointer widget, gpointer controller, gpointer data,
                                              ...);

/* For a class_init: binds each of these members, up to 64, to the template's child of that name. */
#define BL_BIND_CHILDREN(class, Type, ...) BL_RESCAN(BL_BIND_FIRST(class, Type, __VA_ARGS__))

/* A macro cannot call itself, so it leaves a call that the next scan of the text expands. */
#define BL_BIND_FIRST(class, Type, child, ...)                                                     \
    gtk_widget_class_bind_template_child(class, Type, child)                                       \
        __VA_OPT__(; BL_BIND_REST BL_NO_ARGUMENTS(class, Type, __VA_ARGS__))
#define BL_BIND_REST() BL_BIND_FIRST
#define BL_NO_ARGUMENTS ()
#define BL_RESCAN(...) BL_SCAN_16(BL_SCAN_16(BL_SCAN_16(BL_SCAN_16(__VA_ARGS__))))
#define BL_SCAN_16(...) BL_SCAN_4(BL_SCAN_4(BL_SCAN_4(BL_SCAN_4(__VA_ARGS__))))
#define BL_SCAN_4(...) BL_SCAN(BL_SCAN(BL_SCAN(BL_SCAN(__VA_ARGS__))))
#define BL_SCAN(...) __VA_ARGS__
