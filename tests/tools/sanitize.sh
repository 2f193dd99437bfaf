#!/usr/bin/env bash
# Runs the kernels and the tests with the core built under AddressSanitizer and
# UndefinedBehaviorSanitizer. Needs GCC on Linux.
set -euo pipefail
python=$1
. tests/tools/kernels.sh
flags="$flags -O2 -g1 -fPIC -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
include=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
printf '%s\n' evaluator/core/*/*.c | xargs -P "$(nproc)" -I{} sh -c \
  "mkdir -p '$work'/\$(dirname {}) && ${CC:-cc} $flags -DPy_LIMITED_API=0x030B0000 -I'$include' -c {} -o '$work/{}.o'"

# Leaks are looked for here, as CPython keeps memory of its own until it exits.
${CC:-cc} $flags tests/tools/kernels.c $(ls "$work"/evaluator/core/*/*.o | grep -v /binding/) -o "$work/kernels"
"$work/kernels" "$work/table" "$work/wins" >/dev/null

# A copy of the package, which the path puts ahead of the installed one.
cp -r evaluator/pokerodds "$work/pokerodds"
cp -r cli data "$work/pokerodds/"
rm -f "$work"/pokerodds/*.so
${CC:-cc} $flags -shared "$work"/evaluator/core/*/*.o -o "$work/pokerodds/_core.abi3.so"

sanitized() {
  # With libstdc++ preloaded too, libraries that throw C++ exceptions can still do so. Python
  # allocates so often that noting where each block came from would take most of the time.
  LD_PRELOAD="$(${CC:-cc} -print-file-name=libasan.so) $(${CC:-cc} -print-file-name=libstdc++.so.6)" \
    ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16 \
    OPENBLAS_NUM_THREADS=1 PYTHONMALLOC=malloc PYTHONPATH="$work" "$python" "$@"
}
sanitized -c "from pokerodds import _core; assert _core.__file__.startswith('$work')"
# The other tests reach no more of the core, and their Python is slow under the sanitizers.
sanitized -m pytest -q -n auto --dist worksteal -m "not slow" \
  tests/{analysis,arrays,cards,engine,hands,rules} tests/test_fuzz.py tests/tables/test_tablefile.py \
  tests/tournament/test_{icm,push_fold}.py
# Most kernels' tests take both paths by themselves.
POKERODDS_PORTABLE=1 sanitized -m pytest -q tests/arrays/test_ranking.py tests/tables/test_tablefile.py
