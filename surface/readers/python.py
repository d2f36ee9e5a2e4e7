"""The Python package. Signatures are taken from its text, so that they do not vary with Python's version."""

import ast
import importlib
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from ..sources import Sources, Unreadable
from .signatures import Parameter, signature

MODULES = ["callboard", "callboard.tables", "callboard.environment"]
UNPROMISED = {"__repr__", "__post_init__", "__del__", "__reduce__", "__getstate__", "__setstate__"}


def lines(sources: Sources) -> Iterator[str]:
    folder = sources.python_package.resolve()
    if not (folder / "callboard/__init__.py").exists():
        raise Unreadable(f"there is no package in {folder}: run integrations/python/check")
    sys.path.insert(0, str(folder))
    for module in map(_import, MODULES):
        for name in [*module.__all__, *(["__version__"] if hasattr(module, "__version__") else [])]:
            yield from _offered(f"{module.__name__}.{name}", getattr(module, name))
    pose = _import("callboard._frame").POSE
    yield from (f"callboard.Frame.poses[{name!r}]: {pose[name].base.name} {pose[name].shape}" for name in pose.names)


def _import(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except (ImportError, SyntaxError) as cause:
        raise Unreadable(f"cannot import {name}: {cause}") from cause


def _offered(name: str, value: object) -> Iterator[str]:
    if inspect.isclass(value):
        yield from _class(name, value)
    elif inspect.isfunction(value):
        definition = ast.parse(inspect.getsource(value)).body[0]
        assert isinstance(definition, ast.FunctionDef)
        yield from _function(name, definition)
    else:
        yield f"{name}: {type(value).__name__}"
        if isinstance(value, tuple):
            # Poses index the others, but the examples are sorted by name.
            is_indexed = not name.endswith(".EXAMPLES")
            yield from (
                f"{name}[{at}] = {own!r}" if is_indexed else f"{name} has {own!r}" for at, own in enumerate(value)
            )


def _class(name: str, value: type) -> Iterator[str]:
    yield f"{name}: class"
    for base in value.__bases__:
        if base.__name__.startswith("_"):
            yield from _class(name, base)
        elif base is not object:
            yield f"{name}: extends {base.__name__}"
    for member in _definition(value).body:
        if isinstance(member, ast.AnnAssign) and not (field := ast.unparse(member.target)).startswith("_"):
            yield f"{name}.{field}: {ast.unparse(member.annotation)}"
        elif isinstance(member, ast.Assign):
            yield from (f"{name}.{own}" for own in map(ast.unparse, member.targets) if not own.startswith("_"))
        elif isinstance(member, ast.FunctionDef):
            yield from (f"{name}.{own}" for own in _attributes(member) if own not in inspect.get_annotations(value))
            if _is_promised(member):
                yield from _function(f"{name}.{member.name}", member)


def _definition(value: type) -> ast.ClassDef:
    # Not by inspect, which is misled where a class sets its `__module__`.
    folder = Path(inspect.getfile(_import("callboard"))).parent
    files = [Path(inspect.getfile(value)), *sorted(folder.glob("*.py"))]
    for file in files:
        for node in ast.parse(file.read_bytes()).body if file.suffix == ".py" else []:
            if isinstance(node, ast.ClassDef) and node.name == value.__name__:
                return node
    raise Unreadable(f"{folder}: no file defines the class {value.__name__}")


def _attributes(method: ast.FunctionDef) -> Iterator[str]:
    for node in ast.walk(method):
        match node:
            case ast.Attribute(ast.Name("self"), name, ast.Store()) if not name.startswith("_"):
                yield name


def _is_promised(method: ast.FunctionDef) -> bool:
    if method.name == "__init__":
        # Only the package can make what is made of a native run, or of rows.
        types = [ast.unparse(own.annotation) for own in method.args.args if own.annotation]
        return not any(own == "Run" or own.startswith("_") or "Row]" in own for own in types)
    return method.name not in UNPROMISED if method.name.endswith("__") else not method.name.startswith("_")


def _function(name: str, function: ast.FunctionDef) -> Iterator[str]:
    marks = {ast.unparse(own).rpartition(".")[2].removeprefix("cached_") for own in function.decorator_list}
    returns = ast.unparse(function.returns) if function.returns else "Any"
    if marks & {"property", "setter"}:
        yield f"{name}: {returns}" if "property" in marks else f"{name} can be set"
        return
    arguments = function.args
    positional = [own for own in arguments.posonlyargs + arguments.args if own.arg not in ("self", "cls")]
    defaults: list[ast.expr | None] = [None] * (len(positional) - len(arguments.defaults))
    defaults += [*arguments.defaults, *arguments.kw_defaults]
    parameters = []
    for own, default in zip(positional + arguments.kwonlyargs, defaults, strict=True):
        shown, choices = _parameter(own)
        yield from (f"{name} takes {own.arg}={choice}" for choice in choices)
        shown += " (positional only)" if own in arguments.posonlyargs else ""
        shown += f" = {ast.unparse(default)}" if default else ""
        parameters.append(Parameter(shown, default is not None, own in positional))
    if arguments.vararg:
        parameters.insert(len(positional), Parameter(f"*{ast.unparse(arguments.vararg)}", True))
    if arguments.kwarg:
        parameters.append(Parameter(f"**{ast.unparse(arguments.kwarg)}", True, False))
    binding = "".join(f", {own}" for own in sorted(marks & {"classmethod", "staticmethod"}))
    yield from signature(name, parameters, f" -> {returns}{binding}")


def _parameter(parameter: ast.arg) -> tuple[str, list[str]]:
    """Gives the choices of a `Literal` apart, since a release may add to them."""
    shown, choices = ast.unparse(parameter), list[str]()
    for node in ast.walk(parameter):
        match node:
            case ast.Subscript(ast.Name("Literal"), inner):
                choices += map(ast.unparse, inner.elts if isinstance(inner, ast.Tuple) else [inner])
                shown = shown.replace(ast.unparse(node), "Literal")
    return shown, choices
