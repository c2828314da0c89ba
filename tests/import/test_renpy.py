"""Imports Ren'Py games, and plays the results."""

import hashlib
import json
import tempfile
import textwrap
import unittest
from pathlib import Path

from harness import BUILD, Case

THE_QUESTION = BUILD / "the_question/usr/share/games/renpy/the_question"


class GameTest(Case):
    def start_import(self, files, status=0):
        place = Path(tempfile.mkdtemp(dir=self.folder))
        self.story = place / "story"
        for name, content in files.items():
            self.write(place / "game" / name, content)
        return self.ssfc("import", place / "game", "-o", self.story, "--json", status=status)

    def convert(self, script: str, others: dict[str, str] = {}) -> None:
        files = {"script.rpy": script, **others}
        done = self.start_import({name: textwrap.dedent(text).lstrip("\n").encode() for name, text in files.items()})
        self.report = json.loads(done.stdout)
        self.losses = [(loss["line"], loss["what"]) for loss in self.report["losses"]]
        self.code = "".join(path.read_text("utf-8") for path in sorted(self.story.rglob("*.ssf")))

    def play(self, *typed: str, language: str = "") -> list[str]:
        """The lines and options that the player reads."""
        flags = ["--language", language] if language else []
        done = self.ssfc("run", self.story, "--headless", *flags, typed="".join(line + "\n" for line in typed))
        return [line.strip() for line in done.stdout.splitlines() if not line.startswith(("#", ">"))]

    def check(self, script: str, expected: list[str], *typed: str) -> None:
        self.convert(script)
        self.assertEqual(self.losses, [])
        self.assertEqual(self.report["converted"], self.report["statements"])
        self.assertEqual(self.play(*typed), expected)


class Flow(GameTest):
    def test_labels_fall_through_and_a_jump_keeps_the_return_stack(self) -> None:
        self.check("""
            label start:
                call errand(2)
                "Back with [_return]."
                call errand
            label .evening:
                "Evening."
            label night:
                jump shop
            label errand(n=1):
                "Errand [n]."
                jump shop
            label shop:
                "Shop."
                return 7
            """, ["Errand 2.", "Shop.", "Back with 7.", "Errand 1.", "Shop.", "Evening.", "Shop.", "[end shop]"])
        self.assertIn("action errand(n: int = 1) {", self.code)
        self.assertIn("scene night {", self.code)

    def test_a_label_inside_a_block_runs_on_into_what_follows_the_block(self) -> None:
        self.check("""
            label start:
                $ n = 0
                jump inside
                while n < 2:
                    if n == 9:
                        label inside:
                        "Inside."
                    else:
                        "Turn [n]."
                    $ n += 1
                $ where = "room_" + str(n)
                call expression where
                "Done."
                return
            label room_2:
                "Room."
            """, ["Inside.", "Turn 1.", "Room.", "Done.", "[end start]"])

    def test_a_parameter_is_seen_by_the_labels_that_follow(self) -> None:
        self.check("""
            label start:
                call outer(1)
                return
            label outer(n):
                call inner(n + 1)
                return
            label inner(n):
            label more:
                "[n]"
            """, ["2", "[end start]"])

    def test_menus(self) -> None:
        self.check("""
            define e = Character("Eve")
            default asked = set()
            label start:
                menu topics:
                    set asked
                    e "Well?"
                    "Rain":
                        jump topics
                    "Secret" if len(asked) == 1:
                        jump topics
                "No more."
            """, ["Eve: Well?", "1) Rain", "Eve: Well?", "1) Secret", "No more.", "[end topics]"], "1", "1")


