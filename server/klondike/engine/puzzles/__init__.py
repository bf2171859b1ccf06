"""Finding puzzles in games, with their solutions, reasons, themes and first ratings."""
