/* Each scan_ function returns what follows the lines that it read, or NULL at any other form. */
#include "tokens.h"

#include "base/scan.h"
#include "part.h"

_Static_assert(POSITION_COUNT <= 8, "a token has a bit for each position");

/* Is there a line at p, and has it the key? */
#define IS_LINE(p, end, key) ((p) && (p) < (end) && HAS_KEY(p, key))

/* "(7)" and LF. */
static ALWAYS_INLINE const char *
scan_id(const char *p, int64_t *id)
{
	struct scanned number = { p + 2, digit_of(p[1]) };

	if (*p != '(' || number.value > 9)
		return NULL;
	if (p[2] != ')')
		number = scan_number(p + 1);
	*id = (int64_t)number.value;
	return number.value < NO_ID && number.end && HAS_KEY(number.end, ")\n") ? number.end + 2
	                                                                        : NULL;
}

static ALWAYS_INLINE const char *
scan_function(const char *p, const char *end, struct token *token, int64_t *fields)
{
	*token = (struct token) { 0, FUNCTION_LINES, 1, FUNCTION_ID + 1, 0 };
	fields[FILE_ID] = NO_ID;
	if (*p == '\n') {
		token->line_count++;
		p++;
	}
	if (IS_LINE(p, end, "fl=")) {
		token->line_count++;
		p = scan_id(p + 3, &fields[FILE_ID]);
	}
	return IS_LINE(p, end, "fn=") ? scan_id(p + 3, &fields[FUNCTION_ID]) : NULL;
}

static ALWAYS_INLINE const char *
scan_call(const char *p, const char *end, struct token *token, int64_t *fields)
{
	struct scanned count;

	*token = (struct token) { 0, CALL_LINES, 2, CALL_COUNT + 1, 0 };
	fields[FILE_ID] = NO_ID;
	if (HAS_KEY(p, "cfl=") || HAS_KEY(p, "cfi=")) {
		token->line_count++;
		p = scan_id(p + 4, &fields[FILE_ID]);
	}
	p = IS_LINE(p, end, "cfn=") ? scan_id(p + 4, &fields[FUNCTION_ID]) : NULL;
	if (!IS_LINE(p, end, "calls="))
		return NULL;
	count = scan_number(p + 6);
	if (!count.end || count.value > INT64_MAX || !ends_field(*count.end))
		return NULL;
	fields[CALL_COUNT] = (int64_t)count.value;
	for (p = count.end; *p != '\n';)
		p++;
	return p + 1;
}

static ALWAYS_INLINE struct scanned
scan_step(const char *p)
{
	struct scanned step;

	if (*p == '*')
		return (struct scanned) { p + 1, 0 };
	step = scan_number(p + 1);
	if (step.value > INT64_MAX)
		step.end = NULL;
	if (*p == '-')
		step.value = 0 - step.value;
	return step;
}

/* Fields with one blank between them. */
static ALWAYS_INLINE const char *
scan_cost_line(const char *p, struct token *token, int64_t *fields)
{
	unsigned n = 0, steps = 0;

	do {
		struct scanned field = { p + 1, digit_of(*p) };

		if (field.value > 9) {
			if (n >= POSITION_COUNT || !starts_position(*p))
				break;
			field = scan_step(p);
			steps |= 1U << n;
		} else if (p[1] != ' ') {
			field = scan_number(p);
		}
		if (!field.end)
			return NULL;
		fields[n++] = (int64_t)field.value;
		p = field.end;
	} while (*p == ' ' && ++p && n < UINT8_MAX);
	*token = (struct token) { 0, COST_LINE, 1, (uint8_t)n, (uint8_t)steps };
	if (*p != '\n')
		p = skip_gap(p);
	return *p == '\n' ? p + 1 : NULL;
}

void
tokens_scan(struct tokens *t, struct span block)
{
	size_t lines = scan.count(block.p, block.n, '\n');
	size_t most_fields = size_min(block.n / 2, lines * UINT8_MAX) + CALL_COUNT + 1;
	const char *p = block.p, *end = p + block.n;
	struct token *to = t->all = mem_reserve(t->all, &t->capacity, lines, sizeof(*to));
	int64_t *fields = t->fields =
	    mem_reserve(t->fields, &t->field_capacity, most_fields, sizeof(*fields));

	for (; p < end; to++) {
		const char *next = starts_position(*p) ? scan_cost_line(p, to, fields)
		                   : *p == 'c'         ? scan_call(p, end, to, fields)
		                                       : scan_function(p, end, to, fields);

		if (!next) {
			*to = (struct token) { .shape = OTHER_LINE };
			next = (const char *)memchr(p, '\n', (size_t)(end - p)) + 1;
		}
		to->end = (uint32_t)(next - block.p);
		fields += to->field_count;
		p = next;
	}
	t->block = block;
	t->count = (size_t)(to - t->all);
}

void
tokens_release(struct tokens *t)
{
	free(t->all);
	free(t->fields);
}