class Words(GameTest):
    def test_a_negative_index_counts_from_the_end(self) -> None:
        self.check('''
            default xs = [1, 2, 3, 4]
            label start:
                $ xs.pop(-2)
                $ xs.insert(-1, 9)
                "[xs[0]] [xs[1]] [xs[2]] [xs[3]]"
        ''', ["1 2 9 4", "[end start]"])

    def test_dialogue(self) -> None:
        self.check('''
            # The cast.
            define e = Character("[who]", what_prefix="<", what_suffix=">")
            define n = Character(None, kind=nvl)
            default who = "eve"
            default ratio = 0.256
            label start:
                e "{b}One{w} two{/b}"  # Two clicks.
                "Guard" "[[sic] {{x} 100%% ${{y} \\"[who!c]\\" [ratio:.1f]"
                extend " More."
                n """
                First
                page.

                Second.
                """
                nvl clear
                $ who = renpy.input("Name?", length=5).strip() or "Ann"
                e "Hi, [e]."
            ''', ["eve: <One", "[extend]  two>", 'Guard: [sic] {x} 100% ${y} "Eve" 0.3', "[extend]  More.",
                  "First page.", "Second.", "[ask] Name?", "Ann: <Hi, Ann.>", "[end start]"], "")
        for kept in ("// The cast.\ncharacter e", "// Two clicks.", '"<[b]One[/b]"', 'text_mode "nvl"'):
            self.assertIn(kept, self.code)

    def test_translations_are_found_by_id(self) -> None:
        def name(code: str) -> str:
            return "start_" + hashlib.md5(code.encode() + b"\r\n").hexdigest()[:8]

        again = name('e "Again."')
        self.convert("""
            define e = Character(_("Eve"))
            default coins = 2
            label start:
                e "Again."
                e "Again."
                "[coins] coins."
                menu:
                    "Go":
                        return
            """, {"tl/french/script.rpy": f"""
            translate french {again}_1:
                e "Encore."
            translate french {again}:
                e "Bis."
            translate french {name('"[coins] coins."')}:
                "Des \\"sous\\"."
            translate french strings:
                old "Go"
                new "Va, [coins]"
                old "Eve"
                new "Ève"
            """})
        self.assertEqual(self.play("1", language="fr"),
                         ["Ève: Bis.", "Ève: Encore.", 'Des "sous".', "1) Go", "[end start]"])
        self.assertEqual([line for line, _ in self.losses], [9])


class Python(GameTest):
    def test_expressions_give_what_python_does(self) -> None:
        sources = [
            "7 / 2", "-7 // 2", "-7 % 3", "2 ** 5 - -1", "round(2.5)", "round(3.5)", "1 < 2 < 2", "True + 1",
            "max(1, 4, 2)", "not 0 and 'a' in 'cat'", "'' or 'b'", "3 if [] else 4", "[1, 2, 3][-1]",
            "sum([1, 2, 3][1:])", "'abc'[:-1]", "{'a': 1}.get('b', 5)", "'%02d:%s' % (7, 'x')",
            "'{} {n}'.format(1, n=2)", "f'{1 + 1}!'", "4 in range(4)", "'-'.join(sorted(['b', 'a']))",
            "' Ab '.strip().upper()", "'abc'.endswith('bc')", "len(set([1, 1] + [2]))",
        ]
        lines = "".join(f'    $ v{at} = {source}\n    "[v{at}]"\n' for at, source in enumerate(sources))
        self.check("label start:\n" + lines, [str(eval(source)) for source in sources] + ["[end start]"])

    def test_variables_take_one_type(self) -> None:
        self.check("""
            define fare = 3
            define debt = 0
            default score = None
            default answer = None
            default mood = False
            label start:
                if score is None and not score and not mood and not persistent.seen:
                    $ score = 0; debt += fare
                $ answer = False
                $ mood = "glad"
                $ undeclared = 1
                $ undeclared /= 2
                if score is not None and answer is not None and not answer:
                    "[score] [debt] [mood] [undeclared]"
            """, ["0 3 glad 0.5", "[end start]"])
        self.assertIn("const fare = 3\nvar debt = 0\n", self.code)
        self.assertIn("persistent var seen = off", self.code)

    def test_init_runs_in_order_of_priority(self) -> None:
        self.check("""
            default total = base + 1
            init 2 python:
                base *= 10
            init offset = -1
            define base = 4
            label start:
                "[total]"
            """, ["41", "[end start]"])

    def test_functions_and_classes(self) -> None:
        self.check("""
            init python:
                class Item:
                    def __init__(self, name, price=1):
                        self.name = name
                        self.price = price

                class Bag(object):
                    def __init__(self):
                        self.items = []
                    def add(self, item):
                        self.items.append(item)
                    def worth(self):
                        total = 0
                        for item in self.items: total += item.price
                        return total

                def spend(n, tip=0):
                    global coins
                    if n > coins:
                        paid = False
                    else:
                        coins -= n + tip
                        paid = True
                    return paid
            default coins = 10
            default bag = Bag()
            label start:
                $ bag.add(Item("rope", price=3))
                $ bag.add(Item("pin"))
                $ paid = spend(bag.worth(), tip=1)
                python:
                    dear = [item.name for item in bag.items if item.price > 1]
                    first = dear.pop()
                "[paid] [coins] [first]"
            """, ["True 5 rope", "[end start]"])
        self.assertIn("record Item(", self.code)
        self.assertIn("func Bag_worth(self: Bag) -> int", self.code)


