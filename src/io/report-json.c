#include "bounds/explain.h"
#include "io/json.h"
#include "io/report.h"
#include "study/remarks.h"

static void write_bounds(JsonBuilder *json, const BlResults *results, const BlFacts *facts)
{
    bl_json_begin_array(json, "bounds");
    for (const BlResult *result = results->items; result < results->items + results->count;
         result++) {
        g_autofree char *reason = bl_result_reason(result, facts);
        bl_json_begin_object(json, NULL);
        bl_json_string(json, "id", result->bound->id);
        bl_json_string(json, "status", bl_status_id(result->status));
        bl_json_number(json, "value", result->value);
        bl_json_string(json, "of", bl_subject_id(result->bound->subject));
        bl_json_string(json, "reason", reason);
        bl_json_begin_object(json, "parameters");
        for (int i = 0; i < result->term_count; i++)
            bl_json_number(json, result->terms[i].key, result->terms[i].value);
        json_builder_end_object(json);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void write_setup(JsonBuilder *json, const BlAnalysis *analysis)
{
    const BlScene *scene = analysis->scene;
    bl_json_begin_object(json, "classes");
    for (int label = -1; label <= +1; label += 2) {
        bl_json_begin_object(json, label > 0 ? "positive" : "negative");
        bl_json_string(json, "name", bl_scene_class_name(scene, label));
        bl_json_number(json, "count", bl_sample_count_label(analysis->learned->sample, label));
        json_builder_end_object(json);
    }
    json_builder_end_object(json);

    bl_json_begin_object(json, "learner");
    bl_json_string(json, "id", scene->learner->id);
    const BlSettingSet active = bl_learner_active_settings(scene->learner, &scene->settings);
    const BlExpansion *expansion = analysis->learned->fit->expansion;
    if (expansion && !(active & BL_SETTING_BIT(BL_SETTING_KERNEL)))
        bl_json_setting(json, "kernel", BL_SETTING_KERNEL, expansion->kernel.kind);
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++)
        if (active & BL_SETTING_BIT(id))
            bl_json_setting(json, bl_setting_flag(id), id, scene->settings.value[id]);
    json_builder_end_object(json);
    bl_json_number(json, "delta", analysis->facts.delta);
    bl_json_number(json, "prior", analysis->facts.prior);
}

/* Opens an object, or writes null for a part that this learner does not have. */
static gboolean begin_part(JsonBuilder *json, const char *name, gboolean exists)
{
    if (exists)
        bl_json_begin_object(json, name);
    else
        bl_json_null(json, name);
    return exists;
}

static void write_compression(JsonBuilder *json, const BlAnalysis *analysis)
{
    const BlLearned *learned = analysis->learned;
    if (!begin_part(json, "compression", analysis->facts.compresses))
        return;
    bl_json_begin_array(json, "indices");
    for (int i = 0; i < learned->sample->count; i++)
        if (learned->kept[i])
            bl_json_number(json, NULL, learned->scene_index[i]);
    json_builder_end_array(json);
    bl_json_number(json, "size", analysis->facts.compression_size);
    bl_json_number(json, "sequence_length", analysis->facts.sequence_length);
    bl_json_number(json, "errors_outside", analysis->facts.errors_outside);
    bl_json_boolean(json, "reconstructs", analysis->rebuild->same);
    json_builder_end_object(json);
}

static void write_model(JsonBuilder *json, const BlLearned *learned)
{
    if (!begin_part(json, "model", learned->fit->expansion != NULL))
        return;
    bl_json_begin_array(json, "coefficients");
    for (int i = 0; i < learned->sample->count; i++)
        bl_json_number(json, NULL, learned->fit->coefficients[i]);
    json_builder_end_array(json);
    bl_json_number(json, "bias", learned->fit->expansion->bias);
    json_builder_end_object(json);
}

static void write_members(JsonBuilder *json, const BlFacts *facts)
{
    if (!facts->members) {
        bl_json_null(json, "members");
        return;
    }
    bl_json_begin_array(json, "members");
    for (int i = 0; i < facts->member_count; i++) {
        bl_json_begin_object(json, NULL);
        bl_json_number(json, "sparsity", facts->members[i].sparsity);
        bl_json_number(json, "training_errors", facts->members[i].training_errors);
        bl_json_number(json, "errors_outside", facts->members[i].errors_outside);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void write_measures(JsonBuilder *json, const BlAnalysis *analysis)
{
    const BlFacts *facts = &analysis->facts;
    const BlLearned *learned = analysis->learned;
    if (begin_part(json, "hypotheses", facts->hypotheses > 0)) {
        bl_json_number(json, "all", facts->hypotheses);
        bl_json_number(json, "surviving", learned->fit->surviving->len);
        json_builder_end_object(json);
    }
    if (begin_part(json, "margin", facts->margins != NULL)) {
        const gboolean has_direction =
            learned->weight_norm > 0 || learned->fit->expansion->bias != 0;
        bl_json_number(json, "geometric", learned->geometric_margin);
        bl_json_number(json, "normalised", has_direction ? facts->margins->sorted[0] : NAN);
        json_builder_end_object(json);
    }
    bl_json_number(json, "true_risk", learned->true_risk);
    if (begin_part(json, "test", facts->test_size > 0)) {
        bl_json_number(json, "m", facts->test_size);
        bl_json_number(json, "errors", facts->test_errors);
        json_builder_end_object(json);
    }
}

static void write_notes(JsonBuilder *json, const BlAnalysis *analysis, const GPtrArray *notes)
{
    g_autofree char *outcome = bl_remark_on_outcome(analysis);
    g_auto(GStrv) assumptions = bl_remarks_on_assumptions(analysis);
    bl_json_begin_array(json, "notes");
    for (guint i = 0; notes && i < notes->len; i++)
        bl_json_string(json, NULL, notes->pdata[i]);
    if (outcome)
        bl_json_string(json, NULL, outcome);
    for (int i = 0; assumptions[i]; i++)
        bl_json_string(json, NULL, assumptions[i]);
    json_builder_end_array(json);
}

char *bl_report_json(const BlAnalysis *analysis, const GPtrArray *notes)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    bl_json_begin_object(json, NULL);
    bl_json_number(json, "m", analysis->facts.sample_size);
    write_setup(json, analysis);
    bl_json_boolean(json, "converged", analysis->facts.converged);
    bl_json_number(json, "training_errors", analysis->facts.training_errors);
    write_compression(json, analysis);
    write_model(json, analysis->learned);
    write_members(json, &analysis->facts);
    write_measures(json, analysis);
    write_bounds(json, analysis->results, &analysis->facts);
    write_notes(json, analysis, notes);
    json_builder_end_object(json);
    return bl_json_finish(json);
}

char *bl_bounds_json(const BlResults *results, const BlFacts *facts)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    bl_json_begin_object(json, NULL);
    write_bounds(json, results, facts);
    json_builder_end_object(json);
    return bl_json_finish(json);
}

char *bl_experiment_json(const BlTrials *trials)
{
    const int runs = bl_trials_finished(trials);
    g_autoptr(JsonBuilder) json = json_builder_new();
    bl_json_begin_object(json, NULL);
    bl_json_number(json, "runs", runs);
    bl_json_number(json, "mean_true_risk", bl_trials_mean_risk(trials, runs));
    bl_json_begin_array(json, "bounds");
    for (int i = 0; i < bl_bound_count(); i++) {
        const BlTally tally = bl_trials_tally(trials, runs, i);
        bl_json_begin_object(json, NULL);
        bl_json_string(json, "id", bl_bound_at(i)->id);
        bl_json_number(json, "applicable", tally.applicable);
        bl_json_number(json, "violations", tally.violations);
        bl_json_number(json, "median", tally.value.median);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
    return bl_json_finish(json);
}
