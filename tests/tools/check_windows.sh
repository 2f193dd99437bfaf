#!/usr/bin/env bash
# Cross-builds for Windows, and tests under Wine. It needs micromamba, and Debian's wine, wine64,
# gcc-mingw-w64-x86-64 and clang. Arguments after the first go to pytest.
set -euo pipefail
python=$1
shift
. tests/tools/kernels.sh
mingw=x86_64-w64-mingw32-gcc
home=$PWD/build/windows
mkdir -p "$home"
export WINEPREFIX=$home/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"
unset PYTHONPATH

[ -f "$home/python/python.exe" ] || CONDA_OVERRIDE_WIN=10 \
  micromamba create -qy -p "$home/python" --platform win-64 -c conda-forge python=3.11
export WINEPATH="Z:$home/python/Library/bin"
install() {
  "$python" -m pip install -qq --upgrade --target "$home/python/Lib/site-packages" --no-compile \
    --platform win_amd64 --python-version 3.11 --only-binary :all: "$@"
}

echo "The kernels in Clang's Microsoft mode, with mingw-w64's C library:"
mkdir "$work/include" "$work/objects"
libc() { printf '#include <stddef.h>\n%s\n' "$2" >"$work/include/$1.h"; }
libc stdlib 'void *malloc(size_t), *calloc(size_t, size_t), free(void *), exit(int);'
libc malloc 'void *_aligned_malloc(size_t, size_t), _aligned_free(void *);'
libc string 'void *memset(void *, int, size_t), *memcpy(void *, const void *, size_t);
int memcmp(const void *, const void *, size_t);'
libc setjmp 'typedef int jmp_buf[64];'
for source in evaluator/core/*/*.c; do
  case $source in */binding/*) ;; *)
    clang --target=x86_64-pc-windows-msvc -O2 -mavx2 -mxsave -mno-stack-arg-probe -Wall -Wextra -Werror \
      -isystem "$work/include" $flags -c "$source" -o "$work/objects/$(basename "$source" .c).obj"
  esac
done
# With no stack probes, the stack must be there from the start.
$mingw -O2 -DPO_PLAIN_C $flags tests/tools/kernels.c "$work"/objects/*.obj -Xlinker --stack -Xlinker 1048576,1048576 \
  -o "$work/microsoft.exe"
same timeout 300 wine "$work/microsoft.exe"

echo "A wheel built with mingw-w64:"
"$python" -m pip wheel -qq --no-deps --wheel-dir "$work" .
"$python" -m pip install -qq --target "$work/tools" wheel
wheel() { PYTHONPATH=$work/tools "$python" -m wheel "$@" >/dev/null; }
wheel unpack --dest "$work/wheel" "$work"/pokerodds-*.whl
rm "$work"/pokerodds-*.whl "$work"/wheel/*/pokerodds/_core.abi3.so
$mingw -O3 -shared -static-libgcc -DMS_WIN64 -DPy_LIMITED_API=0x030B0000 $flags -I"$home/python/include" \
  evaluator/core/*/*.c "$home/python/libs/python3.lib" -o "$(echo "$work"/wheel/*/pokerodds)/_core.pyd"
sed -i 's/^Tag: .*/Tag: cp311-abi3-win_amd64/' "$work"/wheel/*/*.dist-info/WHEEL
wheel pack --dest-dir "$home" "$work"/wheel/*
# pip reads environment markers for this system, so what only Windows needs is named here.
install "$(ls -t "$home"/pokerodds-*-win_amd64.whl | head -1)[test]" colorama tzdata
# Under Wine 8 Polars does not load, and any process pool hangs, with pokerodds or without.
# The tutorial needs Jupyter, whose Windows-only dependencies are not installed here.
timeout 1500 wine "$home/python/python.exe" -m pytest -q -p no:cacheprovider --tb=short \
  -k "not polars and not other_processes and not any_executor" --ignore tests/views/test_tutorial.py "$@" </dev/null 2>&1 | cat
