/*
 * The body of a part, from tokens to records.
 *
 *	fl=(1) demo.c		the file and
 *	fn=(1) main		the function of what follows
 *	20 150 30		a position, then the self cost by event
 *	cfn=(2) step		a callee,
 *	calls=5 8		how often it was called, and
 *	+1 450 90		from where, at what inclusive cost
 */
#include "body.h"

#include "header.h"
#include "input/stream.h"
#include "sums.h"

#define HOT static inline __attribute__((always_inline))

static void
skip_bad_line(struct parser *r, const char *what, struct span text)
{
	bad_line(r, what, span_trim(without_cr(text)));
}

/* What follows the key. */
static struct span
text_of(const struct parser *r, const struct token *token)
{
	return span_between(r->block + token->start, r->block + token->end);
}

static uint32_t
parse_any_name(struct parser *r, enum name_space space, const struct token *token)
{
	struct span text = span_trim(without_cr(text_of(r, token)));
	uint32_t name = bindings_read(&r->bindings, space, text, r->at);

	r->stopped = name == NO_ID;
	return name;
}

HOT uint32_t
parse_name(struct parser *r, enum name_space space, const struct token *token)
{
	uint32_t name = bindings_find(&r->bindings, space, token->number);

	return name != NO_ID ? name : parse_any_name(r, space, token);
}

HOT void
parse_function(struct parser *r, const struct token *token)
{
	if (r->expected != SELF_COST)
		abandon_pending(r);
	r->current.object = r->object;
	r->current.file = r->line_file = r->file;
	r->record.function = NO_ID;
	r->current.name = parse_name(r, FUNCTIONS, token);
}

/* Old writers for Python name a function's file with fi= and never use fl=. */
HOT void
parse_file(struct parser *r, const struct token *token, bool is_inlined)
{
	r->line_file = parse_name(r, FILES, token);
	r->has_file |= !is_inlined;
	if (!is_inlined || !r->has_file)
		r->file = r->line_file;
}

/* Some writers put -1 for an unknown line, which reads as a step back. */
static uint64_t
line_below_zero(struct parser *r)
{
	if (diag_among_first(&r->negative_lines))
		diag_warn(r->at, "a line number falls below 0; it is taken as 0");
	return 0;
}

/* Addresses wrap round, as they do in the writers. */
HOT uint64_t
step_back(struct parser *r, enum position kind, uint64_t step)
{
	return kind == LINE && step > r->base[kind] ? line_below_zero(r) : r->base[kind] - step;
}

static struct scanned
scan_position(struct parser *r, const char *p, enum position kind)
{
	uint64_t base = r->base[kind];
	struct scanned step;

	if (is_digit(*p))
		return scan_number(p);
	if (*p == '*')
		return (struct scanned) { p + 1, base };
	if (*p != '+' && *p != '-')
		return (struct scanned) { NULL, 0 };
	step = scan_number(p + 1);
	step.value = *p == '+' ? base + step.value : step_back(r, kind, step.value);
	return step;
}

static const char *
scan_positions(struct parser *r, const char *p, uint64_t *at)
{
	for (size_t i = 0;;) {
		enum position kind = r->part.positions[i];
		struct scanned position = scan_position(r, p, kind);

		p = position.end;
		if (!p || !ends_field(*p))
			return NULL;
		at[kind] = position.value;
		if (++i == r->part.position_count)
			return p;
		p = skip_gap(p);
	}
}

HOT struct plain_name
shown_name(struct parser *r, uint32_t name)
{
	return r->merges ? model_plain_name(r->model, name) : (struct plain_name) { name, false };
}

HOT void
resolve_function(struct parser *r)
{
	if (r->record.function == NO_ID) {
		struct plain_name shown = shown_name(r, r->current.name);
		struct function key = { shown.name, r->current.file, r->current.object,
			                r->model->scope };

		r->record.function = functions_add(&r->model->functions, &key);
		r->record.nested = shown.nested;
		if (r->consumer->enter)
			r->consumer->enter(r->context, &r->record);
	}
	r->record.from.file = r->line_file;
}

/* Xdebug before 2.2 names no callee's file, but it writes each callee before its caller. */
static uint32_t
implied_callee_file(const struct parser *r)
{
	const struct functions *functions = &r->model->functions;
	uint32_t id = functions_latest(functions, r->callee_name);

	return r->part.producer == XDEBUG && id != NO_ID ? functions->all[id].file : r->line_file;
}

