/* The fields of an ftrace event, by number. */
#ifndef FIELDS_H
#define FIELDS_H

#include "input/protobuf.h"

enum {
	FIELD_NUMBERS = 64 /* fields with higher numbers have no names */
};

struct event_fields {
	uint64_t numbers, texts; /* a bit for each field that is present, by its wire type */
	bool has_higher;
	struct field_value {
		uint64_t value; /* or the length of the text */
		const char *text;
	} at[FIELD_NUMBERS];
};

#define FIELD_BIT(number) (UINT64_C(1) << (number))

/* False if the message is damaged. */
static ALWAYS_INLINE bool
fields_read(struct event_fields *fields, struct span message)
{
	bool damaged = false;
	struct wire rest = wire_open(message, &damaged);
	uint64_t numbers = 0, texts = 0;

	fields->has_higher = false;
	for (struct wire_field f; wire_next(&rest, &f);) {
		uint64_t number = f.key >> 3, bit = FIELD_BIT(number % FIELD_NUMBERS);

		if (number >= FIELD_NUMBERS) {
			fields->has_higher = true;
		} else if ((f.key & 7) == WIRE_BYTES) {
			fields->at[number] = (struct field_value) { f.bytes.n, f.bytes.p };
			texts |= bit;
			numbers &= ~bit;
		} else {
			fields->at[number].value = f.value;
			numbers |= bit;
			texts &= ~bit;
		}
	}
	fields->numbers = numbers;
	fields->texts = texts;
	return !damaged;
}

/* False if a field has another type, as happens when a vendor numbers the kinds its own way. */
static inline bool
fields_have_types(const struct event_fields *fields, uint64_t numbers, uint64_t texts)
{
	return !(fields->texts & numbers) && !(fields->numbers & texts);
}

/* Returns 0 if the field is absent. */
static inline uint64_t
field_number(const struct event_fields *fields, uint32_t number)
{
	return fields->numbers & FIELD_BIT(number) ? fields->at[number].value : 0;
}

/* Returns an empty text if the field is absent. */
static inline struct span
field_text(const struct event_fields *fields, uint32_t number)
{
	return fields->texts & FIELD_BIT(number)
	           ? (struct span) { fields->at[number].text, (size_t)fields->at[number].value }
	           : SPAN("");
}

#endif
