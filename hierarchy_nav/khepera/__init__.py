"""The serial line of K-Team's Kheperas: the protocol, a link that survives faults, an emulator."""