class Tuples(GameTest):
    def test_mixed_items_are_read_changed_and_unpacked(self) -> None:
        self.check("""
            default stock = [["rope", 3], ["lamp", 12]]
            default total = 0
            init python:
                def reprice(name, price):
                    for ware in stock:
                        if ware[0] == name:
                            ware[-1] = price
            label start:
                python:
                    reprice("lamp", 10)
                    stock.append(["oil", 1])
                    for name, price in stock:
                        total += price
                    best = ("map", 7.5, True)
                    title, cost, rare = best
                    rest = cost % 2
                "[total] [title] [rest] [rare]"
            """, ["14 map 1.5 True", "[end start]"])

    def test_an_index_that_is_worked_out_is_listed(self) -> None:
        self.convert("""
            default ware = ("rope", 3)
            default at = 1
            label start:
                $ part = ware[at]
            """)
        self.assertEqual(self.losses, [(4, "this assignment")])

    def test_a_menu_is_made_from_pairs(self) -> None:
        self.check("""
            default fares = [("Bus", 2), ("Cab", 9)]
            label start:
                $ way = renpy.display_menu([("North", "n"), ("South", "s")])
                $ fare = renpy.display_menu(fares)
                "[way] [fare]"
            """, ["1) North", "2) South", "1) Bus", "2) Cab", "s 9", "[end start]"], "2", "2")


class Comprehensions(GameTest):
    def test_dicts_and_sets_are_made(self) -> None:
        self.check("""
            label start:
                $ sizes = {word: len(word) for word in ["a", "bcd", "ef"] if word != "a"}
                $ odd = {n % 2 for n in range(5)}
                $ counts = len(sizes) * 10 + len(odd)
                "[counts] [sizes['bcd']]"
            """, ["22 3", "[end start]"])


class Engine(GameTest):
    def test_arguments_may_be_named(self) -> None:
        self.check("""
            label start:
                $ place = renpy.random.choice(seq=["quay"])
                $ renpy.call(label=place)
                $ renpy.call(label="quay")
                return
            label quay:
                "Quay."
                return
            """, ["Quay.", "Quay.", "[end start]"])

    def test_achievements_are_won_and_asked_for(self) -> None:
        self.check("""
            label start:
                $ achievement.grant("early")
                $ achievement.sync()
                $ renpy.log("won")
                if achievement.has("early") and not achievement.has("late"):
                    "Only early."
            """, ["[achievement early]", "Only early.", "[end start]"])

    def test_named_stores_keep_their_variables_apart(self) -> None:
        self.check("""
            default coins = 1
            default bank.coins = 20
            init python in shop:
                coins = 300
            label start:
                $ shop.coins += bank.coins
                "[coins] [bank.coins] [shop.coins]"
            """, ["1 20 320", "[end start]"])

    def test_the_quick_menu_follows_its_variable(self) -> None:
        self.check("""
            default quick_menu = True
            label start:
                $ quick_menu = False
                "Alone."
            """, ["Alone.", "[end start]"])
        self.assertIn("if quick_menu { player_quick_menu }", self.code)

    def test_kinetic_tags_move_and_their_strength_is_listed(self) -> None:
        self.convert("""
            init python:
                def bounce_tag(tag, argument, contents):
                    return contents
                def scare_tag(tag, argument, contents):
                    return contents
            label start:
                "{bt}Up{/bt} {sc=9}down{/sc}"
            """)
        self.assertIn('"[wave]Up[/wave] [shake]down[/shake]"', self.code)
        self.assertIn((7, "the strength of the text tag `{sc}`"), self.losses)


