/*
 * usage: mksample RELEASE MACHINE [FIELD=VALUE]... [KEY:COUNT]...
 * Writes an OProfile sample file. It lays out the header as a compiler for that machine would, so
 * it shares no table of offsets with the reader.
 */
#include <stdio.h>

#include "base/diag.h"
#include "base/integer.h"
#include "base/mem.h"

static const struct release {
	const char *name;
	uint32_t version;
	bool has_spu, has_time_t;
} releases[] = {
	{ "0.9.2", 0x10, false, true },  { "0.9.3", 0x10, true, true },
	{ "0.9.7", 0x11, true, true },   { "0.9.8", 0x12, true, false },
	{ "1.4.0", 0x13, false, false },
};

static const struct machine {
	const char *name;
	bool big_endian;
	size_t long_size, alignment;
} machines[] = {
	{ "x86_64", false, 8, 8 }, { "i386", false, 4, 4 }, { "arm", false, 4, 8 },
	{ "ppc32", true, 4, 8 },   { "s390x", true, 8, 8 },
};

static const struct release *release;
static const struct machine *machine;
static char **words;
static size_t written;

static void
align(size_t size)
{
	for (; written % size_min(size, machine->alignment); written++)
		putchar(0);
}

static void
put_packed(uint64_t value, size_t size)
{
	for (size_t i = 0; i < size; i++, written++)
		putchar((unsigned char)(value >> 8 * (machine->big_endian ? size - 1 - i : i)));
}

static void
put(uint64_t value, size_t size)
{
	align(size);
	put_packed(value, size);
}

/* The last value given for it, or the default. */
static const char *
field_text(const char *name, const char *value)
{
	for (char **word = words; *word; word++) {
		struct span rest = span_of(*word);

		if (span_take(&rest, span_of(name)) && span_take(&rest, SPAN("=")))
			value = rest.p;
	}
	return value;
}

static uint64_t
number(struct span text)
{
	uint64_t value;

	if (!parse_unsigned(text, &value))
		diag_fatal(NOWHERE, "%s is not a number", QUOTE(text));
	return value;
}

static uint64_t
field(const char *name)
{
	return number(span_of(field_text(name, "0")));
}

static void
put_header(void)
{
	static const char *const common[] = { "cpu_type", "event_code", "unit_mask", "period",
		                              "is_kernel" };
	double speed = strtod(field_text("speed", "0"), NULL);
	uint64_t speed_bits;

	memcpy(&speed_bits, &speed, sizeof(speed));
	written = fwrite("DAE\n", 1, 4, stdout);
	put(release->version, 4);
	for (size_t i = 0; i < COUNT_OF(common); i++)
		put(field(common[i]), 4);
	put(speed_bits, 8);
	put(field("mtime"), release->has_time_t ? machine->long_size : 8);
	put(field("cg_to_is_kernel"), 4);
	if (release->has_spu) {
		put(0, 4);
		put(0, 8);
	}
	put(field("anon_start"), 8);
	put(field("cg_to_anon_start"), 8);
	if (release->version < 0x13)
		put(0, 4); /* reserved */
	align(8);
}

static void
put_zeros(size_t n)
{
	while (n--)
		put_packed(0, 1);
}

static void
put_table(void)
{
	uint32_t slots = 128, used = 1, *buckets;

	for (char **word = words; *word; word++)
		used += strchr(*word, ':') != NULL;
	while (slots < used)
		slots *= 2;
	buckets = mem_zeroed(slots, sizeof(*buckets));
	put_packed(slots, 4);
	put_packed(used, 4);
	put_zeros(24 + 16);
	for (uint32_t slot = 1; *words; words++) {
		struct span count = span_of(*words), key;
		uint32_t hash;

		if (!span_cut(&count, ':', &key))
			continue;
		hash = (uint32_t)(number(key) ^ number(key) >> 32);
		hash = (hash ^ hash >> 8) & (slots - 1);
		put_packed(number(key), 8);
		put_packed(number(count), 4);
		put_packed(buckets[hash], 4);
		buckets[hash] = slot++;
	}
	put_zeros((slots - used) * (size_t)16);
	for (uint32_t i = 0; i < slots; i++)
		put_packed(buckets[i], 4);
	free(buckets);
}

int
main(int argc, char **argv)
{
	diag.program = "mksample";
	for (size_t i = 0; argc > 2 && i < COUNT_OF(releases); i++)
		if (strcmp(argv[1], releases[i].name) == 0)
			release = &releases[i];
	for (size_t i = 0; argc > 2 && i < COUNT_OF(machines); i++)
		if (strcmp(argv[2], machines[i].name) == 0)
			machine = &machines[i];
	if (!release || !machine)
		diag_fatal(NOWHERE,
		           "usage: mksample RELEASE MACHINE [FIELD=VALUE]... [KEY:COUNT]...");
	words = argv + 3;
	put_header();
	put_table();
	return fclose(stdout) != 0;
}
