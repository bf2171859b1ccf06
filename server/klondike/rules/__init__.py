"""Cards, deals and what may be done with them. Pure: no I/O, no clock, no randomness of its own."""
