"""Walks on maps: the explorer against a search of every cell, and saves against patches."""

import json
import random
import re
import unittest

from harness import PICTURE, Case, scene

STEPS = [(0, 1), (-1, 0), (1, 0), (0, -1)]


def tmx(rows, objects):
    """`#` is a wall. An object is (name, class, x, y, solid)."""
    cells = ",".join("2" if cell == "#" else "1" for row in rows for cell in row)
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    things = "".join(f'<object id="{at + 1}" name="{name}" type="{group}" x="{x * 16}" y="{y * 16}" width="16" '
                     f'height="16">{solid if blocks else ""}</object>\n'
                     for at, (name, group, x, y, blocks) in enumerate(objects))
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return (f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">\n'
            '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">'
            f'<image source="t.gif" width="32" height="16"/><tile id="1">{solid}</tile></tileset>\n'
            f'<layer {size}><data encoding="csv">{cells}</data></layer>\n<objectgroup>\n{things}</objectgroup></map>')


class WithMap(Case):
    def lay_out(self, rows, objects, script=None):
        self.write("story/maps/t.gif", PICTURE)
        self.write("story/maps/m.tmx", tmx(rows, objects))
        if script:
            self.write("story/story.ssf", script)


class Puzzle:
    """Levers that open and shut gates, on a random map, and what the manual says that they come to."""

    def __init__(self, seed):
        dice = random.Random(seed)
        self.rows = ["".join("#" if dice.random() < 0.3 else "." for _ in range(7)) for _ in range(3)]
        self.floor = {(x, y) for y, row in enumerate(self.rows) for x, cell in enumerate(row) if cell == "."}
        names = ["start", "g0", "g1", "g2", "a", "b", "c", "east", "west"]
        self.at = dict(zip(names, dice.sample(sorted(self.floor), len(names))))
        self.shut = frozenset(name for name in names[1:4] if dice.random() < 0.7)
        # Each is (object or None, touch, once, gates and whether they shut).
        self.options = [(lever, dice.random() < 0.4, dice.random() < 0.7,
                         [(gate, dice.random() < 0.45) for gate in dice.sample(names[1:4], dice.randint(1, 2))])
                        for lever in ["a", "b", "c", dice.choice([None, "g0"])]]

    def objects(self):
        return [(name, "", x, y, name in self.shut) for name, (x, y) in self.at.items()]

    def script(self):
        lines = [f'"Use {at}" {"once" * once} {f"object={json.dumps(lever)} " + "touch" * touch if lever else ""} {{ '
                 + "; ".join(f'map_object "{gate}" solid={"on" if shuts else "off"}' for gate, shuts in gates) + " }"
                 for at, (lever, touch, once, gates) in enumerate(self.options)]
        lines += [f'"Leave {way}" object="{way}" {{ ending "{way}" }}' for way in ["east", "west"]]
        return scene('tile_map "m" at="start"\nwhile on { choice {\n' + "\n".join(lines)
                     + '\notherwise { ending "stuck" }\n} }')

    def open_cells(self, shut):
        return self.floor - {self.at[gate] for gate in shut}

    def region(self, cell, shut):
        free, found = self.open_cells(shut), [cell]
        for x, y in found:
            found += [(x + dx, y + dy) for dx, dy in STEPS if (x + dx, y + dy) in free - set(found)]
        return set(found)

    def stands(self, name, touch, region):
        x, y = self.at[name]
        if touch and (x, y) in region:
            return {(x, y)}
        return region & {(x + dx, y + dy) for dx, dy in STEPS + [(0, 0)]}

    def following(self, cell, shut, used):
        region = self.region(cell, shut)
        after = {way for way in ["east", "west"] if self.stands(way, False, region)}
        for at, (lever, touch, once, gates) in enumerate(self.options):
            for x, y in [] if at in used else self.stands(lever, touch, region) if lever else region:
                now = shut
                for gate, shuts in gates:
                    now = now | {gate} if shuts else now - {gate}
                    x, y = min(self.open_cells(now), key=lambda to: (abs(to[0] - x) + abs(to[1] - y), -to[1], to[0]))
                after.add(((x, y), now, used | {at} if once else used))
        return after or {"stuck"}

    def solve(self):
        """The endings that can be reached, and whether some state can reach none."""
        graph, todo = {}, [(self.at["start"], self.shut, frozenset())]
        while todo:
            state = todo.pop()
            if state not in graph and not isinstance(state, str):
                graph[state] = self.following(*state)
                todo += graph[state]
        endings = {one for after in graph.values() for one in after if isinstance(one, str)}
        can_end = set(endings)
        while more := {state for state, after in graph.items() if state not in can_end and after & can_end}:
            can_end |= more
        return endings, any(state not in can_end for state in graph)


