/* A result in words. Everything here is translated, and the caller frees what is not const. */
#pragma once

#include "bounds/bound.h"

/* The names that scripts see. */
const char *bl_status_id(BlStatus status);
const char *bl_subject_id(BlSubject subject);

const char *bl_status_name(BlStatus status);
const char *bl_subject_name(BlSubject subject);
/* Why the result is not a guarantee; NULL when it holds. */
char *bl_result_reason(const BlResult *result, const BlFacts *facts);
/* Its name, value and status on one line. */
char *bl_result_summary(const BlResult *result, const BlFacts *facts);
/* A bound with three decimals, or three digits if it is small. It rounds up, to remain a bound. */
char *bl_format_bound(double value);

int bl_bound_decimals(double value);
/* A bound as a percentage, such as "25.9%". */
char *bl_format_bound_percent(double value);
/* 1 − δ as a percentage. It rounds down, so it never reaches 100%. */
char *bl_format_confidence(double delta);

/* Pango markup: three digits, or a power of ten if it is very large or small. */
char *bl_format_number(double value);

/* Where several tries share δ, a bound's formula and argument have δ′ in its place. */
const char *bl_symbol_in_formula(const BlFacts *facts, const char *symbol);
/* The value of a symbol that is a parameter of the result or follows from a setting; else NAN. */
double bl_result_given(const BlResult *result, const BlFacts *facts, const char *symbol);
/* e to this power, as Pango markup with a power of ten. */
char *bl_format_power(double logarithm);
