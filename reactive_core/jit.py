"""The only module that knows numba.

Logic is written once, as plain functions marked `@kernel`. Nodes call them as they are. Training
and simulation ask for `compiled(loop)`, which compiles the loop with every kernel that it calls.
"""

import hashlib
import logging
import marshal
import sys
import threading
import warnings
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np

from reactive_core.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

_bodies: dict[Callable[..., Any], Callable[..., Any]] = {}
_unordered: set[Callable[..., Any]] = set()
_inlined: set[Callable[..., Any]] = set()
_users: dict[Callable[..., Any], bytes | None] = {}  # with their constants, once compiled
_pointers: dict[Callable[..., Any], Any] = {}
_entries: WeakKeyDictionary[object, Callable[..., Any]] = WeakKeyDictionary()
_lock = threading.Lock()
log = logging.getLogger(__name__)


def kernel(function: F) -> F:
    """Mark a function that numba may compile. It may slice arrays, but not create any."""
    _bodies[function] = function
    return function


def inlined(function: F) -> F:
    """Mark a kernel that is not worth a call, which copies every field of each tuple passed."""
    _inlined.add(function)
    return kernel(function)


def users_kernel(function: F) -> F:
    """Mark a controller's step, and each function that it calls, for numba to compile."""
    _users[function] = None
    return kernel(function)


def compiled_as(loop: Callable[..., Any], any_order: bool = False) -> Callable[[F], F]:
    """Mark a NumPy one-liner that is faster as `loop` in machine code.

    `any_order` lets its sums be added up in any order, as NumPy's are. NaN keeps its meaning.
    """

    def mark(function: F) -> F:
        _bodies[function] = loop
        _inlined.add(function)
        _unordered.update([function] if any_order else [])
        return function

    return mark


def is_kernel(function: Callable[..., Any]) -> bool:
    return function in _bodies


def pays_to_compile(steps: int) -> bool:
    """Loading numba takes as long as some 50,000 interpreted steps."""
    return steps > 50_000 or "numba" in sys.modules


def compiled(loop: F) -> F:
    """`loop` as machine code, cached on disk. Where numba is not installed, `loop` itself."""
    with _lock:
        return cast(F, _compile(loop, None))


def compiled_with(loop: Callable[..., Any], step: Callable[..., Any]) -> Callable[..., Any]:
    """`loop` as machine code, with the kernel `step` bound as its first argument."""
    _check_constants(step)
    with _lock:
        return _compile(loop, step)


def linked(loop: F, *examples: Any) -> F:
    """`compiled(loop)` for arguments like these, as a pointer that other compiled loops can call.

    They then need not compile it again, which saves ten seconds for each kind of policy.
    """
    if loop not in _pointers:
        _pointers[loop] = _pointer(compiled(loop), examples) if find_spec("numba") else loop
    return cast(F, _pointers[loop])


def call_with(loop: Callable[..., Any], step: Callable[..., Any], owner: object, *rest: Any) -> Any:
    """`compiled_with(loop, step)(*rest)`, for arguments whose types are fixed for each `owner`.

    numba takes as long to work out the types of many nested tuples as to run a short episode.
    """
    _check_constants(step)
    if owner not in _entries:
        if find_spec("numba") is None:
            return loop(step, *rest)
        from numba import typeof, types

        dispatcher: Any = compiled_with(loop, step)
        _entries[owner] = dispatcher.compile((types.StarArgTuple(tuple(map(typeof, rest))),))
    return _entries[owner](rest)


def _pointer(dispatcher: Any, examples: tuple[Any, ...]) -> Any:
    from numba import typeof
    from numba.core.errors import NumbaExperimentalFeatureWarning
    from numba.core.types import CompileResultWAP

    warnings.filterwarnings("ignore", "First-class function", NumbaExperimentalFeatureWarning)
    signature = tuple(map(typeof, examples))
    dispatcher.compile(signature)
    return CompileResultWAP(dispatcher.overloads[signature])


@cache
def _compile(loop: Callable[..., Any], step: Callable[..., Any] | None) -> Callable[..., Any]:
    # Closing over the step lets numba find its cache; passing it as an argument would not.
    def bound(*arguments: Any) -> Any:
        return loop(step, *arguments)

    entry = bound if step else FunctionType(loop.__code__, loop.__globals__)
    if find_spec("numba") is None:
        _say_once("Without numba, simulation and training are slow: pip install numba")
        return entry
    import numba

    kernels = _called_by(loop, step) if step else _called_by(loop)
    for function in kernels:
        _register(function)
    # numba names its cache after the function, and does not notice when a callee changes.
    entry.__qualname__ = f"{loop.__name__}_{_digest(kernels)}"
    _announce_compilation()
    entry.__module__ = loop.__module__
    return cast(Callable[..., Any], numba.njit(entry, cache=True, nogil=True, **_options(loop)))


def _called_by(*roots: Callable[..., Any]) -> list[Callable[..., Any]]:
    found = list(roots)
    for function in found:
        for value in _globals_of(function):
            if callable(value) and value in _bodies and value not in found:
                found.append(value)
    return found


def _globals_of(function: Callable[..., Any]) -> list[Any]:
    body = _bodies[function]
    enclosed = [cell.cell_contents for cell in body.__closure__ or ()]
    return [*enclosed, *(body.__globals__.get(name) for name in body.__code__.co_names)]


def _constants(function: Callable[..., Any]) -> bytes:
    """What numba copies into the machine code."""
    plain = (int, float, complex, str, tuple, np.ndarray, np.generic)
    with np.printoptions(threshold=sys.maxsize, floatmode="unique"):
        return repr([value for value in _globals_of(function) if isinstance(value, plain)]).encode()


def _check_constants(step: Callable[..., Any]) -> None:
    for function in _called_by(step) if step in _users else ():
        if _users.get(function) not in (None, now := _constants(function)):
            raise InputError(
                f"a global that {function.__name__} reads has changed, and its machine code has "
                "the old value; pass it in params"
            )
        _users[function] = now


def _digest(kernels: list[Callable[..., Any]]) -> str:
    digest = hashlib.sha256()
    for function in kernels:
        digest.update(f"{function.__module__}.{function.__name__}".encode() + _constants(function))
        source = Path(function.__code__.co_filename)  # a notebook's cell has no file
        digest.update(source.read_bytes() if source.is_file() else marshal.dumps(function.__code__))
    return digest.hexdigest()[:16]


def _options(function: Callable[..., Any]) -> dict[str, Any]:
    """Counting references to the arrays in each argument would take a third of a step's time."""
    if function in _users:  # which may create arrays, and whose indices nobody has checked
        return {"_nrt": True, "error_model": "python", "boundscheck": True}
    fastmath = {"reassoc", "contract"} if function in _unordered else False
    small = function in _inlined
    return {"_nrt": False, "error_model": "numpy", "fastmath": fastmath, "forceinline": small}


@cache
def _register(function: Callable[..., Any]) -> None:
    from numba.extending import overload

    overload(function, jit_options=_options(function), strict=False)(lambda *_: _bodies[function])


@cache
def _say_once(text: str) -> None:
    log.info(text)


@cache
def _announce_compilation() -> None:
    """Say once that the pause is compilation. numba sends no event when its cache answers."""
    from numba.core import event

    notice = "Compiling for this machine. That takes some seconds, the first time only."
    methods = {"on_start": lambda *_: _say_once(notice), "on_end": lambda *_: None}
    event.register("numba:compile", type("Announcer", (event.Listener,), methods)())
