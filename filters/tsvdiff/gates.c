/* --fail-above and --fail-each: did the total, or any key, grow by too much? */
#include "cli/options.h"
#include "diff.h"
#include "number/duration.h"
#include "output/output.h"
#include "tsv/escape.h"

/* A mean such as 2/3 is cut off, so only so many decimals of its growth in percent are sound. */
enum {
	MEAN_GROWTH_DECIMALS = 9
};

static bool
parse_amount(struct span text, struct decimal *n)
{
	return decimal_parse(text, n) == DECIMAL_OK && decimal_sign(n) >= 0;
}

void
set_gate(void *gate, const char *value)
{
	struct gate *g = gate;
	struct span text = span_of(value);

	span_take_end(&text, SPAN("%"));
	if (!parse_amount(text, &g->percent))
		options_refuse(value, "a percentage that is not negative, such as 5%");
	g->given = true;
}

struct decimal
gates_min_delta(const struct comparison *c)
{
	struct span text = span_of(c->config->min_delta ? c->config->min_delta : "0");
	struct buffer ns = { 0 };
	struct decimal least;
	bool has_unit = duration_parse(text, &ns);

	if (has_unit && !c->is_time)
		USAGE_ERROR("--min-delta %s is a time, but the weight is not; give a plain number",
		            QUOTE(text));
	if (!parse_amount(has_unit ? buffer_span(&ns) : text, &least))
		USAGE_ERROR("--min-delta needs an amount that is not negative, not %s",
		            QUOTE(text));
	buffer_release(&ns);
	return least;
}

void
gates_need_values(const struct comparison *c)
{
	for (const struct side *s = c->sides; s < c->sides + SIDES; s++) {
		if (s->groups.keys.count == 0)
			diag_fatal(IN_FILE(s->name),
			           "has no rows, so a gate has nothing to compare; "
			           "check the step that wrote it");
		for (size_t i = 0; i < AGGREGATES; i++)
			if (!groups_have_values(&s->groups, i))
				diag_fatal(
				    IN_FILE(s->name),
				    "column %s is empty in every row, so a gate has nothing to "
				    "compare; choose another with -k",
				    QUOTE(tsv_name(&s->table, s->aggregates[i].column)));
		if (!figures_any_known(&s->figures[c->config->key_gate.given ? WEIGHT : WHOLE]))
			diag_fatal(
			    IN_FILE(s->name),
			    "has too few values for a deviation, so a gate has nothing to compare");
	}
}

/* Growth from nothing has no percentage, and exceeds every gate. */
static bool
exceeds(const struct comparison *c, const struct change *change, const struct gate *gate)
{
	unsigned decimals = aggregate_has_no_end(c->model->aggregates[WEIGHT])
	                        ? MEAN_GROWTH_DECIMALS
	                        : DECIMAL_PLACES;
	struct decimal base = decimal_absolute(&change->values[OLD]), growth;

	if (!change->known[NEW] || decimal_sign(&change->delta) <= 0 || change_is_noise(change))
		return false;
	return !decimal_divide(&change->delta, &base, 2, decimals, &growth) ||
	       decimal_compare(&growth, &gate->percent) > 0;
}

/* As "100 -> 120 (+20.00%)". */
static const char *
describe(struct buffer *text, const struct change *change, struct aggregate m)
{
	struct decimal base = decimal_absolute(&change->values[OLD]);

	text->n = 0;
	for (size_t side = 0; side < SIDES; side++) {
		buffer_add(text, side == NEW ? SPAN(" -> ") : SPAN(""));
		if (change->known[side])
			aggregate_append_value(text, m, &change->values[side]);
		else
			buffer_add(text, SPAN("nothing"));
	}
	if (decimal_sign(&base)) {
		buffer_printf(text, " (%s", decimal_sign(&change->delta) > 0 ? "+" : "");
		decimal_append_percent(text, &change->delta, &base);
		buffer_add(text, SPAN("%)"));
	}
	if (decimal_sign(&change->delta) && change_is_noise(change))
		buffer_add(text, SPAN(", which is noise"));
	return buffer_string(text);
}

static void
note_total(const struct comparison *c, const struct change *total)
{
	struct aggregate whole = c->model->aggregates[WHOLE];
	struct buffer name = { 0 }, text = { 0 };

	aggregate_append_name(&name, &c->model->table, whole, true);
	if (c->per_width)
		buffer_printf(&name, " of %s", QUOTE(unescape(total->key, &text)));
	diag_note(NOWHERE, "%s %s: %s", aggregate_adds_up(whole) ? "total" : "overall",
	          buffer_string(&name), describe(&text, total, whole));
	buffer_release(&name);
	buffer_release(&text);
}

