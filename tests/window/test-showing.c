/* What the window shows is true, current and within reach. */
#include "command.h"
#include "driver.h"
#include "gate.h"

#include "core/text.h"

#define LAST_WORDS "These words come last."

static void test_agrees_with_command_line(void)
{
    driver_act("set", "noise=0.03");
    for (int i = 0; bl_learner_at(i); i++) {
        driver_act("learner", bl_learner_at(i)->id);
        driver_click((BlVec){-0.9 + 0.15 * i, 0.9}, 1);
        g_free(driver_save_as("agree.boundlab"));
        g_autoptr(json_t) report = run_for_json("report agree.boundlab --json");
        for (int j = 0; j < bl_bound_count(); j++) {
            const BlResult *result = &driver_shown()->results->items[j];
            const json_t *printed = bound_in(report, result->bound->id);
            if (result->status == BL_NOT_APPLICABLE)
                g_assert_true(json_is_null(member_at(printed, "value")));
            else
                g_assert_cmpfloat_with_epsilon(number_at(printed, "value"), result->value,
                                               2e-5 * (1 + result->value));
        }
    }
}

static void test_newest_edit_wins(void)
{
    static const char *const settings[] = {"noise=0.3", "m=9000", "m=4000", "m=8000", "m=150"};
    driver_act("learner", "perceptron");
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        driver_start("set", settings[i]);
        driver_pump();
    }
    driver_settle();
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 150);
    driver_act("learner", "rvm");
    driver_act("set", "m=5001");
    g_assert_nonnull(driver_shown()->trained->refusal);
}

static void test_outdated_picture_is_dimmed(void)
{
    BlViewWidget *canvas = find_view(driver_window(), "boundary");
    BlViewWidget *bounds = find_view(driver_window(), "result");
    const int canvas_ink = driver_dark_pixels(canvas);
    const int bounds_ink = driver_dark_pixels(bounds);
    assert_contains(bl_view_widget_painting(canvas)->description, "m = 200");

    gate_close(GATE_TRAINING);
    driver_start("set", "m=333");
    driver_wait_until(bl_view_widget_painting(canvas)->request->input.outdated);
    const BlPainting *painting = bl_view_widget_painting(canvas);
    g_assert_cmpint(painting->request->input.scene->data.points->count, ==, 333);
    g_assert_null(strstr(painting->description, "m = 200"));
    driver_wait_until(driver_dark_pixels(canvas) < canvas_ink / 2);
    driver_wait_until(driver_dark_pixels(bounds) < bounds_ink / 2);

    gate_open(GATE_TRAINING);
    driver_settle();
    assert_contains(bl_view_widget_painting(canvas)->description, "m = 333");
    driver_wait_until(driver_dark_pixels(canvas) > canvas_ink / 2);
    driver_wait_until(driver_dark_pixels(bounds) > bounds_ink / 2);
}

static void test_pointing_is_shared(void)
{
    driver_act("panel", "margins");
    BlViewWidget *canvas = find_view(driver_window(), "boundary");
    BlViewWidget *margins = find_view(driver_window(), "margins");
    const BlItem point = {BL_ITEM_POINT, 200};
    driver_click((BlVec){-0.9, -0.9}, 1);
    driver_move_to((BlVec){-0.9, -0.895});
    driver_wait_until(
        bl_item_equal(bl_view_widget_painting(margins)->request->input.pointed, point));
    driver_move_to((BlVec){0.9, 0.9});
    driver_wait_until(
        bl_item_equal(bl_view_widget_painting(margins)->request->input.pointed, BL_NO_ITEM));

    /* The other way round, the canvas draws a ring over its picture. */
    driver_move_over(driver_window(), 0, 0);
    driver_settle();
    const guint unringed = driver_checksum(canvas);
    const BlTarget *target =
        &g_array_index(bl_view_widget_painting(margins)->hits->targets, BlTarget, 0);
    while (target->item.kind != BL_ITEM_POINT)
        target++;
    const BlRect area = bl_widget_area(GTK_WIDGET(margins));
    driver_move_over(margins, (target->rect.x + target->rect.width / 2) / area.width,
                     (target->rect.y + target->rect.height / 2) / area.height);
    driver_wait_until(bl_document_pointed(driver_document()).kind == BL_ITEM_POINT);
    driver_wait_until(driver_checksum(canvas) != unringed);
    driver_move_over(driver_window(), 0, 0);
    driver_wait_until(driver_checksum(canvas) == unringed);
}

static char *repeated(const char *part, int times)
{
    GString *text = g_string_new(NULL);
    while (times-- > 0)
        g_string_append(text, part);
    return g_string_free(g_string_append(text, LAST_WORDS), FALSE);
}

static void set_caption(const char *part, int times)
{
    g_autofree char *text = repeated(part, times);
    BlScene *draft = bl_document_draft(driver_document());
    bl_text_assign(&draft->words.text[BL_WORDS_CAPTION], text);
    bl_document_commit(driver_document(), draft);
    driver_settle();
}

