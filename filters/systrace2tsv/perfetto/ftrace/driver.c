/* Each vendor uses its own keys for the marker's letter and name. */
#include "perfetto/ftrace/driver.h"

#include "model/event.h"
#include "perfetto/ftrace/payload.h"

/* Returns the number of the field that has this key, or 0. */
static uint32_t
number_of(const struct kind *kind, const char *key)
{
	for (size_t i = 0; i < kind->field_count; i++)
		if (span_is(kind->fields[i].key, key))
			return kind->fields[i].number;
	return 0;
}

/* No kind has both of the keys that are joined by |. */
struct driver_keys
driver_find_keys(const struct kind *kind)
{
	struct driver_keys keys = {
		.flag = number_of(kind, "flag"),
		.type = number_of(kind, "type") | number_of(kind, "trace_type"),
		.begin = number_of(kind, "trace_begin"),
		.pid = number_of(kind, "pid"),
		.name = number_of(kind, "name") | number_of(kind, "func_name"),
		.old_name = number_of(kind, "trace_name"),
		.value = number_of(kind, "value"),
	};

	for (size_t i = 0; i < kind->field_count; i++)
		*(kind->fields[i].type == TYPE_STRING ? &keys.texts : &keys.numbers) |=
		    FIELD_BIT(kind->fields[i].number);
	return keys;
}

/* Returns the marker's letter, or 0 if it is not one that drivers use. */
static char
driver_letter(const struct driver_keys *keys, const struct event_fields *fields)
{
	uint64_t flag = field_number(fields, keys->flag), type = field_number(fields, keys->type);

	if (keys->flag)
		return (char)(flag & 1 ? 'B' : flag & 2 ? 'E' : flag & 4 ? 'C' : 0);
	if (type == 0)
		return field_number(fields, keys->begin) ? 'B' : 'E';
	return (char)(type < 128 && is_one_of((char)type, "BECI") ? type : 0);
}

bool
driver_print_marker(struct buffer *to, const struct driver_keys *keys,
                    const struct event_fields *fields)
{
	char letter = driver_letter(keys, fields);
	int32_t pid = wire_int32(field_number(fields, keys->pid));

	if (!letter || !fields_have_types(fields, keys->numbers, keys->texts))
		return false;
	buffer_add_char(to, letter);
	buffer_add_char(to, '|');
	buffer_add_signed(to, pid < 0 ? 0 : pid);
	if (letter != 'E') {
		struct span name = field_text(fields, keys->name);

		buffer_add_char(to, '|');
		buffer_add(to,
		           without_line_end(name.n ? name : field_text(fields, keys->old_name)));
	}
	if (letter == 'C') {
		buffer_add_char(to, '|');
		buffer_add_signed(to, (int64_t)field_number(fields, keys->value));
	}
	return true;
}
