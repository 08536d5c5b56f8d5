"""Battlefields that are the same for both sides: the south is the north turned round, in other scenery."""

from tools.art.maps.plan import Plan, Zone, block


def _whole(north: str, scenery: str, disguise: str) -> str:
    """Each letter of `scenery` becomes the one of `disguise`, which has the same terrain."""
    return north + north[::-1].translate(str.maketrans(scenery, disguise))


def _pairs(size: tuple[int, int], *zones: tuple[str, str, str, int, int, int, int]) -> list[Zone]:
    found = []
    for name, twin, kind, x, y, width, height in zones:
        found.append(block(name, kind, x, y, width, height))
        found.append(block(twin, kind, size[0] - x - width, size[1] - y - height, width, height))
    return found


RIDGE = Plan(
    "kestrel-ridge",
    _whole(
        """
        TTTT..%%....//^^^^^^//....%%..TTTT
        TTT....%...//^^^^^^^^//........TTT
        TT..TT.....//^S^^^^^^//..----...TT
        ....TT..%%.//^S^^^^S^//..-''-....T
        .%.......%..//^^^^^S//...-'y'.%...
        ......---....////////.........%%..
        ........-..%%..........%%.........
        ''..........%.//////....%...TT....
        .'''..%%....//^R^^^^//......TT....
        ...'''.%...//^^^^^R^^//...%.......
        .....''''''//^R^^^^^^//..--.......
        """,
        "y-",
        "kh",
    ),
    (
        block("The stones", "neutral", 11, 7, 12, 8),
        *_pairs(
            (34, 22),
            ("Kestrel top", "Beacon hill", "open", 11, 0, 12, 7),
            ("Pine hanger", "Black firs", "dense", 0, 0, 11, 11),
            ("Sheepfold", "Old pens", "neutral", 23, 0, 11, 11),
        ),
    ),
    grass=("#5d6b45", "#8c8358"),
    pines=True,
)

BRIDGES = Plan(
    "two-bridges",
    _whole(
        """
        TTT..,,,,,,...%~~~~%...AA.AA...TTT
        TT...,,,,,,....~~~~....AA.AA....TT
        ....hhhh.hh..s.~~~~.k.............
        ....==========BBBBBB=======..%%...
        ...===========BBBBBB========..%...
        ..===..###w#...~~~~...--..===.....
        ..==...#__k#.~~~~~vv~..-...==..TT.
        .===...w___D~~~%..~~~~.....==..TT.
        ===....##D##~~..TT.%~~..%%..==....
        ==..%.......oo..TT..oo...%...===..
        ....%%..yy..oo.k''..oo........====
        """,
        ",_Ah-yv",
        ":+T-hk~",
    ),
    (
        block("The eyot", "hazardous", 12, 7, 10, 8),
        *_pairs(
            (34, 22),
            ("Mill bridge", "Toll bridge", "open", 12, 0, 10, 7),
            ("The mill", "Toll house", "tight", 0, 0, 12, 11),
            ("Pear orchard", "Willow walk", "dense", 22, 0, 12, 11),
        ),
    ),
    grass=("#4f7a3c", "#7c9a4c"),
    masonry="#cdbb9a",
    autumn=0,
)

RAIL_YARD = Plan(
    "rail-yard",
    _whole(
        """
        TT..%%..###w###w###..kk..'''..%%..TT
        T.......#kk++++++k#......'''.......T
        ..%..'''D+++++++++D''''''''''..xx...
        ....''''###w##D####'''kk''''''......
        HHHHHHHHHHHHHHHHHHHHHHHWWWWWWHHHHHHH
        HHHHHHHHHHHHHHHHHHHHHHHWWWWWWHHHHHHH
        ..%%.'''''''k''ccckcc'''''''s''..%..
        .....'''''''''cccccccc''''''''''....
        ...'''''''''''cccccccc'''''''''''...
        ..''''''''''''cccccccc''''''''''''..
        HHHHHHHHHHHHHHHWWWWWWHHHHHHHHHHHHHHH
        """,
        "+xs",
        "_%k",
    ),
    (
        block("Loading dock", "tight", 12, 6, 12, 10),
        *_pairs(
            (36, 22),
            ("Signal copse", "Ash heaps", "neutral", 0, 0, 8, 6),
            ("Engine shed", "Goods shed", "tight", 8, 0, 12, 6),
            ("North siding", "South siding", "dense", 20, 0, 16, 6),
            ("West yard", "East yard", "open", 0, 6, 12, 10),
        ),
    ),
    grass=("#626a43", "#8b8555"),
    masonry="#a8705a",
    autumn=0.5,
)

ABBEY = Plan(
    "abbey",
    _whole(
        """
        TTT..%............-------..TTT
        TT..AA.AA...##ww##.g.g.g-...TT
        ....AA.AA...#x+++#......-.%...
        .%..........x++++x.g.g.g......
        ...hhh.%....#++++#.........%..
        ......##w#x##x++##w##x##......
        ..%...#x+++++++++++++++#..TT..
        ......x++I++I++++I++I++w..TT..
        '''...#++++++++++++++++x......
        .'''''+++++x++I++++++++#..%...
        """,
        "Ag-h",
        "Tyh-",
    ),
    (
        block("The nave", "dense", 6, 5, 18, 10),
        *_pairs(
            (30, 20),
            ("West door", "East window", "open", 0, 5, 6, 10),
            ("Monks' orchard", "Yew walk", "dense", 0, 0, 12, 5),
            ("Lady chapel", "Vestry", "tight", 12, 0, 6, 5),
            ("Graveyard", "Rick yard", "hazardous", 18, 0, 12, 5),
        ),
    ),
    grass=("#4c6c42", "#75884f"),
    masonry="#c9c2ae",
    autumn=0.8,
    ruined=True,
)

BATTLEFIELDS = RIDGE, BRIDGES, RAIL_YARD, ABBEY
