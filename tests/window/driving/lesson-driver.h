/* Acts on the lesson in the driver's window. */
#pragma once

#include "driver.h"

static inline const BlCoursework *coursework(void)
{
    return bl_lesson_run_coursework(bl_window_lesson_run(driver_window()));
}

static inline const BlResponse *response(void)
{
    return &coursework()->responses[coursework()->page];
}

static inline gboolean is_text_with(GtkWidget *widget, gconstpointer words)
{
    const BlPainting *painting =
        BL_IS_VIEW_WIDGET(widget) ? bl_view_widget_painting(BL_VIEW_WIDGET(widget)) : NULL;
    const char *text = painting ? painting->request->input.text : NULL;
    return text && strstr(text, words);
}

/* Whether a text that has been painted has these words in its Markdown. */
static inline gboolean page_says(const char *words)
{
    return find_where(driver_window(), is_text_with, words) != NULL;
}

static inline gboolean is_button_named(GtkWidget *widget, gconstpointer label)
{
    const gboolean is_button = GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget);
    const GtkWidget *found = is_button ? find_words(widget, label) : NULL;
    return found && g_str_equal(gtk_label_get_text(GTK_LABEL((gpointer)found)), label);
}

static inline GtkWidget *find_button(gpointer root, const char *label)
{
    return find_where(root, is_button_named, label);
}

static inline void press(const char *label)
{
    driver_wait_until(find_button(driver_window(), label) &&
                      gtk_widget_is_sensitive(find_button(driver_window(), label)));
    driver_settle(); /* the text above it has by now been given its height */
    driver_click_on(find_button(driver_window(), label));
}

static inline gboolean has_placeholder(GtkWidget *widget, gconstpointer text)
{
    return GTK_IS_ENTRY(widget) &&
           g_strcmp0(gtk_entry_get_placeholder_text(GTK_ENTRY(widget)), text) == 0;
}

static inline void type_into(const char *placeholder, const char *text)
{
    driver_settle();
    driver_click_on(find_where(driver_window(), has_placeholder, placeholder));
    driver_key(XK_Control_L, XK_a);
    driver_type(text);
}

static inline void set_by_typing(const char *key, const char *text)
{
    driver_type_setting(key, text);
    driver_key(0, XK_Return);
}

static inline void reopen_window(void)
{
    g_autoptr(BlScene) example = bl_scene_new_example();
    driver_close();
    driver_open(example);
}
