/* Any bytes as the stacks of DTrace, bcc and bpftrace, into each table. */
#include "stacks.h"

void
fuzz_one(struct span input, unsigned choice)
{
	fuzz_reader(input, choice, read_dtrace);
	fuzz_reader(input, choice, read_bcc);
	fuzz_reader(input, choice, read_bpftrace);
}
