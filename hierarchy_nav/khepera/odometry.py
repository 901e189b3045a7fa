"""Pose and speed from the wheel counters."""

from reactive_core.drive import move

FASTEST = 1.1  # m/s. A larger jump is a reset, an overflow or a garbled digit.


class Odometry:
    def __init__(self, track: float) -> None:
        self._track = track
        self._last: tuple[float, float, float] | None = None
        self._position, self._yaw, self._speeds = 0j, 0.0, (0.0, 0.0)

    def update(self, left: float, right: float, now: float) -> tuple[float, ...]:
        """x, y, yaw, speed and turn rate, given how far each wheel has rolled in all."""
        last, self._last = self._last, (left, right, now)
        if last and (dt := now - last[2]) > 0:
            left, right = (left - last[0]) / dt, (right - last[1]) / dt
            if max(abs(left), abs(right)) <= FASTEST:
                self._speeds = (left + right) / 2, (right - left) / self._track
                self._position, self._yaw = move(self._position, self._yaw, *self._speeds, dt)
        return self._position.real, self._position.imag, self._yaw, *self._speeds

    def rebase(self) -> None:
        """After a fault the counters may have started again."""
        self._last = None
