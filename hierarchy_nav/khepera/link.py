"""A Khepera on a serial line: one command at a time, and no trust in the line."""

import time
from contextlib import suppress

import serial

from hierarchy_nav.khepera.protocol import (
    LINE_LIMIT,
    PROXIMITY,
    SET_SPEED,
    VERSION,
    Model,
    model_of,
    numbers_in,
    request,
)
from reactive_core.errors import InputError

REPLY_SECONDS = 0.12  # twice the longest reply at 9600 baud
POLL_SECONDS = 0.01


class LinkError(Exception):
    """An exchange failed. The link is usable again once `connect` succeeds."""


class Link:
    def __init__(self, url: str, model: Model, baud: int = 0) -> None:
        self.model = model
        self.confirmed = False
        self._remainders = [0.0, 0.0]
        try:
            self._port = serial.serial_for_url(
                url,
                baudrate=baud or model.baud,
                stopbits=model.stop_bits,
                timeout=POLL_SECONDS,
                exclusive=True,  # a second driver would take every other reply
                do_not_open=True,
            )
        except (ValueError, serial.SerialException) as error:
            raise InputError(f"port '{url}': {error}") from None
        if not url.startswith("rfc2217"):  # which does not support it
            self._port.write_timeout = REPLY_SECONDS

    def connect(self) -> None:
        """Open the port if need be, and confirm the model by commands that all of them share."""
        if not self._port.is_open:
            try:
                self._port.open()
            except Exception as error:  # OSError, or termios.error
                raise LinkError(f"cannot open the port: {error}") from None
            self.stop()  # it has kept its last speed for as long as the line was down
        version = self._exchange(VERSION)
        if (found := model_of(version)) != self.model:
            answer = f"a {found.name}" if found else f"unknown ({version.strip()!r})"
            raise LinkError(f"the profile is for a {self.model.name}, and the robot is {answer}")
        self.proximities()  # the number of sensors tells the remaining models apart
        self.confirmed = True

    def proximities(self) -> list[int]:
        return self._ask(PROXIMITY, self.model.sensors)

    def counters(self) -> tuple[float, float]:
        """How far each wheel has rolled, in metres."""
        if not self.confirmed:
            raise LinkError("the model is not confirmed")
        left, right = self._ask(self.model.read_counters, 2)
        return left * self.model.counter_unit, right * self.model.counter_unit

    def set_speeds(self, left: float, right: float) -> None:
        """In m/s. What whole units cannot express is carried over to the next call."""
        if left == right == 0 or not self.confirmed:
            self._remainders = [0.0, 0.0]
            self._ask(SET_SPEED, 0, 0, 0)
            return
        wanted = [
            speed / self.model.speed_unit + remainder
            for speed, remainder in zip((left, right), self._remainders, strict=True)
        ]
        self._remainders = [each - round(each) for each in wanted]
        top = self.model.top_speed
        self._ask(SET_SPEED, 0, *(min(max(round(each), -top), top) for each in wanted))

    def stop(self, tries: int = 1) -> None:
        """Send a zero if the line allows it at all."""
        for _ in range(tries if self._port.is_open else 0):
            with suppress(LinkError):
                self.set_speeds(0, 0)
                return

    def close(self) -> None:
        self.stop(tries=3)
        self._port.close()

    def _ask(self, letter: str, count: int, *values: int) -> list[int]:
        reply = self._exchange(letter, *values)
        if (numbers := numbers_in(reply, letter, count)) is None:
            self.confirmed = False
            raise LinkError(f"a garbled reply to {letter}")
        return numbers

    def _exchange(self, letter: str, *values: int) -> bytes:
        """The first line that answers this letter. A boot banner or a late reply is passed over."""
        deadline, line = time.monotonic() + REPLY_SECONDS, b""
        try:
            # Not reset_input_buffer, which over RFC 2217 waits up to 3 s for the server.
            while (waiting := self._port.in_waiting) and time.monotonic() < deadline:
                self._port.read(waiting)
            self._port.write(request(letter, *values))
            while time.monotonic() < deadline:
                line += self._port.read_until(b"\n", LINE_LIMIT)
                if line.endswith(b"\n") and line[:2].rstrip(b",\r\n") == letter.lower().encode():
                    return line
                if line.endswith(b"\n") or len(line) > LINE_LIMIT:
                    line = b""
        except Exception as error:  # an unplugged port raises OSError or termios.error
            self.confirmed = False
            self._port.close()
            raise LinkError(f"the line is down: {error}") from None
        self.confirmed = False
        raise LinkError(f"no reply to {letter}")
