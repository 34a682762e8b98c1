/* Runs the real executable, which the environment variable BOUNDLAB names. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct {
    int status;
    char *output, *errors;
} Outcome;

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* `arguments` is split as a shell would. It runs in the test's own scratch folder. */
Outcome run_boundlab(const char *input, const char *arguments);
/* The command must succeed and print one JSON object. */
JsonObject *run_for_json(const char *arguments);
/* The entry of "bounds" with this id. */
JsonObject *bound_in(JsonObject *report, const char *id);

/* A file in the scratch folder, which is removed when the test program ends. */
char *scratch_path(const char *name);
char *write_scratch(const char *name, const char *contents);
