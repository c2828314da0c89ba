"""The town's map, and that of `ssfc new --template town`."""

from tiles import Spot

TOWN = """
    ....................~~......
    P.T.P.T.....P.T.P...~~P.T.P.
    ....................~~......
    T.................T.~~......
    ..,.................~~......
    ...B....oW..oS....,.~~......
    P...#############...~~.C....
    ..,.#############.s.~~.,.#,o
    ....#####fff########==####,,
    T...#####Fff#####...~~.,,,,o
    ..s.#############.,.~~......
    .,...n.##.,.........~~.n..T.
    P......##.........T.~~..,...
    .......##.T.........~~......
    ..,b.s.##..,oH..o.,.~~P.T...
    #################...~~....P.
    ..o.,...o...,...o...~~.,....
""".split()

TOWN_SPOTS = [
    Spot("kerb", 4, 15), Spot("doorstep", 14, 15), Spot("square", 8, 6), Spot("bus", 3, 14),
    Spot("bakery", 5, 5), Spot("tower", 10, 5), Spot("shop", 15, 5), Spot("cottage", 25, 6),
    Spot("welcome", 5, 14, "signs"), Spot("minutes", 2, 10, "signs"), Spot("warning", 18, 7, "signs"),
    Spot("sentry", 20, 8, properties={"solid": True}, stamp="g"),
    Spot("goose", 23, 8, properties={"sheet": "walk/goose.png", "patrol": "lawn"}),
    Spot("lawn", 23, 8, route=[(0, 0), (3, 0), (3, 1), (0, 1)]),
    Spot("constable", 7, 7, properties={"sheet": "walk/constable.png", "patrol": "beat"}),
    Spot("beat", 7, 7, route=[(0, 0), (6, 0), (6, 3), (0, 3)]),
]

VILLAGE = """
    ...........~~...
    ......T.P..~~.P.
    ...........~~...
    .......,...~~.,.
    .S....o....~~...
    ...########==##.
    .,.#....,..~~.,.
    ...#.......~~...
    T..#.n..P..~~.T.
""".split()

VILLAGE_SPOTS = [
    Spot("start", 5, 5), Spot("shop", 3, 4), Spot("meadow", 14, 5),
    Spot("goose", 11, 5, properties={"solid": True}, stamp="g"),
    Spot("constable", 6, 5, properties={"sheet": "walk/constable.png", "patrol": "beat"}),
    Spot("beat", 6, 5, route=[(0, 0), (3, 0), (3, 1), (0, 1)]),
]
