# shellcheck shell=sh
# profile2tsv on a real kernel, under QEMU. Only the guest's /proc/profile is ever written.
# Needs qemu-system-x86, busybox-static and cpio. KERNEL names an x86-64 kernel with NVMe built in;
# by default Debian's cloud kernel is downloaded into $BUILD.

guest=$SCRATCH/guest

fetch_kernel() {
	mkdir -p "$BUILD/kernel"
	(
		cd "$BUILD/kernel" || exit
		set -- ./*.deb
		[ -f "$1" ] || apt-get download "$(apt-cache depends linux-image-cloud-amd64 |
			awk '/Depends: linux-image/ { print $2; exit }')"
		dpkg-deb --fsys-tarfile ./*.deb | tar -xO --wildcards './boot/vmlinuz-*' >vmlinuz.new
		mv vmlinuz.new vmlinuz
	)
}

install_program() {
	cp "$1" root/bin/
	for library in $(ldd "$1" 2>/dev/null | grep -o '/[^ ]*' || :); do
		mkdir -p "root${library%/*}"
		cp "$library" "root$library"
	done
}

# Each step leaves NAME.out, NAME.err and NAME.status, which come back on a disk.
write_init() {
	cat <<-'EOF'
		#!/bin/busybox sh
		/bin/busybox --install -s /bin
		mount -t proc proc /proc
		mount -t sysfs sys /sys
		mount -t devtmpfs dev /dev
		echo 'nobody:x:65534:65534::/:/bin/sh' >/etc/passwd
		step() {
			name=$1
			shift
			"$@" >"$name.out" 2>"$name.err"
			echo $? >"$name.status"
		}
		cd /out
		step off profile2tsv /proc/profile
		step off-terminal profile2tsv </dev/ttyS0
		step off-reset profile2tsv -r
		step recipe sh -e /recipe
		step live profile2tsv /proc/profile
		step terminal profile2tsv </dev/ttyS0
		step user-map su nobody -c 'profile2tsv /proc/profile'
		step user-reset su nobody -c 'profile2tsv -r'
		echo intact >file
		step reset-file profile2tsv -r file
		step reset-p profile2tsv -r -p file
		step reset-o profile2tsv -M 2 -o file
		step reset-table profile2tsv -rb
		step multiplier-0 profile2tsv -M 0
		step multiplier profile2tsv -M 2
		step unreset profile2tsv -i /proc/profile
		dd if=/proc/profile of=/before.raw bs=64M
		dd if=/dev/zero of=/dev/null bs=1M count=4000
		step since profile2tsv --since /before.raw /proc/profile
		step reset profile2tsv -r
		step after-reset profile2tsv -i /proc/profile
		step fell profile2tsv --since /before.raw /proc/profile
		tar -cf /dev/nvme0n1 .
		sync
		poweroff -f
	EOF
}

# step NAME STATUS: it ended so. Its output and messages become the files out and err.
step() {
	cp "$guest/$1.out" out
	cp "$guest/$1.err" err
	[ "$(cat "$guest/$1.status")" = "$2" ] || fail "$1 did not exit $2: $(head -n 5 err)"
}

# ticks PATTERN: of the matching functions, in the table on standard input.
ticks() {
	awk -F '\t' -v pattern="$1" 'NR > 1 && $2 ~ pattern { sum += $1 } END { print sum + 0 }'
}

check 'a kernel boots and runs the steps'
run() {
	[ -n "${KERNEL:-}" ] || [ -f "$BUILD/kernel/vmlinuz" ] || fetch_kernel
	mkdir -p root/bin root/proc root/sys root/dev root/etc root/out "$guest"
	for program in "$(command -v busybox)" "$BUILD/bin/profile2tsv" "$BUILD/bin/tsvsort"; do
		install_program "$program"
	done
	sed -n 's/^# //p' "$ROOT/man/profile2tsv.1" >root/recipe
	write_init >root/init
	chmod -R a+rx root
	(cd root && find . | cpio -o -H newc -R 0:0) >initrd
	truncate -s 64M disk
	timeout 600 qemu-system-x86_64 -accel tcg -m 512 -nic none -nographic -no-reboot \
		-kernel "${KERNEL:-$BUILD/kernel/vmlinuz}" -initrd initrd \
		-drive file=disk,format=raw,if=none,id=disk -device nvme,drive=disk,serial=1 \
		-append 'console=ttyS0 quiet panic=-1'
	tar -C "$guest" -xf disk
	[ -f "$guest/fell.status" ] || fail 'the guest did not finish'
}

check 'with profiling off, reading and resetting say how to turn it on'
run() {
	for name in off off-terminal off-reset; do
		step "$name" 2
		says 'profiling is off' '/sys/kernel/profiling'
	done
}

check "the manual's recipe finds the workload, and its saved files give the same report here"
run() {
	step recipe 0
	[ "$(head -n 4 "$guest/top.tsv" | ticks chacha)" -gt 20 ] || fail "$(head "$guest/top.tsv")"
	profile2tsv -m "$guest/kallsyms.gz" "$guest/profile.raw.gz" | tsvsort -k ticks:r |
		same "$guest/top.tsv"
	equal "$(total ticks <"$guest/top.tsv")" "$(profile2tsv -i "$guest/profile.raw.gz" | cells ticks)"
}

check 'the live profile is read with /proc/kallsyms, by name or from a terminal'
run() {
	for name in live terminal; do
		step "$name" 0
		silent
		[ "$(ticks chacha <out)" -ge "$(ticks chacha <"$guest/top.tsv")" ] || fail 'ticks were lost'
	done
}

check 'a user without privilege is told why there is no map and no reset'
run() {
	step user-map 2
	says 'no usable map' 'addresses are hidden'
	step user-reset 2
	says 'run as root'
}

check '-r and -M refuse files and output options, and then write nothing'
run() {
	for name in reset-file reset-p reset-o reset-table; do
		step "$name" 2
		says 'take no file or output option'
	done
	step multiplier-0 2
	says 'above 0'
	step multiplier 2
	says 'refuses the multiplier'
	equal "$(cat "$guest/file")" intact
	[ "$(cells ticks <"$guest/unreset.out")" -ge "$(total ticks <"$guest/live.out")" ] ||
		fail 'the counters were reset'
}

check '--since shows the second workload and not the first'
run() {
	step since 0
	[ "$(ticks 'zero|clear' <out)" -gt 20 ] || fail "$(tsvsort -k ticks:r out | head)"
	[ "$(ticks chacha <out)" -lt 10 ] || fail 'the first workload is still there'
}

check '-r zeroes the counters, after which an older snapshot is refused'
run() {
	step reset 0
	silent
	[ "$(cells ticks <"$guest/after-reset.out")" -lt $(($(cells ticks <"$guest/unreset.out") / 4)) ] ||
		fail 'the counters were not reset'
	step fell 2
	says 'fell from'
}
