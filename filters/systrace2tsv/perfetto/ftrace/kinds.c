/* Builds the table of kinds from kinds.def and from a trace's descriptors. */
#include "perfetto/ftrace/kinds.h"

/* A GenericEventDescriptor holds a DescriptorProto, which holds FieldDescriptorProtos. */
enum descriptor_key {
	KIND_NUMBER = VARINT(1),
	KIND_MESSAGE = BYTES(2),
	MESSAGE_NAME = BYTES(1),
	MESSAGE_FIELD = BYTES(2),
	FIELD_NAME = BYTES(1),
	FIELD_NUMBER = VARINT(3),
	FIELD_TYPE = VARINT(5)
};

/* The types of a FieldDescriptorProto that are not unsigned numbers. */
enum {
	PROTO_INT64 = 3,
	PROTO_INT32 = 5,
	PROTO_STRING = 9,
	PROTO_BYTES = 12
};

/* In `rows`, a row of this type starts a kind, and the kind's fields follow it. */
#define KIND_ROW ((enum field_type)(TYPE_LIST + 1))
#define KIND(number, name) { number, { name, sizeof(name) - 1 }, KIND_ROW, SHOW_NOTHING },
#define FIELD(number, key, type, show)                                                             \
	{ number, { key "                ", sizeof(key) - 1 }, TYPE_##type, SHOW_##show },

static const struct kind_field rows[] = {
#include "perfetto/ftrace/kinds.def"
};

void
kinds_init(struct kinds *kinds)
{
	struct kind *kind = kinds->listed;

	for (const struct kind_field *row = rows; row < rows + COUNT_OF(rows); row++) {
		if (row->type != KIND_ROW) {
			kind->field_count++;
			continue;
		}
		kind = &kinds->listed[row->number];
		*kind = (struct kind) { row->key, row + 1, 0,
			                row->number == KIND_ZERO ||
			                    row->number == KIND_PANEL_WRITE_GENERIC ||
			                    span_ends(row->key, SPAN("tracing_mark_write")) };
	}
}

static enum field_type
type_of(uint64_t proto_type)
{
	if (proto_type == PROTO_STRING || proto_type == PROTO_BYTES)
		return TYPE_STRING;
	if (proto_type == PROTO_INT32)
		return TYPE_INT32;
	return proto_type == PROTO_INT64 ? TYPE_INT64 : TYPE_UINT64;
}

static struct kind_field
describe_field(struct kinds *kinds, struct wire field)
{
	return (struct kind_field) { (uint32_t)wire_find(field, FIELD_NUMBER).value,
		                     arena_copy(&kinds->memory, wire_find(field, FIELD_NAME).bytes),
		                     type_of(wire_find(field, FIELD_TYPE).value), SHOW_PLAIN };
}

/* A writer repeats its descriptors without changing them, so the first one counts. */
void
kinds_describe(struct kinds *kinds, struct wire descriptor)
{
	struct wire_field inner = wire_find(descriptor, KIND_MESSAGE), f;
	struct wire message = wire_inside(&descriptor, &inner);
	size_t known = kinds->numbers.count, count = 0;
	struct kind_field *fields;

	if (idmap_add(&kinds->numbers, wire_find(descriptor, KIND_NUMBER).value) < known)
		return;
	for (struct wire rest = message; wire_next(&rest, &f);)
		count += f.key == MESSAGE_FIELD;
	fields = arena_take(&kinds->memory, count * sizeof(*fields));
	GROW(kinds->described, kinds->capacity, kinds->numbers.count);
	kinds->described[known] =
	    (struct kind) { arena_copy(&kinds->memory, wire_find(message, MESSAGE_NAME).bytes),
		            fields, count, false };
	while (wire_next(&message, &f))
		if (f.key == MESSAGE_FIELD)
			*fields++ = describe_field(kinds, wire_inside(&message, &f));
}

const struct kind *
kinds_find(const struct kinds *kinds, uint64_t number)
{
	uint32_t id;

	if (number < LISTED_KINDS)
		return &kinds->listed[number];
	id = idmap_get(&kinds->numbers, number);
	return id == NO_ID ? &kinds->listed[0] : &kinds->described[id];
}

void
kinds_release(struct kinds *kinds)
{
	free(kinds->described);
	idmap_release(&kinds->numbers);
	arena_release(&kinds->memory);
}
