"""Battlefields that one side must cross. `plan.LEGEND` explains the letters."""

from tools.art.maps.plan import Plan, block

WINTER_WOOD = Plan(
    "winter-wood",
    """
    TTTTTTTT..%..TTTTTT...%..TTTTTTTTT
    TTTT.TT.......TTTT........TTT..TTT
    TT.......TT.........TT..........TT
    T..TT....TT..%%.....TT..###w#.....
    ...TT.........%.........#b__#..%..
    .......%...TT....kk.....w___D.....
    TT.....%%..TT...........##D##...TT
    TT..............TT...%...''.....TT
    .....TT.....%...TT.......''..s....
    ==...TT..............======..s....
    =======......==============.......
    ..==================....==========
    .......=======......%......=======
    TT..%...........~~~....TT.........
    TT.....TT..%...~~~~~...TT...--....
    ...TT..TT......~~~~%.........-..TT
    ...TT.......TT..~~....%%........TT
    T.......%...TT......TT.%...TT.....
    TTT..TT...........TTTT.....TT..TTT
    TTTTTTTTT..%..TTTTTTTTT..%...TTTTT
    """,
    (
        block("Deep wood", "dense", 0, 0, 9, 10),
        block("Badger sett", "dense", 0, 10, 9, 10),
        block("Timber stacks", "neutral", 9, 0, 14, 9),
        block("The ride", "open", 9, 9, 14, 4),
        block("Black pool", "hazardous", 9, 13, 14, 7),
        block("Forester's hut", "tight", 23, 0, 11, 8),
        block("Road block", "open", 23, 8, 11, 5),
        block("Wood's end", "dense", 23, 13, 11, 7),
    ),
    grass=("#a9b7c2", "#d0d7dc"),
    masonry="#8f7254",
    autumn=0,
    pines=True,
    snow=True,
)

HARBOUR = Plan(
    "harbour",
    """
    TT..AA..###w###.cc.###w##w###..%TT
    T...AA..#b__t_#.cc.#kk++++++#...%T
    ........w_____D.cc.D++++++kk#.....
    hhh.hh..##D#w##.cc.#+++k++++w..kk.
    ......ccccccccccccc##D###w###ccccc
    ====cccccckccccccccccccccccccccccc
    ====ccccccccccccccccckcccccccskccc
    ....cc##w#D##cccOccccccccccccccccc
    .%..cc#k++++#ccccccc###D#w#ccccccc
    ....ccD+++++wcctcccc#k____#cccckcc
    TT..cc#++kk+#cctcccc#_____Dccccccc
    TT..cc###D###ccccckc##w#D##cc~~~~~
    ....cccccccccccccccccccccccccBBBBB
    .%.ccckkcccccccccccccccccccccBBBBB
    ...ccccccccckcccccckkcccccckc~~~~~
    ..%''ccccccccccccccccccccccc~~vvv~
    %'''~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ''~~~~vvv~~~~~vvvv~~~~vvv~~~~~~~~~
    ~~~~~~~~~~~~~~vvvv~~~~~~~~~~vv~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    """,
    (
        block("Coast road", "neutral", 0, 0, 6, 16),
        block("Net lofts", "tight", 6, 0, 9, 7),
        block("Chandlery", "dense", 6, 7, 7, 5),
        block("Fish market", "open", 13, 7, 7, 9),
        block("Rope walk", "tight", 15, 0, 13, 7),
        block("Customs house", "tight", 20, 7, 8, 9),
        block("West quay", "open", 6, 12, 7, 4),
        block("Ferry stage", "open", 28, 0, 6, 16),
        block("The basin", "hazardous", 0, 16, 34, 4),
    ),
    grass=("#5a7448", "#8d9660"),
    masonry="#d6cfbf",
)

BATTLEFIELDS = WINTER_WOOD, HARBOUR