/* A call that began before the part is not counted. */
HOT enum trust
judge_call(struct parser *r, struct costs costs)
{
	if (r->part.producer != CALLGRIND)
		return COST_SOUND;
	if (any_negative(costs)) {
		part_note_wrapped(&r->part, r->at);
		return COST_LOST;
	}
	return r->part.wrapped && r->record.counts[0] == 0 ? COST_SHORT : COST_SOUND;
}

HOT void
emit_call(struct parser *r, struct costs costs)
{
	struct plain_name shown = shown_name(r, r->callee_name);
	struct function key = {
		.name = shown.name,
		.file = r->callee_file == NO_ID ? implied_callee_file(r) : r->callee_file,
		.object = r->callee_object == NO_ID ? r->object : r->callee_object,
		.scope = r->model->scope,
	};

	resolve_function(r);
	r->record.callee = functions_add(&r->model->functions, &key);
	r->record.callee_nested = shown.nested;
	r->record.trust = judge_call(r, costs);
	if (r->record.trust == COST_LOST)
		costs.count = 0;
	r->record.costs = events_map(&r->model->events, costs);
	r->consumer->call(r->context, &r->record);
}

static void
emit_jump(struct parser *r)
{
	if (r->consumer->jump) {
		resolve_function(r);
		r->record.to_name =
		    shown_name(r, r->jump_name == NO_ID ? r->current.name : r->jump_name).name;
		r->record.to.file = r->jump_file == NO_ID ? r->line_file : r->jump_file;
		r->consumer->jump(r->context, &r->record);
	}
	r->jump_name = r->jump_file = NO_ID;
}

HOT void
emit_self(struct parser *r, struct costs costs)
{
	if (!add_costs(r->part.sum, costs)) {
		r->model->events.overflowed = r->stopped = true;
		diag_error(r->at, "the costs up to here add up to more than the limit of 2^63");
	} else if (r->consumer->self) {
		resolve_function(r);
		r->record.costs = events_map(&r->model->events, costs);
		r->consumer->self(r->context, &r->record);
	}
}

/* Only a self cost moves the base, and it does so even if its costs cannot be read. */
HOT void
move_base(struct parser *r)
{
	for (size_t i = 0; i < POSITION_COUNT; i++)
		r->base[i] = r->record.from.at[i];
}

/* Any form of a cost line, from its text. False, after a message, if it cannot be read. */
static bool
read_costs(struct parser *r, struct span line, struct costs *costs)
{
	const char *p = scan_positions(r, line.p, r->record.from.at);

	*costs = (struct costs) { r->values, 0 };
	if (p && r->expected == SELF_COST)
		move_base(r);
	if (p)
		p = scan_costs(p, r->values, &costs->count, r->part.events.count);
	if (p && *p == '\n')
		return true;
	r->callee_file = r->callee_object = NO_ID;
	if (!p)
		skip_bad_line(r, "cannot read the position in", line);
	else if (costs->count == r->part.events.count)
		skip_bad_line(r, "more costs than events in", line);
	else
		bad_line(r, "a cost must be a whole number of 64 bits, not", field_at(p));
	return false;
}

/* The same from the fields of its token, where they suit the part. */
HOT bool
take_costs(struct parser *r, const struct token *token, const int64_t *fields, struct costs *costs)
{
	size_t positions = r->part.position_count;

	*costs = (struct costs) { fields + positions, token->field_count - positions };
	if (token->field_count < positions || costs->count > r->part.events.count ||
	    token->steps >> positions)
		return read_costs(r, text_of(r, token), costs);
	for (size_t i = 0; i < positions; i++) {
		enum position kind = r->part.positions[i];
		uint64_t at = (uint64_t)fields[i];

		if (token->steps >> i & 1)
			at = fields[i] < 0 ? step_back(r, kind, 0 - at) : r->base[kind] + at;
		r->record.from.at[kind] = at;
	}
	if (r->expected == SELF_COST)
		move_base(r);
	return true;
}