class Losses(GameTest):
    def test_a_definition_is_listed_once_and_the_story_still_plays(self) -> None:
        self.convert("""
            default today = datetime.date.today()
            label start:
                if today.day == 1:
                    "First."
                "It is [today]."
                $ found = 0
                while found == 0:
                    $ found = open("marker").read()
                teleport north
                "End."
            """)
        self.assertEqual(self.play(), ["It is [today].", "End.", "[end start]"])
        self.assertEqual([line for line, _ in self.losses], [1, 7, 8, 9])
        self.assertEqual(self.report["losses"][0]["statements"], 2)
        self.assertEqual((self.report["converted"], self.report["statements"]), (3, 8))
        for original in ("// default today = datetime.date.today()", "// if today.day == 1:", "// teleport north"):
            self.assertEqual(self.code.count(original), 1)

    def test_what_the_checker_refuses_is_stubbed(self) -> None:
        self.convert("""
            label start:
                python:
                    for n in [1, 2]:
                        n += 1
                "End."
            """)
        self.assertEqual(self.losses, [(4, "SSF does not allow this here")])
        self.assertEqual(self.play(), ["End.", "[end start]"])

    def test_a_change_that_python_would_share_is_listed(self) -> None:
        self.convert("""
            default a = [1]
            label start:
                $ b = a
                $ a.append(2)
            """)
        self.assertEqual([line for line, _ in self.losses], [3])

    def test_nothing_is_taken_from_a_list_whose_items_were_lost(self) -> None:
        self.convert("""
            define words = load_words()
            default spare = ["a"]
            label start:
                $ spare = words
                $ word = None
                while word is None:
                    $ word = renpy.random.choice(spare)
                $ words = ["b"]
                "End."
            """)
        self.assertEqual(self.play(), ["End.", "[end start]"])
        self.assertEqual([line for line, _ in self.losses], [1, 6, 7])

    def test_the_script_under_a_games_own_statement_is_kept(self) -> None:
        self.convert("""
            python early:
                renpy.register_statement("aside", parse=read_aside, block="script")
            label start:
                aside left:
                    "Psst."
            """)
        self.assertEqual(self.play(), ["Psst.", "[end start]"])
        self.assertIn((4, "the statement `aside`"), self.losses)

    def test_a_deep_expression_is_stubbed(self) -> None:
        self.convert(f"label start:\n    $ a = {'(' * 5000}1{')' * 5000}\n    $ b = 1{' + 1' * 5000}\n")
        self.assertEqual([line for line, _ in self.losses], [2, 3])


class Files(GameTest):
    def test_an_editors_habits_make_no_difference(self) -> None:
        plain = b'label start:\n    if True:\n        "One\n        line."  # Why.\n    return\n'
        results = []
        for script in (plain, b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n").replace(b"    ", b"\t").rstrip()):
            self.start_import({"part/one.rpy": script})
            results.append((self.story / "part/one.ssf").read_text())
        self.assertEqual(results[0], results[1])
        self.assertIn('"One line."', results[0])

    def test_bad_input_is_reported_by_line(self) -> None:
        deep = "".join(" " * depth + "if True:\n" for depth in range(1, 500)).encode()
        for script, report in [
            (b'    "Open\n', "2: this string is never closed"),
            (b"    $ f(\n", "2: a bracket on this line is never closed"),
            (b"    pass\n  pass\n", "3: this line's indentation matches no block above it"),
            (b"    pass\n      pass\n", "3: this line is indented, but the line above does not end with `:`"),
            (b"label start:\n", "2: the label `start` is already at a.rpy:1"),
            (b"    else:\n        pass\n", "2: this `else` follows no `if`"),
            (b'    menu:\n        "Well?"\n', "2: this menu has no options"),
            (deep, "65: blocks are nested too deeply"),
        ]:
            with self.subTest(report):
                done = self.start_import({"a.rpy": b"label start:\n" + script}, status=1)
                self.assertEqual(done.stderr, f"a.rpy:{report}\n")
                self.assertFalse(self.story.exists())


@unittest.skipUnless(THE_QUESTION.is_dir(), "scripts/test unpacks it from Debian's renpy-thequestion")
class TheQuestion(GameTest):
    def test_it_plays_to_both_endings_and_in_french(self) -> None:
        self.story = self.folder / "story"
        report = json.loads(self.ssfc("import", THE_QUESTION, "-o", self.story, "--json").stdout)
        self.assertEqual(report["converted"], report["statements"])
        self.assertEqual(self.play("1", "2")[-1], "[end marry]")
        english, french = self.play("2"), self.play("2", language="fr")
        self.assertEqual(english[-1], "[end later]")
        self.assertEqual(set(english) & set(french), {"[end later]"})


if __name__ == "__main__":
    unittest.main()
