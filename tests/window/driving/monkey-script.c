#include "monkey-script.h"

#include "lessons/course.h"
#include "views/registry.h"

#define PICK(list) (list)[below(G_N_ELEMENTS(list))]

#define LEARNER(name) &bl_learner_##name,
#define VIEW(name) &bl_view_##name,

static GRand *chance;
static GStrvBuilder *lines;

static int below(int limit)
{
    return g_rand_int_range(chance, 0, limit);
}

static void say(const char *verb, const char *rest)
{
    g_autofree char *line = g_strjoin(" ", verb, rest, NULL);
    g_strv_builder_add(lines, line);
}

static void say_number(const char *verb, int number)
{
    g_autofree char *text = g_strdup_printf("%d", number);
    say(verb, text);
}

static void use_pointer(void)
{
    static const int buttons[] = {1, 1, 1, 1, 3, 2, 4, 5};
    static const char *const interruptions[] = {"undo",         "redo",       "clear",   "resample",
                                                "delete-point", "flip-point", "shuffle", "eraser"};
    const int button = PICK(buttons), moves = 1 + below(3);
    for (int move = 0; move < moves; move++) {
        const int across = below(1000);
        g_autofree char *place = g_strdup_printf("%d %d", across, below(1000));
        say("move", place);
        if (move == 0)
            say_number("down", button);
        if (below(8) == 0)
            say("act", PICK(interruptions));
    }
    say_number("up", button);
}

static void press_key(void)
{
    static const char *const keys[] = {
        "Left",   "Right",  "Up", "Down",  "Return", "space", "Page_Up", "Page_Down",
        "Escape", "Delete", "f",  "1",     "2",      "a",     "a",       "b",
        "e",      "r",      "s",  "c",     "t",      "p",     "m",       "comma",
        "period", "k",      "x",  "minus", "0",      "F5"};
    const char *verb = below(8) ? "key" : "shift";
    say(verb, PICK(keys));
}

static void change_scene(void)
{
    static const BlLearner *const learners[] = {BL_LEARNERS(LEARNER)};
    static const BlView *const views[] = {BL_VIEWS(VIEW)};
    static const char *const settings[] = {
        "kernel=linear",
        "kernel=poly",
        "kernel=rbf",
        "sigma=1e-6",
        "sigma=0.03",
        "sigma=0.4",
        "sigma=1e6",
        "degree=10",
        "degree=2",
        "cost=inf",
        "cost=1e-9",
        "cost=1e6",
        "cost=10",
        "epochs=1",
        "epochs=200",
        "box=1",
        "members=3",
        "k=15",
        "k=1",
        "delta=1",
        "delta=1e-300",
        "prior=1e-9",
        "m=0",
        "m=1",
        "m=40",
        "m=150",
        "m=600",
        "noise=0",
        "noise=0.5",
        "spread=0.1",
        "spread=1",
        "gap=0.1",
        "gap=0.9",
        "hold-out=0.9",
        "hold-out=0",
        "sigma=nonsense",
        "",
        "pick=on",
        "pick=off",
        "pick=off",
        "pick-start=0",
        "pick-cap=0",
        "pick-cap=3",
        "tries=25",
    };
    static const char *const plain[] = {
        "undo",        "undo",         "redo",           "clear",       "unpin",
        "show-widest", "show-voronoi", "show-posterior", "remove-test", "copy",
        "paste",       "words",        "choose",         "sweep",       "ideal",
        "make-world",  "make-world",   "switch-editing", "ghost"};
    g_auto(GStrv) lessons = bl_course_ids();
    const int kind = below(20);
    if (kind < 4)
        say("act learner", PICK(learners)->id);
    else if (kind < 6)
        say("act source", below(8) ? bl_source_at(below(7))->id : below(2) ? "population" : "");
    else if (kind < 7)
        say("act lesson", lessons[below((int)g_strv_length(lessons))]);
    else if (kind < 8)
        say("act panel", PICK(views)->id);
    else if (kind < 12)
        say("act", PICK(plain));
    else
        say("act set", PICK(settings));
}

static void use_files(void)
{
    static const char *const contents[] = {
        "1,2,a\\n3,4,b\\n1,2,b\\n", "a,b,c,d\\n1,2,3,x\\n4,5,6,y\\n7,9,8,z\\n",
        "1e308,-1e308,0\\n-1e308,5e-324,1\\n", "1,oops,0\\n2,3,1\\n", "{\"version\": 1"};
    const int kind = below(5);
    if (kind == 0)
        say("save-and-open", NULL);
    else if (kind == 1)
        say("act", "export");
    else
        say(kind % 2 ? "open-file" : "open-test-file", PICK(contents));
}

GStrv monkey_script(guint32 seed, int actions)
{
    chance = g_rand_new_with_seed(seed);
    lines = g_strv_builder_new();
    for (int action = 1; action <= actions; action++) {
        const int kind = below(100);
        (kind < 35 ? use_pointer : kind < 65 ? press_key : kind < 96 ? change_scene : use_files)();
        if (action % 5 == 0)
            say_number("list", below(1000));
        if (below(3) == 0)
            say_number("wait", below(4) ? below(100) : below(1000));
        if (below(4) == 0)
            say("work", NULL);
        say_number("answer", below(1000));
        if (action % 100 == 0)
            say_number("check", below(1000));
        if (action % 250 == 0)
            say("reopen", NULL);
    }
    GStrv script = g_strv_builder_end(lines);
    g_strv_builder_unref(lines);
    g_rand_free(chance);
    return script;
}
