"""The public face of the rules, the solver and the engine. It needs no server, and copies none of their logic."""
