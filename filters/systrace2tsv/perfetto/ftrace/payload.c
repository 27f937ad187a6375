/* The rows of kinds.def give each field's key, type and way of printing. */
#include "perfetto/ftrace/payload.h"

#include "model/event.h"

/* The fields of a GenericFtraceEvent, and of each of its entries. */
enum generic_key {
	GENERIC_FIELD = BYTES(2),
	GENERIC_KEY = BYTES(1),
	GENERIC_STRING = BYTES(3),
	GENERIC_SIGNED = VARINT(4),
	GENERIC_UNSIGNED = VARINT(5)
};

static inline char *
put_number(char *to, uint64_t value, enum field_type type)
{
	int64_t number = type == TYPE_INT32 ? wire_int32(value) : (int64_t)value;

	if (number < 0 && type <= TYPE_INT64)
		return put_signed(to, number);
	return put_unsigned(to,
	                    type == TYPE_INT32 || type == TYPE_UINT32 ? (uint32_t)value : value);
}

static void
add_number(struct buffer *to, uint64_t value, enum field_type type)
{
	buffer_commit(to, put_number(buffer_reserve(to, DIGITS_MAX), value, type));
}

static void
add_hex(struct buffer *to, uint64_t value, bool bare)
{
	char digits[DIGITS_MAX];

	buffer_add(to, span_from(span_between(digits, put_hex(digits, value)), bare ? 2 : 0));
}

static void
add_key(struct buffer *to, struct span key)
{
	if (to->n)
		buffer_add_char(to, ' ');
	buffer_add(to, key);
	if (key.n)
		buffer_add_char(to, '=');
}

/*
 * Writes what add_key() would add, and leaves room for a number after it. Copying whole blocks, and
 * committing a key and its number at once, saves 9% of the time of the table events.
 */
static inline char *
put_key(struct buffer *to, const struct kind_field *field)
{
	size_t length = field->key.n, at = 0;
	const char *key = field->key.p;
	bool is_first = to->n == 0;
	char *p = buffer_reserve(to, length + strlen(" =") + DIGITS_MAX);

	*p = ' ';
	p += !is_first;
	do
		memcpy(p + at, key + at, KEY_SLACK);
	while ((at += KEY_SLACK) < length);
	p[length] = '=';
	return p + length + (length > 0);
}

static void
add_shown(struct buffer *to, const struct payload_context *context, const struct kind_field *field,
          uint64_t value)
{
	struct span symbol;

	switch (field->show) {
	case SHOW_HEX:
	case SHOW_BARE_HEX:
		add_hex(to, value, field->show == SHOW_BARE_HEX);
		return;
	case SHOW_THREE_DIGITS:
		buffer_add(to, span_head(SPAN("00"), (size_t)(value < 100) + (value < 10)));
		break;
	case SHOW_STATE:
		buffer_add(to, states_letters(context->states, value));
		buffer_add(to, SPAN(" ==>"));
		return;
	case SHOW_IRQ_RESULT:
		buffer_add(to, value ? SPAN("handled") : SPAN("unhandled"));
		return;
	case SHOW_SYMBOL:
		symbol = sequences_symbol(context->sequences, context->generation, value);
		buffer_add(to, symbol);
		if (symbol.n)
			return;
		break;
	default:
		break;
	}
	add_number(to, value, field->type);
	if (field->show == SHOW_SOFTIRQ && softirq_name(value).n) {
		buffer_add(to, SPAN(" [action="));
		buffer_add(to, softirq_name(value));
		buffer_add_char(to, ']');
	}
}

static void
add_list(struct buffer *to, struct span message, uint32_t number)
{
	bool damaged = false, first = true;
	struct wire rest = wire_open(message, &damaged);

	for (struct wire_field f; wire_next(&rest, &f);) {
		struct wire values = wire_inside(&rest, &f);

		for (uint64_t value; f.key >> 3 == number && wire_varint(&values, &value);
		     first = false) {
			if (!first)
				buffer_add_char(to, ',');
			buffer_add_unsigned(to, value);
		}
	}
}

/* Prints the fields that have no key. A number that fits a negative int32 is taken as signed. */
static void
add_nameless(struct buffer *to, struct span message, uint64_t named)
{
	bool damaged = false;
	struct wire rest = wire_open(message, &damaged);

	for (struct wire_field f; wire_next(&rest, &f);) {
		if (f.key >> 3 < FIELD_NUMBERS && named & FIELD_BIT(f.key >> 3))
			continue;
		add_key(to, SPAN(""));
		buffer_add_char(to, 'f');
		buffer_add_unsigned(to, f.key >> 3);
		buffer_add_char(to, '=');
		if ((f.key & 7) == WIRE_BYTES)
			buffer_add(to, without_line_end(f.bytes));
		else
			add_number(to, f.value,
			           (int64_t)f.value >= INT32_MIN ? TYPE_INT64 : TYPE_UINT64);
	}
}

void
payload_print(struct buffer *to, const struct payload_context *context, const struct kind *kind,
              const struct event_fields *fields, struct span message)
{
	uint64_t named = 0, present = fields->numbers | fields->texts;

	for (size_t i = 0; i < kind->field_count; i++) {
		const struct kind_field *field = &kind->fields[i];
		uint64_t fitting = field->type == TYPE_LIST     ? present
		                   : field->type == TYPE_STRING ? fields->texts
		                                                : fields->numbers;

		if (field->number >= FIELD_NUMBERS || !(fitting & FIELD_BIT(field->number)))
			continue;
		named |= FIELD_BIT(field->number);
		if (field->show == SHOW_NOTHING)
			continue;
		if (field->show == SHOW_PLAIN && field->type < TYPE_STRING) {
			buffer_commit(to, put_number(put_key(to, field),
			                             fields->at[field->number].value, field->type));
			continue;
		}
		buffer_commit(to, put_key(to, field));
		if (field->type == TYPE_STRING)
			buffer_add(to, without_line_end(field_text(fields, field->number)));
		else if (field->type == TYPE_LIST)
			add_list(to, message, field->number);
		else
			add_shown(to, context, field, fields->at[field->number].value);
	}
	if (named != present || fields->has_higher)
		add_nameless(to, message, named);
}

void
payload_print_generic(struct buffer *to, struct wire message)
{
	for (struct wire_field outer; wire_next(&message, &outer);) {
		struct wire field = wire_inside(&message, &outer);

		if (outer.key != GENERIC_FIELD)
			continue;
		add_key(to, wire_find(field, GENERIC_KEY).bytes);
		for (struct wire_field f; wire_next(&field, &f);) {
			if (f.key == GENERIC_STRING)
				buffer_add(to, without_line_end(f.bytes));
			else if (f.key == GENERIC_SIGNED)
				buffer_add_signed(to, (int64_t)f.value);
			else if (f.key == GENERIC_UNSIGNED)
				buffer_add_unsigned(to, f.value);
		}
	}
}
