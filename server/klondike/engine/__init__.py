"""A player that sees only what a person at the table has seen. It reads no clock, and no file but its weights."""
