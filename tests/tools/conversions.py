"""Holds tsvconv against Python's own readers, on random tables of awkward text."""
import csv
import io
import json
import random
import subprocess

PIECES = [*' \t\r\n,;"\'\\=+-@0.ax|\0\x1b\x85\u2028\ufeff\uff1dé😀', '\r\n', '\\t', '12', 'sep=']


def tsvconv(data, *options):
    return subprocess.run(['tsvconv', '-q', *options], input=data, stdout=subprocess.PIPE,
                          check=True).stdout


def read_csv(data):
    # Python before 3.11 refuses a NUL.
    rows = csv.reader(io.StringIO(data.decode().replace('\0', '\ue000'), newline=''))
    return [[cell.replace('\ue000', '\0') for cell in row] for row in rows]


def check(seed):
    rng = random.Random(seed)
    width = 1 + seed % 4
    header = [f'c{i}' for i in range(width)]
    rows = [[''.join(rng.choices(PIECES, k=rng.randrange(5))) for _ in header]
            for _ in range(3000)]
    separator, ending = rng.choice(',;\t'), rng.choice(['\n', '\r\n'])
    saved = ''.join(separator.join('"' + cell.replace('"', '""') + '"' for cell in row) + ending
                    for row in [header, *rows])

    tsv = tsvconv(saved.encode(), '--from', 'csv')
    raw = tsvconv(tsv, '--to', 'csv', '--raw')
    assert read_csv(raw) == [header, *rows], seed
    assert tsvconv(raw, '--from', 'csv') == tsv, seed
    assert json.loads(tsvconv(tsv, '--to', 'json')) == [
        {name: cell or None for name, cell in zip(header, row)} for row in rows], seed
    safe = read_csv(tsvconv(tsv, '--to', 'csv'))
    assert len(safe) == 1 + len(rows), seed
    assert not any(cell.lstrip().startswith(('=', '@')) for row in safe for cell in row), seed


for table in range(8):
    check(table)