static void
give_verdict(bool failed, const char *subject, const struct gate *gate)
{
	struct buffer percent = { 0 };

	decimal_append(&percent, &gate->percent);
	diag_note(NOWHERE, "%s: %s by more than %s%%", failed ? "failed" : "passed", subject,
	          buffer_string(&percent));
	if (failed)
		diag_check_failed();
	buffer_release(&percent);
}

static void
judge_keys(const struct comparison *c, const struct change *changes, size_t count,
           const struct decimal *min_delta)
{
	const struct gate *gate = &c->config->key_gate;
	struct buffer text = { 0 }, key = { 0 };
	uint64_t failures = 0;

	for (const struct change *k = changes; k < changes + count; k++)
		if (decimal_compare(&k->delta, min_delta) >= 0 && exceeds(c, k, gate) &&
		    diag_among_first(&failures))
			diag_note(NOWHERE, "%s: %s", QUOTE(unescape(k->key, &key)),
			          describe(&text, k, c->model->aggregates[WEIGHT]));
	text.n = 0;
	if (failures)
		buffer_printf(&text, "%" PRIu64 " key%s grew", failures, plural(failures));
	else
		buffer_add(&text, SPAN("no key grew"));
	if (c->config->min_delta)
		buffer_printf(&text, " by at least %s and", c->config->min_delta);
	give_verdict(failures > 0, buffer_string(&text), gate);
	buffer_release(&text);
	buffer_release(&key);
}

static void
warn_of_false_total(const struct comparison *c, const struct change *changes, size_t count)
{
	static const char outcome[] = "--fail-above goes by a false total (--fail-each needs none)";
	const struct side *model = c->model;

	if (model->aggregates[WEIGHT].column == model->aggregates[WHOLE].column) {
		aggregate_warn_if_no_whole(&model->table, model->aggregates[WEIGHT], outcome);
		return;
	}
	for (size_t side = 0; side < SIDES; side++) {
		const struct side *s = &c->sides[side];
		struct figure total = { 0 };

		for (const struct change *k = changes; k < changes + count; k++) {
			if (c->per_width || k == changes)
				total = figures_find(&s->figures[WHOLE],
				                     groups_key_head(k->key, c->per_width));
			if (aggregate_warn_if_partial(&s->table, s->aggregates[WEIGHT],
			                              &k->values[side], &total.value, outcome))
				return;
		}
	}
}

/* A value of --per that only NEW has is a new benchmark, with nothing to grow from. */
static void
judge_totals(const struct comparison *c, const struct change *totals, size_t count)
{
	const struct gate *gate = &c->config->total_gate;
	struct buffer subject = { 0 }, key = { 0 };
	bool failed = false;

	for (const struct change *total = totals; total < totals + count; total++) {
		if (total->rows[OLD] && exceeds(c, total, gate)) {
			subject.n = 0;
			buffer_printf(&subject, "%s grew",
			              c->per_width ? QUOTE(unescape(total->key, &key))
			                           : "the whole");
			give_verdict(true, buffer_string(&subject), gate);
			failed = true;
		}
	}
	if (!failed)
		give_verdict(false,
		             c->run_width   ? "no total grew beyond its noise and"
		             : c->per_width ? "no total grew"
		                            : "the whole did not grow",
		             gate);
	buffer_release(&subject);
	buffer_release(&key);
}

/* A benchmark that crashed must not pass for one that got faster. */
static void
judge_missing(const struct comparison *c, const struct change *totals, size_t count)
{
	struct buffer key = { 0 };

	for (const struct change *total = totals; total < totals + count; total++) {
		if (total->rows[NEW] == 0 || (total->known[OLD] && !total->known[NEW])) {
			diag_note(NOWHERE, "failed: %s has nothing for %s", c->sides[NEW].name,
			          QUOTE(unescape(total->key, &key)));
			diag_check_failed();
		}
	}
	buffer_release(&key);
}

void
gates_judge(const struct comparison *c, const struct change *changes, size_t count,
            const struct decimal *min_delta)
{
	size_t total_count;
	struct change *totals = changes_ranked(c, WHOLE, &total_count);

	output_flush();
	for (size_t i = 0; i < total_count; i++)
		note_total(c, &totals[i]);
	if (c->config->total_gate.given) {
		warn_of_false_total(c, changes, count);
		judge_totals(c, totals, total_count);
	}
	if (c->config->key_gate.given)
		judge_keys(c, changes, count, min_delta);
	if (c->per_width)
		judge_missing(c, totals, total_count);
	free(totals);
}
