/*
 * A token is taken as it is if it suits the state of the parser. If not, each take_ function is
 * false and has changed nothing, and its text is parsed instead, which says what is wrong.
 */
#include "body.h"

#include "emit.h"
#include "lines.h"

struct found_names {
	uint32_t file, function; /* the first is NO_ID if the token has none */
};

static ALWAYS_INLINE bool
find_names(const struct parser *r, const int64_t *fields, struct found_names *names)
{
	bool has_file = fields[FILE_ID] != NO_ID;

	names->file =
	    has_file ? bindings_find(&r->bindings, FILES, (uint64_t)fields[FILE_ID]) : NO_ID;
	names->function = bindings_find(&r->bindings, FUNCTIONS, (uint64_t)fields[FUNCTION_ID]);
	return r->expected == SELF_COST && names->function != NO_ID &&
	       (!has_file || names->file != NO_ID);
}

static ALWAYS_INLINE bool
take_function(struct parser *r, const struct token *token, const int64_t *fields)
{
	struct found_names names;

	if (!find_names(r, fields, &names))
		return false;
	r->at.line += token->line_count;
	if (names.file != NO_ID)
		enter_file(r, names.file);
	enter_function(r);
	r->current.name = names.function;
	return true;
}

static ALWAYS_INLINE bool
take_call(struct parser *r, const struct token *token, const int64_t *fields)
{
	struct found_names names;

	if (!find_names(r, fields, &names))
		return false;
	r->at.line += token->line_count;
	if (names.file != NO_ID)
		r->callee_file = names.file;
	r->callee_name = names.function;
	r->record.counts[0] = fields[CALL_COUNT];
	r->expected = CALL_COST;
	return true;
}

static ALWAYS_INLINE bool
take_costs(struct parser *r, const struct token *token, const int64_t *fields)
{
	size_t positions = r->part.position_count, count = token->field_count - positions;
	enum line_kind kind = r->expected;

	if (!r->part.in_body || count > r->part.events.count || token->steps >> positions)
		return false;
	r->at.line++;
	for (size_t i = 0; i < positions; i++) {
		enum position position = r->part.positions[i];
		uint64_t at = (uint64_t)fields[i];

		if (token->steps >> i & 1)
			at =
			    fields[i] < 0 ? step_back(r, position, 0 - at) : r->base[position] + at;
		r->record.from.at[position] = at;
		if (kind == SELF_COST)
			r->base[position] = at;
	}
	r->expected = SELF_COST;
	emit_costs(r, kind, (struct costs) { fields + positions, count });
	return true;
}

static ALWAYS_INLINE bool
take(struct parser *r, const struct token *token, const int64_t *fields)
{
	if (token->shape == COST_LINE)
		return take_costs(r, token, fields);
	if (token->shape == CALL_LINES)
		return take_call(r, token, fields);
	return token->shape == FUNCTION_LINES && take_function(r, token, fields);
}

void
parse_block(struct parser *r, const struct tokens *t)
{
	const struct token *token = t->all, *end = token + t->count;

	for (const int64_t *fields = t->fields; token < end && !r->stopped; token++) {
		if (r->prose != NO_PROSE || !take(r, token, fields))
			parse_lines(r, tokens_text(t, token));
		fields += token->field_count;
	}
}
