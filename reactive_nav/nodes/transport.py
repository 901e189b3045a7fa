"""Keep a node out of Fast DDS's shared memory, and within the range that ROS was given.

There, publishers and a subscriber share a lock on its queue. A process that is frozen while it
holds one blocks the others' `publish` for seconds, and with it their stop. UDP never waits.
"""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path
from tempfile import NamedTemporaryFile

from rclpy.utilities import get_rmw_implementation_identifier

from reactive_core.errors import InputError

TRANSPORTS = "FASTDDS_BUILTIN_TRANSPORTS"
OLD_PROFILE, NEW_PROFILE = "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"
KILTED = 9  # the rclpy from which the old name draws a warning
LOOPBACK, MULTICAST = "127.0.0.1", "239.255.0.1"

PROFILE = """<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors><transport_descriptor>
    <transport_id>udp</transport_id><type>UDPv4</type>
    <maxInitialPeersRange>32</maxInitialPeersRange>{interfaces}
  </transport_descriptor></transport_descriptors>
  <participant profile_name="reactive_nav" is_default_profile="true"><rtps>
    <userTransports><transport_id>udp</transport_id></userTransports>
    <useBuiltinTransports>false</useBuiltinTransports>
    <builtin>{listening}<initialPeersList>{peers}</initialPeersList></builtin>
  </rtps></participant>
</profiles>"""
ONLY_LOOPBACK = f"<interfaceWhiteList><address>{LOOPBACK}</address></interfaceWhiteList>"
NO_MULTICAST = "<metatrafficUnicastLocatorList><locator/></metatrafficUnicastLocatorList>"
PEER = "<locator><udpv4><address>{}</address></udpv4></locator>"

log = logging.getLogger(__name__)


@contextmanager
def udp_only() -> Iterator[None]:
    """For a process that has made no node yet: Fast DDS reads its profile only once."""
    settings = os.environ
    wanted = settings.setdefault(TRANSPORTS, "UDPv4") == "UDPv4"
    # Kept to localhost, ROS adds shared memory whatever that says. So a profile takes its place.
    profile = wanted and "fastrtps" in get_rmw_implementation_identifier() and _localhost_profile()
    if profile and _user_has_profile():
        log.warning(
            "With a Fast DDS profile of your own, ROS's localhost setting keeps shared memory on, "
            "and a frozen process can delay a stop. See docs/safety.md."
        )
        profile = ""
    if not profile:
        yield
        return
    new = any(int(found.version.split(".")[0]) >= KILTED for found in distributions(name="rclpy"))
    with NamedTemporaryFile("w", suffix=".xml") as file:
        print(profile, file=file, flush=True)
        settings[NEW_PROFILE if new else OLD_PROFILE] = file.name
        settings[TRANSPORTS] = "NONE"  # if the profile is not read, the node reaches no network
        settings["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT"
        settings.pop("ROS_LOCALHOST_ONLY", None)
        yield


def _user_has_profile() -> bool:
    named = os.environ.get(OLD_PROFILE) or os.environ.get(NEW_PROFILE)
    return bool(named) or any(Path().glob("DEFAULT_FAST*_PROFILES.xml"))


def _localhost_profile() -> str:
    """What rmw_fastrtps sets up for either way of asking, less the shared memory."""
    if os.environ.get("ROS_LOCALHOST_ONLY") == "1":
        interfaces, listening, peers = ONLY_LOOPBACK, "", [MULTICAST]
    elif os.environ.get("ROS_AUTOMATIC_DISCOVERY_RANGE") == "LOCALHOST":
        names = filter(None, os.environ.get("ROS_STATIC_PEERS", "").split(";"))
        interfaces, listening, peers = "", NO_MULTICAST, [_address_of(name) for name in names]
    else:
        return ""
    locators = "".join(map(PEER.format, [LOOPBACK, *peers]))
    return PROFILE.format(interfaces=interfaces, listening=listening, peers=locators)


def _address_of(peer: str) -> str:
    try:
        return socket.gethostbyname(peer)
    except (OSError, UnicodeError):
        raise InputError(f"ROS_STATIC_PEERS: '{peer}' has no IPv4 address") from None
