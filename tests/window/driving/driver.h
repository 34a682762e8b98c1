/* Drives a real window in this process with real X events, with animations and key repeat on. Run
 * it through with-display. */
#pragma once

#include "finder.h"
#include "support.h"

#include "app/window/window.h"

#include <X11/keysym.h>

void driver_init(int *argc, char ***argv);
/* The test starts in a new window on the example scene, and may close it. */
void driver_add_test(const char *path, GTestFunc test);
/* Runs the tests, and lets the threads of their windows end. */
int driver_run(void);

/* The window becomes the one that the other functions act on. */
BlWindow *driver_open(const BlScene *scene);
/* The same, without waiting for its pictures. */
BlWindow *driver_present(const BlScene *scene);
/* Without saving. */
void driver_close(void);

/* So that the next window starts as on a first launch. Every test does. */
void driver_forget_preferences(void);
/* As a window manager would. */
void driver_resize(int width, int height);

/* NULL once it has closed. */
BlWindow *driver_window(void);
BlDocument *driver_document(void);
const BlScene *driver_scene(void);
double driver_setting(const char *key);
/* The analysis in the canvas's picture, which may be of an earlier scene; NULL before the first. */
const BlAnalysis *driver_painted(void);
/* The same, and it must be of the current scene. */
const BlAnalysis *driver_shown(void);

/* Handles all the events sent so far, and draws a frame. */
void driver_pump(void);
/* The same, until files are read and written and every view shows the current scene. */
void driver_settle(void);
gboolean driver_is_settled(void);
/* Handles events until the condition holds. The time limit only turns a hang into a failure. */
#define driver_wait_until(condition)                                                               \
    for (const gint64 start = g_get_real_time();                                                   \
         driver_keeps_waiting(!(condition), start, G_STRLOC ": " #condition);)                     \
    driver_pump()
gboolean driver_keeps_waiting(gboolean unmet, gint64 start, const char *condition);

/* These only send the event. A modifier or a text may be 0 or NULL. */
void driver_move_to(BlVec frame_coordinates);
void driver_move_over(gpointer widget, double across, double down);
void driver_button(guint button, gboolean down);
void driver_hold_key(guint key, gboolean down);
void driver_press_key(guint modifier, guint key);
void driver_give_focus(gpointer toplevel);
void driver_start(const char *action, const char *text);

/* These settle, too. */
void driver_click(BlVec frame_coordinates, guint button);
void driver_click_on(gpointer widget);
void driver_drag(BlVec from, BlVec to, guint button);
/* Drags along the middle of a widget, between two shares of its width. */
void driver_drag_across(gpointer widget, double from, double to);
void driver_key(guint modifier, guint key);
void driver_type(const char *text);
/* Replaces the text in a setting's entry, and does not press Enter. */
void driver_type_setting(const char *key, const char *text);
/* The action must be enabled. */
void driver_act(const char *action, const char *text);
void driver_focus(gpointer toplevel);
/* Saves in the scratch folder, with no dialog, and returns the path. */
char *driver_save_as(const char *name);

/* A visible window other than the main one; NULL when there is none. */
GtkWindow *driver_dialog(GType type);
/* Also gives it the focus. */
GtkWindow *driver_wait_for_dialog(GType type);
/* Waits until it has gone, and gives the focus back to the main window, if that is still open. */
void driver_wait_for_no_dialog(GType type);
/* Presses Escape in it. */
void driver_cancel_dialog(GType type);
/* Waits for a message that has these words in it, and clicks its button. */
void driver_answer(const char *words, const char *button);
/* Waits for a file chooser, and types the path into it. */
void driver_choose_file(const char *path);

/* How many of the widget's pixels on the screen are nearly black. */
int driver_dark_pixels(gpointer widget);
/* Changes whenever they do. */
guint driver_checksum(gpointer widget);
