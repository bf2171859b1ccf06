"""The lessons' positions, and the figures that back them."""

from klondike.rules.options import DrawCount

# The draw, and the engine's win rate without the lesson's bad habit and with it. `tests.benchmarks.lessons` has both.
WIN_RATES: dict[str, tuple[DrawCount, float, float]] = {
    "look": (1, 0.677, 0.508),
    "deepest": (1, 0.707, 0.582),
    "places": (1, 0.677, 0.346),
    "kings": (1, 0.677, 0.654),
    "foundations": (3, 0.323, 0.208),
    "shift": (3, 0.361, 0.135),
}

# A position is the draw, the table, the tempting move and the better line, in which a dash is a draw. The table is
# "foundations | waste / stock | seven columns". A column begins with its number of face-down cards; "?" is unseen.
POSITIONS: dict[str, list[tuple[DrawCount, str, str, str]]] = {
    "look": [
        (
            1,
            "3C 2D 2H 2S | KC 9H TD 5H 7C 3H QS TH 4H 5D KD / ? ? ? ? ? ? | "
            "0 8C 7H | 0 | 2 8S | 3 6D | 3 9S | 5 QH | 6 QD",
            "KDt2",
            "-",
        ),
        (
            1,
            "AD 2S 2C | TS 9H 9S KS 8D KD / ? ? ? ? ? ? ? ? ? ? ? ? ? | "
            "0 | 0 KH | 2 7C 6H 5S 4H | 2 TD | 3 QH | 4 5D 4C 3H | 6 8C",
            "KDt1",
            "-",
        ),
    ],
    "deepest": [
        (
            1,
            "3C | JD JC 9C 5H QC 6C KH / TH 9S 4C 7S 4H 8C TS 2D KS | "
            "0 QS JH TC 9D 8S | 0 7C | 2 6H 5S 4D 3S 2H | 3 QH JS TD | 3 5D | 3 6S | 5 6D",
            "6Ht2",
            "5Dt6",
        ),
        (
            1,
            "2H AC | 6D 7H KD 4D 6C / 3C TH 3D JH 7C 3S 6H 3H TC QD KS QH 9D 4H 5C JD | "
            "0 8S | 1 9C | 2 QS | 2 AS | 4 TS 9H 8C | 4 9S | 6 TD",
            "9Ct7",
            "ASf3",
        ),
    ],
    "places": [
        (
            1,
            "2D | TH 2C 5S 4H 9C 8H / JC 7D 6H TD 2S KC 6C 9H 6D 8S | "
            "0 KD QC JD TC 9D | 0 4C | 0 9S | 3 KS | 4 8D | 4 5C 4D 3S 2H | 6 KH QS JH TS",
            "8Ht3",
            "8Dt3",
        ),
        (
            1,
            "3D 2S 5H AC | 7C JS / 5D 8D 5S QS QH 7D 5C 6D QC 3C 6H 4C 4D | "
            "0 KS QD | 0 | 1 TC 9H 8C 7H 6C | 1 6S | 2 TS | 2 9S | 5 JC TH 9C 8H 7S",
            "JSt1",
            "JCt1",
        ),
        (
            1,
            "AS 2C | 5C QH 9H JH 9D 5H 6H QC TC 8D KH KD KC 2H / | "
            "0 KS QD JC TD 9C 8H | 0 7H | 1 3D | 3 3C 2D | 4 5S | 4 3S | 5 8C 7D 6C 5D 4C 3H",
            "2Ht6",
            "2Dt6 3Cf2",
        ),
    ],
    "kings": [
        (
            1,
            "3S 3C | 9D 6H 2H TD 4H 5S 7C 8D KC / 3D 7S 2D 9C 6S JS 5D 6D | "
            "0 KH QC JD TS 9H | 0 KS QH JC TH 9S | 0 | 3 7H 6C 5H 4C 3H | 3 7D | 2 JH | 3 KD",
            "KCt3",
            "KDt3",
        ),
        (
            1,
            "3C AH | KC / KH | "
            "0 KD QC JD TS 9H 8C 7H 6C 5D 4S 3H | 0 | 0 5H 4C 3D 2S | "
            "0 KS QH JS TD 9S 8D 7C 6H 5S 4D 3S 2D | 3 QS JH TC 9D 8S 7D | 0 JC TH | 4 8H 7S 6D 5C",
            "KCt2",
            "- KHt2 QSt2",
        ),
    ],
    "foundations": [
        (
            1,
            "6H 6D 4S 6C | / TC JD QC KD 7D | "
            "0 KC QD JS TH 9S 8D 7S | 0 QS JH TS 9H | 1 KH | 1 QH JC TD 9C 8H | 4 6S | 0 | 0 7H",
            "7Hf1",
            "6St7",
        ),
        (
            1,
            "AC 3H 2D | JC 9C 8H 5S JS QS QH 9S 4H / 3S 5H TC | "
            "0 KS QD | 1 7D 6C 5D 4C | 1 2S | 2 JD | 3 QC JH TS 9D 8S 7H 6S | 3 KC | 3 8D 7C 6D 5C 4D",
            "4Hf2",
            "3Ht2 2St2",
        ),
    ],
    "shift": [
        (
            3,
            "4C 4D 4H 4S | 9H 5D / 9C 8C KC 8S TS 7D | 0 KH QC JD | 0 TH | 2 JH | 3 QD | 4 8D | 5 KD | 5 8H",
            "5Df2",
            "- - - - 9Ct2 8Ht2",
        ),
        (
            3,
            "4C 4D 4H 4S | 5C 7C 9D / 7S KS TH 6C QD 7D | 0 KH QS JD TC | 0 9H | 1 9S 8H | 3 QC | 3 QH | 4 6H | 5 6D",
            "9Ht1",
            "9Dt1 - - - - 7St3 6Dt3",
        ),
        (
            3,
            "4C 3D 4H 3S | 6S 8C 5H / KH JS 9C KD TH TD QC 5D 7C | "
            "0 KS QH JC | 0 JH | 2 9D | 3 5S | 3 8H | 4 KC | 5 8D",
            "5Hf3",
            "- - TDt1 - - - - 9Ct1 8Dt1",
        ),
    ],
}
