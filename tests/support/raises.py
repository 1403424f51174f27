"""Finds the errors that code can raise, by reading the source and following its calls."""

import ast
import inspect
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from games.core.errors import WolfcastError

APPS = ("arena", "games", "media", "summaries")


@dataclass(frozen=True)
class Raise:
    # The module, and the function or class in it.
    place: str
    kind: type[WolfcastError]
    # The source of its message, with that of the variables in it.
    words: str
    has_code: bool


def raises_within_reach(starts, *, short_of=()) -> Iterator[Raise]:
    """Of these functions and classes, and of all of ours that they name, save for `short_of`.

    Naming a class reaches all its methods.
    """
    waiting, seen = list(filter(_is_ours, starts)), set(short_of)
    while waiting:
        if (thing := inspect.unwrap(waiting.pop())) in seen:
            continue
        seen.add(thing)
        module = sys.modules[thing.__module__]
        tree = _definitions(module).get(thing.__name__)
        for node in ast.walk(tree) if tree else ():
            waiting += filter(_is_ours, [_named(node, module)])
            kind = isinstance(node, ast.Call) and _named(node.func, module)
            if inspect.isclass(kind) and issubclass(kind, WolfcastError):
                has_code = bool(kind.code or node.args[1:] or node.keywords)
                words = _words(node, tree) if node.args else inspect.getsource(kind)
                yield Raise(f"{module.__name__}.{thing.__name__}", kind, words, has_code)


@cache
def _definitions(module):
    body = ast.parse(inspect.getsource(module)).body
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def _words(call, tree):
    names = {node.id for node in ast.walk(call) if isinstance(node, ast.Name)}
    given = [node for node in ast.walk(tree) if isinstance(node, ast.Assign)]
    used = [node for node in given if ast.unparse(node.targets[0]) in names]
    return " ".join(map(ast.unparse, [call.args[0], *used]))


def _named(node, module):
    if isinstance(node, ast.Name):
        return vars(module).get(node.id)
    if isinstance(node, ast.Attribute) and inspect.ismodule(owner := _named(node.value, module)):
        return vars(owner).get(node.attr)
    return None


def _is_ours(thing):
    is_code = inspect.isclass(thing) or inspect.isfunction(thing)
    return is_code and thing.__module__.partition(".")[0] in APPS
