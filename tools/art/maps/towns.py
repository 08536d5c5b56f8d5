"""The battlefields among buildings. `plan.LEGEND` explains the letters."""

from tools.art.maps.plan import Plan, block

ALLEY = Plan(
    "alley",
    """
    _kk_#b__t_#++k+#yy
    ____#_____#++++#''
    #w####D#w###w###''
    ckcccccccccccckccc
    cccccccccccccccccc
    cccccccccccccccccc
    ##D#w#kcc#w##D#ccx
    ++++t#ccc#____#--'
    k++++w'''w_t__w'A'
    kk+++#'O'#___b#'''
    """,
    (
        block("Tenements", "tight", 0, 0, 18, 3),
        block("The alley", "tight", 0, 3, 18, 3),
        block("Cooperage", "dense", 0, 6, 6, 4),
        block("Well court", "neutral", 6, 6, 3, 4),
        block("Lodgings", "tight", 9, 6, 9, 4),
    ),
    masonry="#b5856a",
)

TANK_HUNT = Plan(
    "tank-hunt",
    """
    TTTTTTT..%%...~~~..TTTTT....//^^^^^^
    TTTT.TT...%..~~~~%..TTT..%..//^^^^^^
    TT..TTT......~~~%%.......%%.//^SS^^^
    TT.TT...%%....%%.....hhh....///^^^^/
    T..TT..%%%...................//////.
    .TTT....%....##w#x..................
    ..T...hh.....#++++x...''''''''......
    ......h...%..w+++k#..'''''''''''-...
    .%%.......%%.x++++w.''''''''''''-.TT
    .%%..TT......##x###.''''''''''''-.TT
    .....TT...%.......x.'''''''''''''...
    =======.....%%.....=''''''''''''====
    =====================''''''''''=====
    =====================''''''''''=====
    .......=============='''''''''''....
    hhh.hh.....%%..k....''''''''''''-.%%
    ...........%..AA.AA.''''''''''''-.%.
    .TT..,,,,,....AA.AA..kk''''''yy'-...
    TTTT.,,,,,.%.........###w#D##w###...
    TTT..,,,,,.%%.AA.AA..#kk_______y#.TT
    TT...,,,,,....AA.AA..D_________yw.TT
    TTT..,,,,,...........#k___t____k#..T
    TTTT.......%%..::::..####w###w###.TT
    TTTTTT..%...%..::::..%%.........TTTT
    """,
    (
        block("Fox covert", "dense", 0, 0, 12, 11),
        block("Mill pond", "hazardous", 12, 0, 8, 5),
        block("Ruined mill", "tight", 12, 5, 8, 6),
        block("Watch hill", "neutral", 20, 0, 16, 6),
        block("Sunken lane", "tight", 0, 11, 20, 4),
        block("Depot yard", "open", 20, 6, 16, 12),
        block("Stubble", "open", 0, 15, 11, 9),
        block("Cider orchard", "dense", 11, 15, 9, 9),
        block("Fuel store", "tight", 20, 18, 16, 6),
    ),
    grass=("#66703a", "#96904c"),
    masonry="#bfa588",
    autumn=0.65,
    ruined=True,
)

SMOKE_STREET = Plan(
    "smoke-street",
    """
    TT..%..TT..AA.AA..'''..hhhhh..TT..TT
    T......TT..AA.AA..'''..:::::..TT...T
    ..---.............'''..:::::........
    ......###w###w###.ccc.###w####..%%..
    .TT...#b__#+++kk#.ccc.#t__#_b#...%..
    .TT...w___D+++++D.ccc.D___D__w..TT..
    ......#t__#+++++#.ccc.#___#__#..TT..
    hhh...##w###D#w##kccc.#w#D##w#......
    .....cccccccccccccccccccccckcccs....
    =====ccccccccccccccccccccccccccs====
    =====ccccccccccccccccccccccccccc====
    =====ccccccccccccccccccccccccccc====
    =====ccccccccccccccccccccccccccc====
    =====ccccccccccccccccccccccccccc====
    .....ccckccccccccccccccccccccccs....
    hh....#w#D##w#cccccccccc#w#D#w#s.hhh
    ......#+++++k#cccccccckc#+++++#.....
    ..%%..w++++++DccccOcccccD+++++w..%..
    ...%..#kk+++x#cktccccccc#+tt+k#.%%..
    TT....###D#xx#cccccctkcc###w###.....
    TT...'''''''x''''''''''''''''''..~~.
    T....''yy'''''''--'''--'''k''''.~~~~
    TTT...,,,,,,..TT.........AA.AA..~~~.
    TTTT..,,,,,,.TTTT..%%....AA.AA...%TT
    """,
    (
        block("West gate", "open", 0, 0, 6, 24),
        block("Gardens", "neutral", 6, 0, 25, 3),
        block("Bakery", "tight", 6, 3, 12, 5),
        block("Inn", "tight", 18, 3, 13, 5),
        block("Low street", "tight", 6, 8, 12, 7),
        block("High street", "tight", 18, 8, 13, 7),
        block("Warehouse", "dense", 6, 15, 8, 5),
        block("Market", "open", 14, 15, 10, 5),
        block("Guildhall", "tight", 24, 15, 7, 5),
        block("Back lane", "neutral", 6, 20, 25, 4),
        block("East gate", "open", 31, 0, 5, 24),
    ),
    grass=("#55703f", "#7d8b4c"),
    masonry="#c9b08c",
    autumn=0.2,
)

BATTLEFIELDS = ALLEY, TANK_HUNT, SMOKE_STREET
