/*
 * For LD_PRELOAD: makes the FAIL_AT-th call of the kind FAIL fail. The kinds are read, write, sync,
 * alloc, block (the program's own mem_try_large) and nameless (opening a file that has no name).
 */
#define _GNU_SOURCE /* NOLINT: for syscall and dladdr */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN: glibc's own entry points, and its names for the parameters */
void *__libc_calloc(size_t count, size_t size);
void *__libc_malloc(size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void *__libc_realloc(void *block, size_t size);

static atomic_long calls;
static bool armed;

/* What the libraries allocate as they load is not ours to check. */
__attribute__((constructor)) static void
arm(void)
{
	armed = getenv("FAIL") && getenv("FAIL_AT");
}

static bool
fails(const char *kind, int error)
{
	if (!armed || strcmp(getenv("FAIL"), kind) != 0 || ++calls != atol(getenv("FAIL_AT")))
		return false;
	errno = error;
	return true;
}

/* libarchive 3.6 uses some of its allocations unchecked, which we cannot mend. */
static bool
allocation_fails(const void *caller)
{
	Dl_info object;

	return armed && dladdr(caller, &object) && !strstr(object.dli_fname, "libarchive") &&
	       fails("alloc", ENOMEM);
}

static bool
block_fails(const void *caller)
{
	Dl_info object;

	return armed && dladdr(caller, &object) && !strstr(object.dli_fname, ".so") &&
	       fails("block", ENOMEM);
}

ssize_t
read(int fd, void *to, size_t n)
{
	return fails("read", EIO) ? -1 : syscall(SYS_read, fd, to, n);
}

ssize_t
pread64(int fd, void *to, size_t n, off64_t offset)
{
	ssize_t (*real)(int, void *, size_t, off64_t);

	*(void **)&real = dlsym(RTLD_NEXT, "pread64");
	return fails("read", EIO) ? -1 : real(fd, to, n, offset);
}

ssize_t
write(int fd, const void *from, size_t n)
{
	return fails("write", ENOSPC) ? -1 : syscall(SYS_write, fd, from, n);
}

int
fsync(int fd)
{
	return fails("sync", EIO) ? -1 : (int)syscall(SYS_fsync, fd);
}

int
open64(const char *path, int flags, ...)
{
	bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
	va_list args;
	int mode;

	if (nameless && fails("nameless", EOPNOTSUPP))
		return -1;
	va_start(args, flags);
	mode = nameless || (flags & O_CREAT) ? va_arg(args, int) : 0;
	va_end(args);
	return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_LARGEFILE, mode);
}

void *
calloc(size_t count, size_t size)
{
	return allocation_fails(__builtin_return_address(0)) ? NULL : __libc_calloc(count, size);
}

void *
realloc(void *block, size_t size)
{
	return allocation_fails(__builtin_return_address(0)) ? NULL : __libc_realloc(block, size);
}

void *
malloc(size_t size)
{
	return block_fails(__builtin_return_address(0)) ? NULL : __libc_malloc(size);
}

int
posix_memalign(void **block, size_t alignment, size_t size)
{
	*block = block_fails(__builtin_return_address(0)) ? NULL : __libc_memalign(alignment, size);
	return *block ? 0 : ENOMEM;
}
/* NOLINTEND */
