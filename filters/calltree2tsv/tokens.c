/* Every line ends in LF, which stops each scan. Each scan_ function returns where it stopped. */
#include "tokens.h"

#include "base/scan.h"
#include "part.h"

enum {
	FIELD_LIMIT = POSITION_COUNT + EVENT_LIMIT
};

/* The slack after a block makes it safe to compare past the end of a short line. */
#define TAKE_KEY(p, key) (memcmp(*(p), key, sizeof(key) - 1) == 0 && (*(p) += sizeof(key) - 1))

static enum token_key
take_rare_key(const char **p)
{
	static const struct {
		const char *text;
		enum token_key key;
	} keys[] = { { "fi=", FI },     { "fe=", FI },       { "jump=", JUMP }, { "jcnd=", JCND },
		     { "cob=", COB },   { "ob=", OB },       { "jfi=", JFI },   { "jfn=", JFN },
		     { "frfn=", FRFN }, { "rcalls=", CALLS } };

	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		size_t n = 0;

		while (keys[i].text[n] && keys[i].text[n] == (*p)[n])
			n++;
		if (!keys[i].text[n]) {
			*p += n;
			return keys[i].key;
		}
	}
	return OTHER_LINE;
}

static ALWAYS_INLINE enum token_key
take_key(const char **p)
{
	if (TAKE_KEY(p, "cfn="))
		return CFN;
	if (TAKE_KEY(p, "cfl=") || TAKE_KEY(p, "cfi="))
		return CFL;
	if (TAKE_KEY(p, "calls="))
		return CALLS;
	if (TAKE_KEY(p, "fn="))
		return FN;
	return TAKE_KEY(p, "fl=") ? FL : take_rare_key(p);
}

static ALWAYS_INLINE const char *
scan_id(const char *p, struct token *token)
{
	struct scanned id = *p == '(' ? scan_number(p + 1) : (struct scanned) { NULL, 0 };

	if (!id.end || id.value >= NO_ID || memcmp(id.end, ")\n", 2) != 0)
		return p;
	token->number = (uint32_t)id.value;
	return id.end + 1;
}

/* The target goes unread: no table has it, and several writers get it wrong. */
static ALWAYS_INLINE const char *
scan_calls(const char *p, struct token *token)
{
	struct scanned count = scan_number(p);

	if (!count.end || count.value >= NO_ID || !ends_field(*count.end))
		return p;
	token->number = (uint32_t)count.value;
	for (p = count.end; *p != '\n';)
		p++;
	return p;
}

static ALWAYS_INLINE struct scanned
scan_step(const char *p)
{
	struct scanned step;

	if (*p == '*')
		return (struct scanned) { p + 1, 0 };
	step = *p == '+' || *p == '-' ? scan_number(p + 1) : (struct scanned) { NULL, 0 };
	if (step.value > INT64_MAX)
		step.end = NULL;
	if (*p == '-')
		step.value = 0 - step.value;
	return step;
}

/* What producers write: fields with one blank between them. */
static ALWAYS_INLINE const char *
scan_fields(const char *p, struct token *token, int64_t *fields)
{
	unsigned n = 0, steps = 0;

	do {
		struct scanned field = { NULL, 0 };

		if (is_digit(*p)) {
			field = scan_number(p);
		} else if (n < POSITION_COUNT) {
			field = scan_step(p);
			steps |= 1U << n;
		}
		if (!field.end)
			break;
		fields[n++] = (int64_t)field.value;
		p = field.end;
	} while (*p == ' ' && ++p && n < FIELD_LIMIT);
	if (*p != '\n')
		p = skip_gap(p);
	if (*p == '\n') {
		token->field_count = (uint16_t)n;
		token->steps = (uint8_t)(steps & ((1U << size_min(n, POSITION_COUNT)) - 1));
	}
	return p;
}

void
tokens_scan(struct tokens *t, struct span block)
{
	size_t count = scan.count(block.p, block.n, '\n');
	const char *p = block.p;
	int64_t *fields;

	t->block = block;
	t->count = count;
	t->lines = mem_reserve(t->lines, &t->capacity, count, sizeof(*t->lines));
	fields = t->fields =
	    mem_reserve(t->fields, &t->field_capacity, size_min(block.n / 2, count * FIELD_LIMIT),
	                sizeof(*fields));
	for (struct token *token = t->lines, *end = token + count; token < end; token++, p++) {
		enum token_key key;

		if (*p <= ' ')
			p = skip_gap(p);
		if (is_digit(*p) || *p == '+' || *p == '-' || *p == '*')
			key = COST_LINE;
		else
			key = *p == '\n' ? BLANK_LINE : take_key(&p);
		*token = (struct token) { (uint32_t)(p - block.p), .number = NO_ID,
			                  .key = (uint8_t)key };
		if (key == COST_LINE) {
			p = scan_fields(p, token, fields);
			fields += token->field_count;
		} else if (key == CALLS) {
			p = scan_calls(p, token);
		} else {
			p = scan_id(p, token);
		}
		if (*p != '\n')
			p = memchr(p, '\n', (size_t)(block.p + block.n - p));
		token->end = (uint32_t)(p - block.p);
	}
}

void
tokens_release(struct tokens *t)
{
	free(t->lines);
	free(t->fields);
}
