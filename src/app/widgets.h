/* Short forms of what every widget does. */
#pragma once

#include <gtk/gtk.h>

/* Gives the widget an event controller. Pairs of a signal's name and its handler follow, ending in
 * NULL. Each handler gets `data` first. */
G_GNUC_NULL_TERMINATED void bl_add_controller(gpointer widget, gpointer controller, gpointer data,
                                              ...);
