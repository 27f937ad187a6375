/* --fail-above and --fail-each: did the total, or any key, grow by too much? */
#include "cli/options.h"
#include "diff.h"
#include "number/duration.h"
#include "number/quotient.h"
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
		if (groups_count(&s->groups) == 0)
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
	struct decimal base = decimal_absolute(&change->sides[OLD].value), growth;

	if (!change->sides[NEW].known || decimal_sign(&change->delta) <= 0 ||
	    change_is_noise(change))
		return false;
	return !quotient_of(&change->delta, &base, 2, decimals, &growth) ||
	       decimal_compare(&growth, &gate->percent) > 0;
}

/* As "100 -> 120 (+20.00%)". */
static const char *
describe(struct buffer *text, const struct change *change, struct aggregate m)
{
	struct decimal base = decimal_absolute(&change->sides[OLD].value);
	struct buffer percent = { 0 };

	text->n = 0;
	for (size_t side = 0; side < SIDES; side++) {
		buffer_add(text, side == NEW ? SPAN(" -> ") : SPAN(""));
		if (change->sides[side].known)
			aggregate_append_value(text, m, &change->sides[side].value);
		else
			buffer_add(text, SPAN("nothing"));
	}
	quotient_append_percent(&percent, &change->delta, &base);
	if (percent.n)
		buffer_printf(text, " (%s%s%%)", decimal_sign(&change->delta) > 0 ? "+" : "",
		              buffer_string(&percent));
	buffer_release(&percent);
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

static bool
fails_key_gate(const struct comparison *c, const struct change *change)
{
	return decimal_compare(&change->delta, &c->min_delta) >= 0 &&
	       exceeds(c, change, &c->config->key_gate);
}

static void
judge_keys(const struct comparison *c)
{
	struct changes worst =
	    changes_rank((struct query) { c, WEIGHT, fails_key_gate, DIAG_FIRST_FEW });
	struct buffer text = { 0 }, key = { 0 };

	for (size_t i = 0; i < worst.count; i++) {
		struct change change;

		changes_get(&worst, i, &change);
		diag_note(NOWHERE, "%s: %s", QUOTE(unescape(change.key, &key)),
		          describe(&text, &change, c->model->aggregates[WEIGHT]));
	}
	text.n = 0;
	if (worst.matched)
		buffer_printf(&text, "%" PRIu64 " key%s grew", worst.matched,
		              plural(worst.matched));
	else
		buffer_add(&text, SPAN("no key grew"));
	if (c->config->min_delta)
		buffer_printf(&text, " by at least %s and", c->config->min_delta);
	give_verdict(worst.matched > 0, buffer_string(&text), &c->config->key_gate);
	free(worst.order);
	buffer_release(&text);
	buffer_release(&key);
}

static bool
warn_if_partial(const struct comparison *c, const struct side *s, const char *outcome)
{
	struct groups_cursor at = { 0 };

	for (struct group *group; (group = groups_next(figures_keys(&s->figures[WEIGHT]), &at));) {
		struct span suite = groups_key_head(group_key(group), c->per_width);
		struct figure key, total;

		figures_get(&s->figures[WEIGHT], group, &key);
		figures_get(&s->figures[WHOLE],
		            groups_find(figures_keys(&s->figures[WHOLE]), suite), &total);
		if (aggregate_warn_if_partial(&s->table, s->aggregates[WEIGHT], &key.value,
		                              &total.value, outcome))
			return true;
	}
	return false;
}

static void
warn_of_false_total(const struct comparison *c)
{
	static const char outcome[] = "--fail-above goes by a false total (--fail-each needs none)";
	const struct side *model = c->model;

	if (model->aggregates[WEIGHT].column == model->aggregates[WHOLE].column)
		aggregate_warn_if_no_whole(&model->table, model->aggregates[WEIGHT], outcome);
	else if (!warn_if_partial(c, &c->sides[OLD], outcome))
		warn_if_partial(c, &c->sides[NEW], outcome);
}

/* A benchmark that crashed must not pass for one that got faster. */
static bool
is_missing(const struct comparison *c, const struct change *total)
{
	const struct figure *sides = total->sides;

	return c->per_width && (sides[NEW].rows == 0 || (sides[OLD].known && !sides[NEW].known));
}

/* A value of --per that only NEW has is a new benchmark, with nothing to grow from. */
static void
judge_totals(const struct comparison *c, const struct changes *totals)
{
	const struct gate *gate = &c->config->total_gate;
	struct buffer subject = { 0 }, key = { 0 };
	bool passed = true;

	for (size_t i = 0; i < totals->count; i++) {
		struct change total;

		changes_get(totals, i, &total);
		passed &= !is_missing(c, &total);
		if (total.sides[OLD].rows && exceeds(c, &total, gate)) {
			subject.n = 0;
			buffer_printf(&subject, "%s grew",
			              c->per_width ? QUOTE(unescape(total.key, &key))
			                           : "the whole");
			give_verdict(true, buffer_string(&subject), gate);
			passed = false;
		}
	}
	if (passed)
		give_verdict(false,
		             c->run_width   ? "no total grew beyond its noise and"
		             : c->per_width ? "no total grew"
		                            : "the whole did not grow",
		             gate);
	buffer_release(&subject);
	buffer_release(&key);
}

static void
judge_missing(const struct comparison *c, const struct changes *totals)
{
	struct buffer key = { 0 };

	for (size_t i = 0; i < totals->count; i++) {
		struct change total;

		changes_get(totals, i, &total);
		if (is_missing(c, &total)) {
			diag_note(NOWHERE, "failed: %s has nothing for %s", c->sides[NEW].name,
			          QUOTE(unescape(total.key, &key)));
			diag_check_failed();
		}
	}
	buffer_release(&key);
}

void
gates_judge(const struct comparison *c)
{
	struct changes totals = changes_rank((struct query) { c, WHOLE, NULL, 0 });

	output_flush();
	for (size_t i = 0; i < totals.count; i++) {
		struct change total;

		changes_get(&totals, i, &total);
		note_total(c, &total);
	}
	if (c->config->total_gate.given) {
		warn_of_false_total(c);
		judge_totals(c, &totals);
	}
	if (c->config->key_gate.given)
		judge_keys(c);
	judge_missing(c, &totals);
	free(totals.order);
}