static void test_long_words_leave_room(void)
{
    static const char *const parts[] = {"line\n", "line\r", "line\u2028", "word ", "x"};
    GtkWidget *window = GTK_WIDGET(driver_window());
    GtkWidget *canvas = GTK_WIDGET(bl_window_canvas_widget(driver_window()));
    const int width = gtk_widget_get_width(window);
    const int height = gtk_widget_get_height(window);
    const int canvas_width = gtk_widget_get_width(canvas);
    const int canvas_height = gtk_widget_get_height(canvas);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *text = repeated(parts[i], 100000);
        BlScene *draft = bl_document_draft(driver_document());
        for (BlWordsId id = 0; id < BL_N_WORDS; id++)
            bl_text_assign(&draft->words.text[id], text);
        for (BlNameId id = 0; id < BL_N_NAMES; id++)
            bl_text_assign(&draft->data.names[id], text);
        bl_document_commit(driver_document(), draft);
        driver_click((BlVec){-0.9 + 0.1 * (double)i, -0.9}, 1); /* whose card names its class */
        g_assert_cmpint(gtk_widget_get_width(window), ==, width);
        g_assert_cmpint(gtk_widget_get_height(window), ==, height);
        g_assert_cmpint(gtk_widget_get_width(canvas), >, canvas_width * 3 / 4);
        g_assert_cmpint(gtk_widget_get_height(canvas), >, canvas_height / 2);
    }
    driver_act("words", NULL);
    driver_cancel_dialog(GTK_TYPE_WINDOW);
}

static gboolean ends_within(GtkWidget *widget, GtkWidget *frame)
{
    graphene_rect_t bounds;
    g_assert_true(gtk_widget_compute_bounds(widget, frame, &bounds));
    return bounds.origin.y + bounds.size.height <= (float)gtk_widget_get_height(frame);
}

static void test_long_caption_can_be_read(void)
{
    set_caption("A sentence of a long caption. ", 80);
    GtkWidget *label = find_words(driver_window(), LAST_WORDS);
    GtkWidget *scroller = gtk_widget_get_ancestor(label, GTK_TYPE_SCROLLED_WINDOW);
    g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(label))));
    g_assert_false(ends_within(label, scroller));
    driver_move_over(scroller, 0.5, 0.5);
    for (int notches = 0; !ends_within(label, scroller); notches++) {
        g_assert_cmpint(notches, <, 500);
        driver_button(5, TRUE);
        driver_button(5, FALSE);
        driver_pump();
    }
    driver_settle();

    /* Whatever was scrolled before, the way to the rest of a very long one is on show. */
    set_caption("A line of a very long caption.\n", 5000);
    driver_click_on(find_words(driver_window(), "Read All"));
    GtkWidget *view = find_of_type(driver_wait_for_dialog(GTK_TYPE_WINDOW), GTK_TYPE_TEXT_VIEW, 0);
    g_autofree char *text = NULL;
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), "text", &text, NULL);
    g_assert_cmpstr(text, ==, driver_scene()->words.text[BL_WORDS_CAPTION]);
    driver_cancel_dialog(GTK_TYPE_WINDOW);
}

static void test_stepping(void)
{
    driver_act("lesson", "halving");
    driver_key(0, XK_m);
    driver_key(0, XK_period);
    g_assert_cmpint(driver_shown()->facts->sequence_length, ==, 2);
    g_assert_true(bl_results_find(driver_shown()->results, "mistakes")->status ==
                  BL_NOT_APPLICABLE);
    driver_key(0, XK_comma);
    g_assert_cmpint(driver_shown()->facts->sequence_length, ==, 1);
    driver_key(0, XK_k);
    driver_wait_until(driver_painted()->facts->converged);
    driver_key(0, XK_m);
    driver_key(0, XK_c);
    g_assert_true(driver_shown()->reconstruction->same);
    driver_key(0, XK_p);
    driver_act("learner", "svm");
    g_assert_cmpstr(driver_shown()->pins[0]->trained->config.learner->id, ==, "halving");
}

static int trials_shown(const char *view)
{
    const BlPaintRequest *request =
        bl_view_widget_painting(find_view(driver_window(), view))->request;
    return request->input.trials ? request->trials_finished : 0;
}

static void test_trials(void)
{
    driver_act("set", "runs=12");
    driver_key(0, XK_x);
    driver_wait_until(trials_shown("experiment") == 12);
    driver_key(0, XK_r);
    g_assert_cmpint(trials_shown("experiment"), ==, 0);
    driver_act("panel", "learning-curve");
    driver_wait_until(trials_shown("learning-curve") > 3);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/agrees-with-command-line", test_agrees_with_command_line);
    driver_add_test("/newest-edit-wins", test_newest_edit_wins);
    driver_add_test("/outdated-picture-is-dimmed", test_outdated_picture_is_dimmed);
    driver_add_test("/pointing-is-shared", test_pointing_is_shared);
    driver_add_test("/long-words-leave-room", test_long_words_leave_room);
    driver_add_test("/long-caption-can-be-read", test_long_caption_can_be_read);
    driver_add_test("/stepping", test_stepping);
    driver_add_test("/trials", test_trials);
    return driver_run();
}
