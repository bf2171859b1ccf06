"""The edge: the socket and its messages, the client's files, health and metrics."""
