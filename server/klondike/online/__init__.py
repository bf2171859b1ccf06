"""Playing on a server from Python, by the protocol that docs/protocol.md describes."""
