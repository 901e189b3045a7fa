"""Names for the array types. Points in the plane are complex numbers, x + iy."""

from typing import Any, TypeAlias

import numpy as np

Floats: TypeAlias = "np.ndarray[Any, np.dtype[np.floating[Any]]]"
Ints: TypeAlias = "np.ndarray[Any, np.dtype[np.integer[Any]]]"
Flags: TypeAlias = "np.ndarray[Any, np.dtype[np.bool_]]"
Points: TypeAlias = "np.ndarray[Any, np.dtype[np.complexfloating[Any, Any]]]"
