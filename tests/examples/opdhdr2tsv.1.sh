# shellcheck shell=sh
cp -R "$FIXTURES"/opdhdr2tsv/* .
tar -xzf oprofile_data.tar.gz
mkdir -p sysroot/usr/bin sysroot/lib
touch -d @1700000000 sysroot/usr/bin/render
touch -d @1690000000 sysroot/lib/libm.so.6
