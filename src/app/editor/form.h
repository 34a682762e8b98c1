/* The fields of the editor. Each writes straight into the lesson, so a form must go before the page
 * that it shows does. */
#pragma once

#include "editing/document/document.h"
#include "lessons/lesson.h"

#include <gtk/gtk.h>

typedef struct {
    BlLesson *lesson;
    int page;
    BlDocument *window; /* the main window's, in which scenes are set up */
    GHashTable
        *set_aside; /* by page id, the scenes that pages had before they went on from another */
    gpointer owner;
    /* `reshaped` asks for a new form, which comes once this call has returned. */
    void (*changed)(gpointer owner, gboolean reshaped);
} BlForm;

static inline BlLessonPage *bl_form_page(const BlForm *form)
{
    return bl_lesson_page(form->lesson, form->page);
}

/* Calls `act(form, subject)` when the widget emits the signal. The form must outlive the widget. */
typedef void (*BlFormAction)(const BlForm *form, gpointer subject, GObject *widget);
void bl_form_connect(const BlForm *form, gpointer widget, const char *signal, BlFormAction act,
                     gpointer subject);

GtkWidget *bl_form_entry(const BlForm *form, const char *label, char **text);
GtkWidget *bl_form_text(const BlForm *form, const char *label, char **text, int lines);
GtkWidget *bl_form_number(const BlForm *form, const char *label, double *number, double most);
GtkWidget *bl_form_check(const BlForm *form, const char *label, gboolean *flag);
/* A check box for one member of a set. An underscore in its label marks a mnemonic. */
GtkWidget *bl_form_member(const BlForm *form, const char *label, BlSet *set, int index);
/* An empty box, whose children flow into columns. */
GtkFlowBox *bl_form_columns(void);
void bl_form_add_to_columns(GtkFlowBox *columns, GtkWidget *widget);
GtkWidget *bl_form_button(const BlForm *form, const char *label, BlFormAction act,
                          gpointer subject);
/* Removes the entry from the array. */
GtkWidget *bl_form_remover(const BlForm *form, GPtrArray *array, guint index);
GtkWidget *bl_form_heading(const char *text);
GtkWidget *bl_form_note(const char *text);
/* The widgets side by side. The list ends in NULL. */
GtkWidget *bl_form_row_of(GtkWidget *const *widgets);
#define bl_form_row(...) bl_form_row_of((GtkWidget *[]){__VA_ARGS__})
/* The widget below its label. */
GtkWidget *bl_form_labelled(const char *label, GtkWidget *widget);
void bl_form_mark_valid(gpointer widget, const GError *error);