HOT void
parse_costs(struct parser *r, const struct token *token, const int64_t *fields)
{
	enum line_kind kind = r->expected;
	struct costs costs;
	bool is_read;

	if (!r->part.in_body && !open_part(r))
		return;
	is_read = take_costs(r, token, fields, &costs);
	r->expected = SELF_COST;
	if (!is_read)
		return;
	if (kind == JUMP_SOURCE)
		emit_jump(r);
	if (kind == SELF_COST || (kind == JUMP_SOURCE && costs.count)) {
		emit_self(r, costs);
		return;
	}
	if (kind == CALL_COST && r->consumer->call)
		emit_call(r, costs);
	if (kind != JUMP_SOURCE)
		r->callee_file = r->callee_object = NO_ID;
}

static const char *
scan_count(const char *p, int64_t *count)
{
	struct scanned number = scan_number(skip_gap(p));

	*count = (int64_t)number.value;
	return number.value <= INT64_MAX ? number.end : NULL;
}

static void
read_calls(struct parser *r, struct span text)
{
	const char *p = scan_count(text.p, &r->record.counts[0]);

	if (p && ends_field(*p))
		return;
	r->expected = SKIPPED_COST;
	skip_bad_line(r, "cannot read the count of calls in", text);
}

HOT void
parse_calls(struct parser *r, const struct token *token)
{
	if (r->expected != SELF_COST)
		abandon_pending(r);
	r->expected = CALL_COST;
	r->record.counts[0] = token->number;
	if (token->number == NO_ID)
		read_calls(r, text_of(r, token));
}

/* Callgrind writes "TAKEN/EXECUTED"; its manual has "EXECUTED TAKEN". */
static const char *
scan_jump_counts(const char *p, bool conditional, int64_t *executed, int64_t *taken)
{
	p = scan_count(p, taken);
	*executed = *taken;
	if (!p || !conditional)
		return p;
	return *p == '/' ? scan_count(p + 1, executed) : scan_count(p, taken);
}

static void
parse_jump(struct parser *r, struct span text, bool conditional)
{
	const char *p;

	if (!r->part.in_body && !open_part(r))
		return;
	abandon_pending(r);
	p = scan_jump_counts(text.p, conditional, &r->record.counts[0], &r->record.counts[1]);
	p = p && is_gap(*p) ? scan_positions(r, skip_gap(p), r->record.to.at) : NULL;
	r->expected = p ? JUMP_SOURCE : SKIPPED_COST;
	if (p)
		return;
	r->jump_name = r->jump_file = NO_ID;
	skip_bad_line(r, "cannot read the jump", text);
}

static void
parse_rare_line(struct parser *r, const struct token *token)
{
	struct span text = text_of(r, token);

	if (token->key == FI)
		parse_file(r, token, true);
	else if (token->key == JUMP || token->key == JCND)
		parse_jump(r, text, token->key == JCND);
	else if (token->key == OB)
		r->object = parse_name(r, OBJECTS, token);
	else if (token->key == COB)
		r->callee_object = parse_name(r, OBJECTS, token);
	else if (token->key == JFI)
		r->jump_file = parse_name(r, FILES, token);
	else if (token->key == JFN)
		r->jump_name = parse_name(r, FUNCTIONS, token);
	else if (token->key == FRFN)
		parse_name(r, FUNCTIONS, token);
	else if (text.p[0] != '#')
		parse_other_line(r, span_trim(without_cr(text)));
}

HOT void
parse_line(struct parser *r, const struct token *token, const int64_t *fields)
{
	if (token->key == COST_LINE)
		parse_costs(r, token, fields);
	else if (token->key == CFN)
		r->callee_name = parse_name(r, FUNCTIONS, token);
	else if (token->key == CFL)
		r->callee_file = parse_name(r, FILES, token);
	else if (token->key == CALLS)
		parse_calls(r, token);
	else if (token->key == FN)
		parse_function(r, token);
	else if (token->key == FL)
		parse_file(r, token, false);
	else if (token->key != BLANK_LINE)
		parse_rare_line(r, token);
}

static struct span
whole_line(const struct tokens *t, const struct token *token)
{
	size_t start = token == t->lines ? 0 : token[-1].end + 1;

	return without_cr(span_between(t->block.p + start, t->block.p + token->end));
}

void
parse_block(struct parser *r, const struct tokens *t)
{
	const struct token *token = t->lines, *end = token + t->count;
	const int64_t *fields = t->fields;

	r->block = t->block.p;
	for (; token < end && !r->stopped; fields += token++->field_count) {
		r->at.line++;
		if (r->prose == NO_PROSE || !take_prose(r, whole_line(t, token)))
			parse_line(r, token, fields);
	}
}
