/* Runs a fuzz target once on each file named, with no need of libFuzzer. */
#include "harness.h"
#include "input/file.h"

int
main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		struct stream *s = file_open(argv[i]);
		struct span all;

		if (!s)
			return EXIT_TROUBLE;
		all = stream_peek(s, SIZE_MAX);
		LLVMFuzzerTestOneInput((const uint8_t *)all.p, all.n);
		stream_close(s);
	}
	return argc > 1 ? EXIT_DONE : EXIT_TROUBLE;
}
