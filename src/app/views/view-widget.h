/* Shows any view of a document, painted off the main thread, and shares what is pointed at with the
 * other views. Its boolean property "outdated" is
 * set once it has lagged behind the scene for long enough to mislead. */
#pragma once

#include "app/views/painter.h"
#include "editing/document/document.h"

#define BL_TYPE_VIEW_WIDGET (bl_view_widget_get_type())
G_DECLARE_DERIVABLE_TYPE(BlViewWidget, bl_view_widget, BL, VIEW_WIDGET, GtkWidget)

struct _BlViewWidgetClass {
    GtkWidgetClass parent_class;
    /* Optional: adds what only a subclass knows. Such a class also does its own pointing. */
    void (*complete_input)(BlViewWidget *self, BlViewInput *input);
};

void bl_view_widget_bind(BlViewWidget *self, BlDocument *document, const BlView *view);
void bl_view_widget_set_view(BlViewWidget *self, const BlView *view);
/* For a view that shows text. */
void bl_view_widget_set_text(BlViewWidget *self, const char *text);
/* For a widget on the stage, before it is shown. */
void bl_view_widget_set_staged(BlViewWidget *self);
const BlView *bl_view_widget_view(BlViewWidget *self);
/* Paints again, if anything that the picture depends on has changed. */
void bl_view_widget_refresh(BlViewWidget *self);

/* The one on show; NULL before the first. */
const BlPainting *bl_view_widget_painting(BlViewWidget *self);
gboolean bl_view_widget_is_busy(BlViewWidget *self);
gboolean bl_view_widget_is_outdated(BlViewWidget *self);
/* The button over an item; NULL when it has none. */
GtkWidget *bl_view_widget_button(BlViewWidget *self, BlItem item);
