#!/usr/bin/env bash
# Checks that other builds of the kernels give the same bits as this machine's own:
#   plain   the plain C11 branch of compat.h, without AVX2
#   arm     64-bit Arm under emulation; needs gcc-aarch64-linux-gnu and qemu-user
#   wasm    the objects that `make site` compiled, under Node
set -euo pipefail
python=$1
. tests/tools/kernels.sh

case $2 in
  plain) ${CC:-cc} -O2 -DPO_PLAIN_C -pedantic-errors $flags $kernels -o "$work/other"; same "$work/other" ;;
  arm) aarch64-linux-gnu-gcc -O3 -static $flags $kernels -o "$work/other"; same qemu-aarch64 "$work/other" ;;
  wasm)
    clang --target=wasm32-wasi -isystem /usr/include/wasm32-wasi -O2 $flags -c tests/tools/kernels.c -o "$work/main.o"
    clang --target=wasm32-wasi --sysroot=/usr -L/usr/lib/wasm32-wasi -Wl,-z,stack-size=2097152 "$work/main.o" \
      $(ls build/site/core/*/*.o | grep -v /binding/) -o "$work/other"
    same node --no-warnings --experimental-wasi-unstable-preview1 tests/tools/run_wasi.mjs "$work/other" ;;
  *) exit 2 ;;
esac
