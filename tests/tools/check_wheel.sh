#!/usr/bin/env bash
# Builds one wheel from the sdist. Then, on each interpreter given (or else the first argument's),
# installs that wheel and the git repository, and uses each from outside the checkout.
set -euo pipefail
checkout=$PWD
python=$(cd "$(dirname "$1")" && pwd)/python
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$python" -m build --outdir "$work/dist" . >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
wheel=$(ls "$work"/dist/*-cp311-abi3-*.whl)
cd "$work"
cp "$checkout/examples/typed_bot.py" .

for interpreter in "${@:-$python}"; do
  for source in "$wheel" "git+file://$checkout"; do
    rm -rf env
    "$interpreter" -m venv env
    env/bin/python -m pip install -qq --disable-pip-version-check "$source"
    env/bin/pokerodds odds AhKh --board Kd9h4h2c7s --opponents 9 | grep 176115116379/502931662310 >/dev/null
    env/bin/python -m pokerodds tables >/dev/null
    env/bin/pokerodds export vendor >/dev/null
    env/bin/python typed_bot.py >/dev/null
    "$python" -m mypy --strict --python-executable env/bin/python typed_bot.py >log || { cat log; exit 1; }
    echo "$(env/bin/python --version): ${source##*/} works"
  done
done
