"""usage: random-expressions.py SEED

Writes rows.tsv, options for tsvset in the file expressions, and in wanted.tsv what they must give.
"""
import math
import random
import sys
from fractions import Fraction
from typing import Callable, NamedTuple, Optional


class Value(NamedTuple):
    number: Fraction
    is_quotient: bool


Row = dict[str, Optional[Value]]
Expression = tuple[str, Callable[[Row], Optional[Value]]]


def rounded(x: Fraction, places: int) -> Fraction:
    scale = Fraction(10) ** places
    return (-1 if x < 0 else 1) * math.floor(abs(x) * scale + Fraction(1, 2)) / scale


def either(x: Fraction, a: Value, b: Value) -> Value:
    return Value(x, a.is_quotient or b.is_quotient)


OPERATIONS: dict[str, Callable[[Value, Value], Value]] = {
    "({}+{})": lambda a, b: either(a.number + b.number, a, b),
    "({}-{})": lambda a, b: either(a.number - b.number, a, b),
    "({}*{})": lambda a, b: either(a.number * b.number, a, b),
    "({}%{})": lambda a, b: either(a.number % b.number, a, b),
    "({}/{})": lambda a, b: Value(a.number / b.number, True),
    "min({},{})": lambda a, b: a if a.number < b.number else b,
    "max({},{})": lambda a, b: b if a.number < b.number else a,
    "floor({},{})": lambda a, b: Value(a.number // abs(b.number) * abs(b.number), b.is_quotient),
    "round(-{}+0*{},3)": lambda a, b: Value(rounded(-a.number, 3), False),
    "(abs({})-{})": lambda a, b: either(abs(a.number) - b.number, a, b),
}


def cell(value: Optional[Value]) -> str:
    if value is None:
        return ""
    x, places = rounded(value.number, 6) if value.is_quotient else value.number, 0
    while x.denominator > 1:
        x, places = x * 10, places + 1
    digits = str(abs(x)).zfill(places + 1)
    return "-" * (x < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def number(rng: random.Random) -> Optional[Value]:
    if rng.random() < 0.03:
        return None
    size = rng.choice([rng.randrange(4), rng.randrange(10 ** rng.randint(1, 22)), 2**63 - rng.randrange(2)])
    return Value(Fraction(rng.choice([-1, 1]) * size, 10 ** rng.choice([0, 0, 0, 1, 7, 18, 20])), False)


def expression(rng: random.Random, depth: int) -> Expression:
    if depth == 0:
        name = rng.choice("abc")
        return name, lambda row: row[name]
    form, operation = rng.choice(list(OPERATIONS.items()))
    (left, of_left), (right, of_right) = expression(rng, depth - 1), expression(rng, rng.randrange(depth))

    def value(row: Row) -> Optional[Value]:
        a, b = of_left(row), of_right(row)
        try:
            return operation(a, b) if a and b else None
        except ZeroDivisionError:
            return None

    return form.format(left, right), value


def write(path: str, lines: list[list[str]]) -> None:
    with open(path, "w", encoding="ascii") as file:
        file.writelines("\t".join(line) + "\n" for line in lines)


def main() -> None:
    rng = random.Random(sys.argv[1])
    rows = [{name: number(rng) for name in "abc"} for _ in range(300)]
    made = {f"x{i}": expression(rng, 1 + i % 3) for i in range(100)}
    given = [[cell(value) for value in row.values()] for row in rows]
    results = [[cell(of(row)) for _, of in made.values()] for row in rows]
    write("rows.tsv", [list("abc"), *given])
    write("expressions", [[f"-e{name}={text}"] for name, (text, _) in made.items()])
    write("wanted.tsv", [[*"abc", *made], *(a + b for a, b in zip(given, results))])


main()
