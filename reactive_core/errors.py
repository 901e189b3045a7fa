"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the file, the place and the cause."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Say which choice was probably meant, or list them all."""
    known = sorted(choices)
    longer = [choice for choice in known if len(word) > 2 and choice.startswith(word.lower())]
    close = longer or get_close_matches(word.lower(), known, n=1)
    return f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(known)}"
