/* The actions that change the scene and its view. */
#include "desk.h"

#include "input/input.h"
#include "scenes/view-json.h"
#include "views/registry.h"

static void test_scene(void)
{
    g_autoptr(Desk) desk = desk_new();
    desk_act(desk, "source", "line");
    g_assert_cmpstr(desk_scene(desk)->data.source->id, ==, "line");
    desk_act(desk, "learner", "knn");
    g_assert_cmpstr(desk_settle(desk)->trained->config.learner->id, ==, "knn");
    desk_act(desk, "set", "m=40");
    g_assert_cmpint(desk_scene(desk)->data.points->count, ==, 40);
    g_autoptr(BlSample) drawn = bl_sample_ref(desk_scene(desk)->data.points);
    desk_act(desk, "shuffle", NULL);
    g_assert_false(bl_sample_equal(desk_scene(desk)->data.points, drawn));
    desk_act(desk, "undo", NULL);
    g_assert_true(bl_sample_equal(desk_scene(desk)->data.points, drawn));
    desk_act(desk, "redo", NULL);
    g_assert_false(bl_sample_equal(desk_scene(desk)->data.points, drawn));
    desk_act(desk, "resample", NULL);
    g_assert_cmpfloat(bl_scene_get(desk_scene(desk), &bl_setting_seed), ==, 2);
    desk_act(desk, "pin", NULL);
    g_assert_nonnull(desk_settle(desk)->pins[0]);
    desk_act(desk, "unpin", NULL);
    g_assert_null(desk_settle(desk)->pins[0]);
    desk_act(desk, "source", "");
    g_assert_null(desk_scene(desk)->data.source);
    desk_act(desk, "clear", NULL);
    g_assert_cmpint(desk_scene(desk)->data.points->count, ==, 0);
}

static void test_new_points_keep_words_and_pins(void)
{
    g_autoptr(Desk) desk = desk_new();
    static const char *const changes[][2] = {{"source", "line"},  {"resample", NULL},
                                             {"set", "m=50"},     {"source", ""},
                                             {"source", "moons"}, {"clear", NULL}};
    g_autoptr(BlInput) input = bl_input_from_path(
        g_test_get_filename(G_TEST_DIST, "data", "version-1.boundlab", NULL), NULL, NULL);
    bl_document_open(desk->document, &input->page, &(BlOrigin){0});
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        desk_act(desk, changes[i][0], changes[i][1]);
        const BlScene *scene = desk_settle(desk)->scene;
        g_assert_cmpstr(scene->words.text[BL_WORDS_TITLE], ==, "Every member of version 1");
        g_assert_cmpstr(scene->words.text[BL_WORDS_CAPTION], ==, "This file never changes.");
        g_assert_cmpstr(scene->words.text[BL_WORDS_TASK], ==, "Größe");
        g_assert_cmpint(scene->pin_count, ==, 2);
        g_assert_cmpint(desk_settle(desk)->pins[0]->facts.sample_size, ==, 4);
    }
    g_assert_cmpint(desk_scene(desk)->data.points->count, ==, 0);
}

static void test_bad_parameters(void)
{
    g_autoptr(Desk) desk = desk_new();
    static const char *const actions[] = {"source", "learner", "set",  "panel",
                                          "bound",  "stage",   "swept"};
    static const char *const texts[] = {"no-such-thing", "=", "sigma=", "../ui", "%s<b>"};
    const BlViewState view = *bl_document_view(desk->document);
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        for (gsize j = 0; j < G_N_ELEMENTS(texts); j++)
            desk_act(desk, actions[i], texts[j]);
    desk_act(desk, "set", "");
    g_assert_false(bl_document_is_modified(desk->document));
    g_assert_true(bl_view_state_equal(bl_document_view(desk->document), &view));
}

static void test_every_switch(void)
{
    g_autoptr(Desk) desk = desk_new();
    int switches = 0;
    for (int i = 0; bl_view_field_at(i); i++) {
        const BlViewField *field = bl_view_field_at(i);
        if (!field->action || !g_str_equal(field->type->signature, "b"))
            continue;
        const BlViewState before = *bl_document_view(desk->document);
        const gboolean was_on = desk_is_on(desk, field->action);
        desk_act(desk, field->action, NULL);
        const BlViewState *after = bl_document_view(desk->document);
        g_assert_cmpint(desk_is_on(desk, field->action), ==, !was_on);
        g_assert_true(bl_view_field_differs(field, &before, after));

        g_autoptr(json_t) saved = json_object();
        BlViewState read = bl_view_state_initial();
        bl_view_state_write(after, saved);
        g_assert_true(bl_view_state_read(&read, saved, NULL));
        g_assert_true(bl_view_state_equal(&read, after));
        switches++;
    }
    g_assert_cmpint(switches, >=, 5);
    g_assert_false(bl_document_is_modified(desk->document));
}

/* A member without a row would never be noticed to change. */
static void test_every_member_has_a_row(void)
{
    gsize covered = 0;
    for (int i = 0; bl_view_field_at(i); i++)
        covered += bl_view_field_at(i)->size;
    const gsize padding = 2 * sizeof(int); /* at most, after the switches and after `selected` */
    g_assert_cmpuint(covered + padding, >=, G_STRUCT_OFFSET(BlViewState, dials));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/scene", test_scene);
    g_test_add_func("/new-points-keep-words-and-pins", test_new_points_keep_words_and_pins);
    g_test_add_func("/bad-parameters", test_bad_parameters);
    g_test_add_func("/every-switch", test_every_switch);
    g_test_add_func("/every-member-has-a-row", test_every_member_has_a_row);
    return g_test_run();
}
