#!/usr/bin/env bash
# Checks that the core gives the same bits on 64-bit Arm, under emulation, as on this machine.
set -euo pipefail
python=$1
. tests/tools/kernels.sh

${CC:-cc} -O3 $flags $kernels -o "$work/native"
aarch64-linux-gnu-gcc -O3 -static $flags $kernels -o "$work/arm"
"$work/native" "$work/table" "$work/wins" >"$work/expected"
qemu-aarch64 "$work/arm" "$work/table" "$work/wins" | diff "$work/expected" -
echo "all $(wc -l <"$work/expected") digests are the same on aarch64"
