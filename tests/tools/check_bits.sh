#!/usr/bin/env bash
# Checks that other builds of the kernels give the same bits as this machine's own:
#   plain   the plain C11 branch of compat.h, without AVX2
#   arm     64-bit Arm under emulation; needs gcc-aarch64-linux-gnu and qemu-user
set -euo pipefail
python=$1
. tests/tools/kernels.sh

case $2 in
  plain) ${CC:-cc} -O2 -DPO_PLAIN_C -pedantic-errors $flags $kernels -o "$work/other"; same "$work/other" ;;
  arm) aarch64-linux-gnu-gcc -O3 -static $flags $kernels -o "$work/other"; same qemu-aarch64 "$work/other" ;;
  *) exit 2 ;;
esac
