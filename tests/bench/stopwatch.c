/* usage: stopwatch RESULT COMMAND...  Appends the command's wall seconds and peak KiB to RESULT. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double
seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int
main(int argc, char **argv)
{
	double start = seconds();
	pid_t child = argc < 3 ? -1 : fork();
	struct rusage usage;
	FILE *result;
	int status;

	if (child == 0) {
		execvp(argv[2], argv + 2);
		perror(argv[2]);
		_exit(127);
	}
	if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
		return 2;
	start = seconds() - start;
	result = fopen(argv[1], "a");
	if (!result)
		return 2;
	fprintf(result, "%.4f %ld\n", start, usage.ru_maxrss);
	return fclose(result) == 0 ? 0 : 2;
}
