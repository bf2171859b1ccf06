"""A Klondike solitaire server. The public surface is the command line and the wire protocol."""