class Proofs(WithMap):
    def explore(self, status):
        return json.loads(self.ssfc("explore", "story", "--json", "--out", "out", status=status).stdout)

    def test_it_agrees_with_a_search_of_every_cell(self):
        seen = set()
        for seed in range(40):
            with self.subTest(seed=seed):
                puzzle = Puzzle(seed)
                self.lay_out(puzzle.rows, puzzle.objects(), puzzle.script())
                endings, locks = puzzle.solve()
                report = self.explore(status=int(locks or len(endings) < 3))
                self.assertIs(report["complete"], True)
                self.assertEqual({name for name, one in report["endings"].items() if one["reachable"]}, endings)
                self.assertEqual(any(one["kind"] == "soft-lock" for one in report["findings"]), locks)
                for name in endings:
                    played = (self.folder / report["endings"][name]["walkthrough"]).read_text()
                    self.assertIn(f"[end {name}]", played)
                    self.assertNotRegex(played, r"\[error|\[no match")
                seen |= endings | {locks}
        self.assertEqual(seen, {"east", "west", "stuck", True, False})

    def test_a_key_behind_its_own_door(self):
        script = scene('''var has_key = off
            tile_map "m" at="start"
            while on { choice {
                "Take the key" once object="key" { has_key = on }
                "Unlock" once object="door" if has_key { map_object "door" solid=off }
                "Leave" object="exit" { ending "out" }
                "Wait" { }
            } }''')
        fixed = [("start", "", 1, 0, False), ("door", "", 3, 0, True), ("exit", "", 6, 0, False)]
        self.lay_out(["......."], fixed + [("key", "", 0, 0, False)], script)
        self.assertEqual(self.explore(status=0)["findings"], [])
        self.lay_out(["......."], fixed + [("key", "", 5, 0, False)])
        report = self.explore(status=1)
        self.assertEqual(report["endings"], {"out": {"reachable": False}})
        self.assertIn("soft-lock", [one["kind"] for one in report["findings"]])
        self.assertIn("no path leads to `key`", self.ssfc("explore", "story", status=1).stderr)

    def test_each_member_of_a_group_is_tried(self):
        self.lay_out(["......."], [("start", "", 0, 0, False)] + [(f"c{x}", "chests", x, 0, False) for x in (2, 4, 6)],
                     scene('tile_map "m"\nchoice { "Open" object="chests" met=chest {\n'
                           'if chest == "c6" { ending "gold" } } }\nending "dust"'))
        self.assertIn("> 1 c6\n", (self.folder / self.explore(status=0)["endings"]["gold"]["walkthrough"]).read_text())


class Patches(WithMap):
    SCRIPT = scene('''tile_map "m" at="start"
        while on { choice {
            "Pull" once object="lever" { map_object "gate" solid=off }
            "Leave" object="road" { ending "away" }
            "Wait" { }
        } }''')
    OBJECTS = [("start", "", 0, 1, False), ("lever", "", 1, 0, False), ("gate", "", 3, 1, True),
               ("road", "", 8, 0, False)]
    ROWS = ["...#.....", ".........", "...#....."]

    def play(self, typed):
        return self.ssfc("run", "story", "--headless", "--saves", "saves", typed=typed).stdout

    def loaded(self, rows, objects=OBJECTS, script=SCRIPT):
        self.lay_out(self.ROWS, self.OBJECTS, self.SCRIPT)
        self.play("1\n:walk 6,2\n:save a\n")
        self.lay_out(rows, objects, script)
        said = self.play(":load a\n:state\n")
        self.assertIn("[map_object gate solid=off]", said)
        return re.search(r"\[loaded a ?(\w*)\]", said)[1], re.search(r"\[tile_map m at=(.*)\]", said)[1]

    def test_the_cell_is_kept(self):
        self.assertEqual(self.loaded(self.ROWS), ("", "6,2"))
        self.assertEqual(self.loaded(["..##.....", ".........", "...#....."]), ("recomputed", "6,2"))

    def test_a_cell_that_is_walled_in_is_left_for_the_nearest(self):
        self.assertEqual(self.loaded(["...#.....", ".........", "...#.##.."]), ("recomputed", "7,2"))
        self.assertEqual(self.loaded(["...#.....", ".....##..", "...#.#.#."]), ("recomputed", "4,2"))
        smaller = self.OBJECTS[:3] + [("road", "", 4, 0, False)]
        self.assertEqual(self.loaded(["...#.", "....."], smaller), ("recomputed", "4,1"))

    def test_so_it_is_when_the_route_can_no_longer_be_walked(self):
        behind = [("lever", "", 7, 0, False) if one[0] == "lever" else one for one in self.OBJECTS]
        self.assertEqual(self.loaded(self.ROWS, behind), ("restored", "6,2"))
        self.assertEqual(self.loaded(["...#.....", ".....##..", "...#.#.#."], behind), ("restored", "4,2"))

    def test_a_save_on_a_map_that_is_gone_still_loads(self):
        self.lay_out(self.ROWS, self.OBJECTS, self.SCRIPT)
        self.play("1\n:walk 6,2\n:save a\n")
        self.write("story/story.ssf", re.sub(r'tile_map.*|object="\w+"|map_object "gate" solid=off', "", self.SCRIPT))
        self.assertIn("[end away]", self.play(":load a\nLeave\n"))


if __name__ == "__main__":
    unittest.main()
