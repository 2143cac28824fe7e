"""A file's expressions, worked out in fractions on Python's own parse of them."""

import ast
import operator
import re
from collections import Counter
from fractions import Fraction as F
from functools import cache

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: F,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda value, listed: value in listed,
    ast.NotIn: lambda value, listed: value not in listed,
}
FACTS = ("total", "highest", "lowest", "alike", "distinct", "straight", "suited", "count", "die")


class Unsuitable(Exception):
    """The game is too large for brute force, or has no one right answer."""


@cache
def parse(text):
    """`count(>= 5)` becomes `count(0 >= 5, 0)`, which Python can read."""
    return (
        ast.parse(re.sub(r"count\(([<>=!]=?) ([\w-]+)\)", r"count(0 \1 \2, 0)", text)).body[0].value
    )


def value(text, view):
    """`view` has `names`, `throws` by the name of the roll, and `call` for other functions."""
    return _value(parse(str(text)), view)


def _value(node, view):
    number = _work_out(node, view)
    if max(abs(number.numerator), number.denominator) >= 10**18:
        raise Unsuitable
    # Whole numbers are many times quicker as integers.
    return int(number) if number.denominator == 1 else number


def _work_out(node, view):
    match node:
        case ast.Constant(number):
            return number if isinstance(number, int) else F(str(number))
        case ast.BinOp(left, sign, right):
            return OPERATORS[type(sign)](_value(left, view), _value(right, view))
        case ast.UnaryOp(ast.Not(), inner):
            return not _value(inner, view)
        case ast.UnaryOp(ast.USub(), inner):
            return -_value(inner, view)
        case ast.BoolOp(word, parts):
            return (all if isinstance(word, ast.And) else any)(_value(p, view) for p in parts)
        case ast.Compare(left, [sign], [ast.Tuple(listed)]):
            return OPERATORS[type(sign)](_value(left, view), [_value(n, view) for n in listed])
        case ast.Compare(left, signs, others):
            sides = [_value(side, view) for side in (left, *others)]
            return all(OPERATORS[type(s)](*sides[n : n + 2]) for n, s in enumerate(signs))
        case ast.Call(function, arguments):
            return _call(_name(function), arguments, view)
    name = _name(node)
    if name in view.names:
        return view.names[name]
    roll, _, word = (f"{name}.total" if name in view.throws else name).rpartition(".")
    return _fact(view.throws[roll], word)


def _name(node):
    return node.id if isinstance(node, ast.Name) else f"{node.value.id}.{node.attr}"


def _call(name, arguments, view):
    if name in ("sum", "most", "least"):
        over = {"sum": sum, "most": max, "least": min}[name]
        return over(_value(arguments[0], other) for other in view.everyone())
    roll, _, word = name.rpartition(".")
    if word == "count" and len(arguments) == 2:
        test, limit = OPERATORS[type(arguments[0].ops[0])], arguments[0].comparators[0]
        return sum(test(face, _value(limit, view)) for face in view.throws[roll].dice)
    numbers = [_value(argument, view) for argument in arguments]
    if name in ("min", "max", "abs"):
        return {"min": min, "max": max, "abs": abs}[name](*numbers)
    if name == "won":
        return numbers[0] - 1 in view.winners
    dice = view.throws[roll].dice
    if word == "count":
        return dice.count(numbers[0])
    if word == "die":
        return dice[int(numbers[0]) - 1] if dice else 0
    return sum(sorted(dice, reverse=word == "highest")[: int(numbers[0])])


def _fact(throw, word):
    faces = set(throw.dice)
    if word == "total":
        return throw.total
    if not faces:
        return 0
    if word == "straight":
        runs = (range(face, face + length + 1) for face in faces for length in range(len(faces)))
        return max(len(run) for run in runs if faces.issuperset(run))
    if word in ("alike", "suited"):
        return max(Counter(throw.dice if word == "alike" else throw.suits).values())
    return {"highest": max, "lowest": min, "distinct": len}[word](faces)


def can_read(text, view):
    """Whether the dice that it reads are showing."""
    names = (node.id for node in ast.walk(parse(text)) if isinstance(node, ast.Name))
    return "" in view.throws or not any(n in FACTS and n not in view.names for n in names)
