/* --fail-above and --fail-each: fail if the total, or any key, grew by too much. */
#include "cli/options.h"
#include "diff.h"
#include "number/duration.h"
#include "number/quotient.h"
#include "output/markdown.h"
#include "output/output.h"
#include "report/readable.h"
#include "tsv/escape.h"

/* Writes the totals and verdicts a line at a time. */
struct judge {
	const struct comparison *comparison;
	bool as_markdown;
	struct buffer line, scratch;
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

/* The outcome is "passed", "failed" or NULL. */
static void
end_line(struct judge *j, const char *outcome)
{
	if (j->as_markdown) {
		buffer_add(output_buffer(), SPAN("- "));
		if (outcome)
			buffer_printf(output_buffer(), "**%s:** ", outcome);
		markdown_append_text(output_buffer(), buffer_span(&j->line));
		buffer_add_char(output_buffer(), '\n');
	} else {
		diag_note(NOWHERE, "%s%s%s", outcome ? outcome : "", outcome ? ": " : "",
		          buffer_string(&j->line));
	}
	j->line.n = 0;
}

static void
end_verdict(struct judge *j, bool failed)
{
	end_line(j, failed ? "failed" : "passed");
	if (failed)
		diag_check_failed();
}

/* Markdown is for people, so there each cell of the key is quoted by itself. */
static void
add_key(struct judge *j, const struct change *change)
{
	struct span rest = change->key;

	for (size_t tab; j->as_markdown && (tab = span_index(rest, '\t')) < rest.n;) {
		buffer_printf(&j->line, "%s, ", QUOTE(unescape(span_head(rest, tab), &j->scratch)));
		rest = span_from(rest, tab + 1);
	}
	buffer_printf(&j->line, "%s", QUOTE(unescape(rest, &j->scratch)));
}

static void
add_threshold(struct judge *j, const struct gate *gate)
{
	buffer_add(&j->line, SPAN(" by more than "));
	decimal_append(&j->line, &gate->percent);
	buffer_add_char(&j->line, '%');
}

static void
add_figure(struct judge *j, const struct figure *figure)
{
	const struct comparison *c = j->comparison;

	j->scratch.n = 0;
	aggregate_append_value(&j->scratch, c->model->aggregates[WEIGHT], &figure->value);
	if (!figure->known)
		buffer_add(&j->line, SPAN("nothing"));
	else if (j->as_markdown)
		readable_append(&j->line, buffer_span(&j->scratch),
		                c->is_time ? STYLE_DURATION : STYLE_AMOUNT);
	else
		buffer_add(&j->line, buffer_span(&j->scratch));
}

/* Ends the line as in ": 100 -> 120 (+20.00%)". */
static void
end_with_change(struct judge *j, const struct change *change)
{
	struct decimal base = decimal_absolute(&change->sides[OLD].value);

	buffer_add(&j->line, SPAN(": "));
	add_figure(j, &change->sides[OLD]);
	buffer_add(&j->line, j->as_markdown ? SPAN(" → ") : SPAN(" -> "));
	add_figure(j, &change->sides[NEW]);
	j->scratch.n = 0;
	quotient_append_percent(&j->scratch, &change->delta, &base);
	if (j->scratch.n)
		buffer_printf(&j->line, " (%s%s%%)", decimal_sign(&change->delta) > 0 ? "+" : "",
		              buffer_string(&j->scratch));
	if (decimal_sign(&change->delta) && change_is_noise(change))
		buffer_add(&j->line, SPAN(", which is noise"));
	end_line(j, NULL);
}

static void
write_totals(struct judge *j)
{
	const struct comparison *c = j->comparison;
	struct changes totals = changes_rank((struct query) { c, WHOLE, NULL, 0 });
	struct aggregate whole = c->model->aggregates[WHOLE];

	for (size_t i = 0; i < totals.count; i++) {
		struct change total;

		changes_get(&totals, i, &total);
		buffer_add(&j->line, aggregate_adds_up(whole) ? SPAN("total ") : SPAN("overall "));
		aggregate_append_name(&j->line, &c->model->table, whole, true);
		if (c->per_width) {
			buffer_add(&j->line, SPAN(" of "));
			add_key(j, &total);
		}
		end_with_change(j, &total);
	}
	ranked_release(totals.order, totals.count);
}

/* A value of --per that only NEW has is a new benchmark, with nothing to grow from. */
static bool
is_above_gate(const struct comparison *c, const struct change *change)
{
	bool is_exact = !aggregate_is_inexact(c->model->aggregates[WEIGHT]);

	if (change->is_total)
		return change->sides[OLD].rows &&
		       change_exceeds(change, &c->config->total_gate, is_exact);
	return decimal_compare(&change->delta, &c->min_delta) >= 0 &&
	       change_exceeds(change, &c->config->key_gate, is_exact);
}

static bool
fails(const struct comparison *c, const struct change *change)
{
	return is_above_gate(c, change) && !change_is_noise(change);
}

static bool
passes_as_noise(const struct comparison *c, const struct change *change)
{
	return change_is_noise(change) && is_above_gate(c, change);
}

/* True if NEW lacks this value of --per. A crashed benchmark must not pass as a faster one. */
static bool
is_missing(const struct comparison *c, const struct change *total)
{
	const struct figure *sides = total->sides;

	return c->per_width && (sides[NEW].rows == 0 || (sides[OLD].known && !sides[NEW].known));
}

static void
count_noise(struct judge *j, enum measure measure, const struct gate *gate)
{
	struct changes noise;

	if (!j->comparison->run_width)
		return;
	noise = changes_rank((struct query) { j->comparison, measure, passes_as_noise, 1 });
	ranked_release(noise.order, noise.count);
	if (noise.matched == 0)
		return;
	buffer_printf(&j->line, "%" PRIu64 " %s%s grew", noise.matched,
	              measure == WHOLE ? "total" : "key", plural(noise.matched));
	add_threshold(j, gate);
	buffer_add(&j->line, SPAN(" and passed as noise; more runs would tell if that is chance"));
	end_line(j, NULL);
}

static void
judge_totals(struct judge *j, bool is_complete)
{
	const struct comparison *c = j->comparison;
	struct changes failed = changes_rank((struct query) { c, WHOLE, fails, 0 });

	count_noise(j, WHOLE, &c->config->total_gate);
	for (size_t i = 0; i < failed.count; i++) {
		struct change total;

		changes_get(&failed, i, &total);
		if (c->per_width)
			add_key(j, &total);
		buffer_add(&j->line, c->per_width ? SPAN(" grew") : SPAN("the whole grew"));
		add_threshold(j, &c->config->total_gate);
		end_verdict(j, true);
	}
	if (failed.count == 0 && is_complete) {
		buffer_add(&j->line, span_of(c->run_width   ? "no total grew beyond its noise and"
		                             : c->per_width ? "no total grew"
		                                            : "the whole did not grow"));
		add_threshold(j, &c->config->total_gate);
		end_verdict(j, false);
	}
	ranked_release(failed.order, failed.count);
}

static void
judge_keys(struct judge *j)
{
	const struct comparison *c = j->comparison;
	struct changes worst = changes_rank((struct query) { c, WEIGHT, fails, DIAG_FIRST_FEW });

	for (size_t i = 0; i < worst.count; i++) {
		struct change change;

		changes_get(&worst, i, &change);
		add_key(j, &change);
		end_with_change(j, &change);
	}
	count_noise(j, WEIGHT, &c->config->key_gate);
	if (worst.matched)
		buffer_printf(&j->line, "%" PRIu64 " key%s grew", worst.matched,
		              plural(worst.matched));
	else
		buffer_add(&j->line, SPAN("no key grew"));
	if (c->run_width && !worst.matched)
		buffer_add(&j->line, SPAN(" beyond its noise and"));
	if (c->config->min_delta)
		buffer_printf(&j->line, " by at least %s and", c->config->min_delta);
	add_threshold(j, &c->config->key_gate);
	end_verdict(j, worst.matched > 0);
	ranked_release(worst.order, worst.count);
}

void
gates_judge(const struct comparison *c, bool as_markdown)
{
	struct judge j = { c, .as_markdown = as_markdown };
	struct changes missing = changes_rank((struct query) { c, WHOLE, is_missing, 0 });

	if (!c->hides_totals)
		write_totals(&j);
	if (c->config->total_gate.given)
		judge_totals(&j, missing.count == 0);
	if (c->config->key_gate.given)
		judge_keys(&j);
	for (size_t i = 0; is_gated(c->config) && i < missing.count; i++) {
		struct change total;

		changes_get(&missing, i, &total);
		buffer_printf(&j.line, "%s has nothing for ", c->sides[NEW].name);
		add_key(&j, &total);
		end_verdict(&j, true);
	}
	if (as_markdown && j.line.p)
		buffer_add_char(output_buffer(), '\n');
	ranked_release(missing.order, missing.count);
	buffer_release(&j.line);
	buffer_release(&j.scratch);
}
