/* The bits above 0x20, and the one that means preempted, have moved between kernels. */
#include "perfetto/ftrace/states.h"

#include "base/integer.h"

enum system_info_key {
	UTSNAME = BYTES(1),
	UTSNAME_RELEASE = BYTES(3)
};

enum {
	IDLE_BEFORE_4_14 = 0x402 /* D and N */
};

void
states_read_version(struct kernel_version *version, const struct packet *packet)
{
	struct wire_field utsname = wire_find(packet->data, UTSNAME);
	struct span release =
	    wire_find(wire_inside(&packet->data, &utsname), UTSNAME_RELEASE).bytes;
	uint64_t major, minor;

	if (take_decimal(&release, &major) && span_take(&release, SPAN(".")) &&
	    take_decimal(&release, &minor)) {
		version->major = major;
		version->minor = minor;
	}
}

/* True if the kernel is at least this version. An unknown one counts as 4.4, as in Perfetto. */
static bool
is_since(const struct kernel_version *version, uint64_t major, uint64_t minor)
{
	if (version->major == 0)
		return major < 4 || (major == 4 && minor <= 4);
	return version->major > major || (version->major == major && version->minor >= minor);
}

static struct state
spell(const struct kernel_version *version, uint64_t mask)
{
	const char *letters = is_since(version, 4, 14)  ? "SDTtXZPI"
	                      : is_since(version, 4, 2) ? "SDTtXZxKWPN"
	                                                : "SDTtXZxKWP";
	size_t bits = strlen(letters);
	uint64_t preempted =
	    is_since(version, 4, 8) && !is_since(version, 4, 14) ? 0x1000 : UINT64_C(1) << bits;
	struct state state = { 0 };

	if (letters[bits - 1] == 'N' && mask % (UINT64_C(1) << bits) == IDLE_BEFORE_4_14)
		return (struct state) { "I", 1 };
	for (size_t bit = 0; bit < bits && state.length + 2 <= STATE_MAX; bit++) {
		if (!(mask >> bit & 1))
			continue;
		if (state.length)
			state.letters[state.length++] = '|';
		state.letters[state.length++] = letters[bit];
	}
	return state.length ? state : (struct state) { "R+", mask & preempted ? 2 : 1 };
}

struct span
states_letters(struct states *states, uint64_t mask)
{
	struct state *state = &states->known[mask % STATE_MASKS];

	if (state->length == 0)
		*state = spell(&states->version, mask % STATE_MASKS);
	return state_text(state);
}
