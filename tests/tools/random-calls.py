"""Random call trees with recursion and cycles, as Callgrind and Xdebug would write them.

usage: random-calls.py SEED

Writes profiles to the current directory, and checks the inclusive costs that calltree2tsv finds
in them, and its stacks, against those of the trees. Prints how many costs were exact in a cycle,
and how many were bounds.
"""
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Call:
    name: str
    cost: int
    callees: list["Call"]

    def total(self) -> int:
        return self.cost + sum(callee.total() for callee in self.callees)


def grow(rng: random.Random, name: str, names: str, depth: int) -> Call:
    count = rng.choice([0, 1, 1, 2, 3]) if name != "main" else 3
    callees = [grow(rng, rng.choice(names), names, depth - 1) for _ in range(count if depth else 0)]
    return Call(name, rng.randint(1, 500), callees)


def with_suffixes(call: Call, levels: int, callers: int, stack: tuple[str, ...] = ()) -> Call:
    level = min(stack.count(call.name) + 1, levels)
    name = "'".join([call.name, *([str(level)] if level > 1 else []), *stack[:callers]])
    return Call(name, call.cost, [with_suffixes(callee, levels, callers, (call.name, *stack))
                                  for callee in call.callees])


def inclusive(call: Call, stack: tuple[str, ...] = ()) -> Counter[str]:
    costs = Counter({} if call.name in stack else {call.name: call.total()})
    for callee in call.callees:
        costs += inclusive(callee, (call.name, *stack))
    return costs


def stacks(call: Call, above: str = "") -> Counter[str]:
    stack = above + call.name
    return sum((stacks(callee, stack + ";") for callee in call.callees), Counter({stack: call.cost}))


def by_leaf(costs: Counter[str]) -> Counter[str]:
    return sum((Counter({stack.split(";")[-1]: cost}) for stack, cost in costs.items()), Counter())


def returns(call: Call) -> Iterator[Call]:
    for callee in call.callees:
        yield from returns(callee)
    yield call


def block(call: Call) -> str:
    return f"fl=a\nfn={call.name}\n1 {call.cost}\n" + "".join(
        f"cfl=a\ncfn={callee.name}\ncalls=1 0\n1 {callee.total()}\n" for callee in call.callees)


def as_callgrind(rng: random.Random, trees: list[Call]) -> str:
    text = "# callgrind format\ncreator: callgrind-3.19.0\n"
    for number, tree in enumerate(trees, 1):
        blocks = [block(call) for call in returns(tree)]
        rng.shuffle(blocks)
        text += f"pid: 7\npart: {number}\nevents: A\n{''.join(blocks)}totals: {tree.total()}\n"
    return text


def as_xdebug(trees: list[Call]) -> str:
    return "".join("==== NEW PROFILING FILE ====\ncreator: xdebug 3.2.0\nevents: A\n"
                   + "".join(map(block, returns(tree))) + "summary: 1\n" for tree in trees)


def check(arguments: list[str], trees: list[Call], all_exact: bool) -> Counter[str]:
    truth = sum(map(inclusive, trees), Counter())
    command = ["calltree2tsv", "-q", "--no-header", "-f", "function,cycle,incl_A,exact", *arguments]
    rows = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    seen: Counter[str] = Counter()
    for name, cycle, cost, exact in (row.split("\t") for row in rows.splitlines()):
        true = truth.pop(name)
        if not (int(cost) == true if exact == "yes" else
                exact == "no" and int(cost) <= true and cycle and not all_exact):
            sys.exit(f"{arguments}: {name} has {cost}, exact: {exact}; the tree has {true}")
        seen[exact] += bool(cycle)
    if truth:
        sys.exit(f"{arguments}: no rows for {list(truth)}")
    return seen


def check_stacks(files: list[str], trees: list[Call], exact: bool) -> None:
    truth = sum(map(stacks, trees), Counter())
    command = ["calltree2tsv", "-q", "--no-header", "-t", "stacks", *files]
    rows = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    found = Counter({stack: int(cost) for stack, cost in map(str.split, rows.splitlines())})
    if found != truth if exact else by_leaf(found) != by_leaf(truth):
        sys.exit(f"{files}: the stacks are {found}; the trees have {truth}")


def try_inputs(rng: random.Random) -> Counter[str]:
    files: list[str] = []
    plain: list[Call] = []
    named: list[Call] = []
    resolved = True  # every input has levels, or is Xdebug's
    callgrind = False
    for number in range(rng.choice([1, 1, 2, 3])):
        names = "abcdefghijkl"[:rng.randint(2, 12)]
        trees = [grow(rng, "main", names, rng.randint(2, 7)) for _ in range(rng.randint(1, 2))]
        plain += trees
        if rng.random() < 0.25:
            text = as_xdebug(trees)
        else:
            levels, callers = rng.choice([1, 2, 2, 3, 5]), rng.choice([0, 0, 1, 3])
            resolved &= any("'2" in call.name for tree in trees
                            for call in returns(with_suffixes(tree, levels, 0)))
            callgrind = True
            trees = [with_suffixes(tree, levels, callers) for tree in trees]
            text = as_callgrind(rng, trees)
        named += trees
        files.append(f"in{number}")
        Path(files[-1]).write_text(text)
    check_stacks(files, plain, not callgrind)
    return check(files, named, not callgrind) + check(["--merge", *files], plain, resolved)


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    seen = sum((try_inputs(rng) for _ in range(100)), Counter())
    print(seen["yes"], seen["no"])


main()
