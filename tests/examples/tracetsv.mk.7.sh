# shellcheck shell=sh
mkdir -p traces/phone traces/server share/tracetsv
cp "$FIXTURES/systrace2tsv/scroll.html" traces/phone
cp "$FIXTURES/calltree2tsv/callgrind.out" traces/server
cp "$FIXTURES/calltree2tsv/callgrind.out.slower" .
cp "$ROOT"/common/share/tracetsv* share/tracetsv
export rules=share/tracetsv/tracetsv.mk
