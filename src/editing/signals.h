#pragma once

#include <glib-object.h>

/* A signal without parameters. */
static inline guint bl_signal_new(GType type, const char *name)
{
    return g_signal_new(name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

/* Calls `callback(object, …)` on the signal, for as long as the object lives. */
static inline void bl_watch(gpointer source, const char *signal, GCallback callback,
                            gpointer object)
{
    g_signal_connect_object(source, signal, callback, object, G_CONNECT_SWAPPED);
}
