# Sourced by the scripts beside it, with $python set: builds and runs kernels.c in $work.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$python" - "$work" <<'PYTHON'
import sys
from pathlib import Path

import pokerodds as po
from pokerodds.tables.preflop import matchup_wins

Path(sys.argv[1], "table").write_bytes(b"".join(a.tobytes() for a in po.table_arrays().values()))
Path(sys.argv[1], "wins").write_bytes(matchup_wins())
PYTHON

flags="-std=c11 -ffp-contract=off -Ievaluator/core -Ievaluator/pokerodds/include"
kernels="tests/tools/kernels.c $(ls evaluator/core/*/*.c | grep -v /binding/)"

# Runs another build of kernels.c, and compares its digests with those of a native build.
same() {
  [ -f "$work/expected" ] || {
    objects=$(sed 's|^evaluator/core/\(.*\)\.c$|build/objects/\1.o|' <<<"${kernels#* }") # which make has built
    ${CC:-cc} -O3 $flags tests/tools/kernels.c $objects -o "$work/native"
    "$work/native" "$work/table" "$work/wins" >"$work/expected"
  }
  "$@" "$work/table" "$work/wins" | tr -d '\r' | diff "$work/expected" -
  echo "all $(wc -l <"$work/expected") digests are the same"
}
