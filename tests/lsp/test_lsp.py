"""Each feature of `ssfc lsp`. In a script, `‸` marks the cursor."""

import json
import os
import random
import unittest

from harness import PICTURE, SOUND, Case
from lsp_client import Client, Refused, applied, offset, position

CAST = """// She keeps the light.
character anna "Anna"
// How far she believes you.
var trust = 0
enum Mood { wary, warm }
func twice(n: int, plus: int = 0) -> int = n * 2 + plus
// Counts things aloud.
action count(what: string, n: int = 1) { "${n} ${what}" }
on "bell" (times: int) { trust += times }
scene cellar {
    var wet = on
    load_image "door" "pier"
    sprite "rat" "door"
    tag "key"
    action search { }
}
"""


class Session(Case):
    def setUp(self):
        super().setUp()
        for asset in ("graphics/pier.png", "graphics/anna/sad.png", "graphics/anna/calm.png", "audio/waves.ogg"):
            self.write(asset, SOUND if asset.startswith("audio") else PICTURE)
        self.write("manifest.smf", "init_scene = cellar;")
        self.write("cast.ssf", CAST)
        self.client = Client(self.folder, str(self.ssfc_path))
        self.addCleanup(lambda: self.assertEqual(self.client.close(), 0))

    def uri(self, name="scenes/pier.ssf"):
        return (self.folder / name).as_uri()

    def open(self, script, name="scenes/pier.ssf"):
        self.text = script.replace("‸", "")
        self.client.open(self.uri(name), self.text)
        self.at = {"textDocument": {"uri": self.uri(name)}, "position": position(script, max(script.find("‸"), 0))}

    def ask(self, method, script=None, **more):
        if script is not None:
            self.open(script)
        return self.client.request("textDocument/" + method, self.at | more)

    def kinds(self, name="scenes/pier.ssf"):
        self.client.request("workspace/symbol", {"query": "?"})
        return [one["code"] for one in self.client.diagnostics.get(self.uri(name), [])]

    def covered(self, span):
        return self.text[offset(self.text, span["start"]):offset(self.text, span["end"])]


class Diagnostics(Session):
    def test_follow_edits_across_files(self):
        self.open('scene pier {\r\n    "😀桟 ${trust}"\r\n}\r\n')
        self.assertEqual(self.kinds(), [])
        self.open(CAST.replace("var trust", "var faith").replace("trust +=", "faith +="), "cast.ssf")
        self.assertEqual(self.kinds(), ["unknown-variable"])
        start, end = {"line": 1, "character": 11}, {"line": 1, "character": 16}
        self.assertEqual(self.client.diagnostics[self.uri()][0]["range"], {"start": start, "end": end})
        self.client.change(self.uri(), start, end, "faith")
        self.assertEqual(self.kinds(), [])
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri("cast.ssf")}})
        self.assertEqual(self.kinds(), ["unknown-variable"])

    def test_follow_the_disk_and_the_manifest(self):
        self.open('scene pier { music "rain" }')
        self.assertEqual(self.kinds(), ["missing-asset"])
        self.write("audio/rain.ogg", SOUND)
        self.write("more.ssf", "scene more { jump nowhere }")
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertEqual((self.kinds(), self.kinds("more.ssf")), ([], ["unknown-scene"]))
        self.open("init_scene = peir;", "manifest.smf")
        self.assertEqual(self.kinds("manifest.smf"), ["unknown-scene"])

    def test_follow_a_map(self):
        self.write("maps/yard.tmx", '<map\n orientation="isometric"/>')
        self.open('scene pier { tile_map "yard" }')
        self.assertEqual(self.kinds("maps/yard.tmx"), ["unsupported-map"])
        self.assertEqual(self.client.diagnostics[self.uri("maps/yard.tmx")][0]["range"]["start"],
                         {"line": 1, "character": 13})
        self.write("maps/yard.tmx", '<map width="1" height="1" tilewidth="8" tileheight="8"/>')
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertEqual(self.kinds("maps/yard.tmx"), [])
        offered = self.ask("completion", 'scene pier { tile_map "‸" }')["items"]
        self.assertEqual([item["label"].strip('"') for item in offered], ["yard"])
        self.write("video/dawn.webm", "")
        offered = self.ask("completion", 'scene pier { video "‸" }')["items"]
        self.assertEqual([item["label"].strip('"') for item in offered], ["dawn"])

    def test_a_file_that_cannot_be_used_until_it_is_replaced(self):
        self.write("audio/waves.ogg", "version https://git-lfs.github.com/spec/v1\n")
        self.write("theme.json", '{\n"title": {"logo": "audio/surf.ogg"}}')
        self.write("audio/surf.ogg", SOUND)
        self.open('scene pier { music "waves" }')
        self.assertEqual((self.kinds(), self.kinds("theme.json")), (["unusable-asset"], ["unusable-asset"]))
        self.assertEqual(self.covered(self.client.diagnostics[self.uri()][0]["range"]), '"waves"')
        self.assertEqual(self.client.diagnostics[self.uri("theme.json")][0]["range"]["start"]["line"], 1)
        os.utime(self.write("audio/waves.ogg", SOUND), (1e9, 1e9))
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertEqual(self.kinds(), [])

    def test_stories_without_a_manifest_stay_apart(self):
        (self.folder / "manifest.smf").unlink()
        for name in ("one", "two"):
            self.write(name + "/story.ssf", "scene start { }")
            self.open("action wave { jump start }", name + "/parts/more.ssf")
            self.assertEqual(self.client.request("ssf/story", self.at), str(self.folder / name))
            self.assertEqual(self.kinds(name + "/parts/more.ssf"), [])

    def test_every_spelling_of_a_uri_is_one_file(self):
        self.write("Hello!/a.ssf", "scene a { jump nowhere }")
        self.open("scene pier { }")
        self.assertEqual(self.kinds("Hello!/a.ssf"), ["unknown-scene"])
        spelt = self.uri("Hello!/a.ssf").replace("%21", "!").replace("file://", "file://localhost")
        self.client.open(spelt, "scene a { jump nowhere }")
        self.assertEqual((self.kinds("Hello!/a.ssf"), len(self.client.diagnostics[spelt])), ([], 1))
        self.client.change(self.uri("Hello!/a.ssf"), *[{"line": 0, "character": at} for at in (15, 22)], "pier")
        self.kinds()
        self.assertEqual(self.client.diagnostics[spelt], [])

    def test_po_files(self):
        wrong = 'msgid "Hi ${trust}."\nmsgstr "😀 ${trsut}."\n'
        self.write("lang/fr.po", wrong)
        self.open('scene pier { "Hi ${trust}." }')
        self.assertEqual(self.kinds("lang/fr.po"), ["unknown-placeholder"])
        self.write("lang/fr.po", wrong.replace("trsut", "trust"))
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertEqual(self.kinds("lang/fr.po"), [])
        self.open(wrong, "lang/fr.po")
        self.assertIsNone(self.ask("formatting"))
        self.assertEqual(self.covered(self.client.diagnostics[self.uri("lang/fr.po")][0]["range"]), "${trsut}")
        self.open('msgid "Hi', "lang/fr.po")
        self.assertEqual((len(self.kinds("lang/fr.po")), self.kinds()), (1, []))

    def test_other_programs_po_files_are_left_alone(self):
        for name in (".site/lang/fr.po", "po/fr.po"):
            self.write(name, "nonsense")
            self.open("nonsense", name)
            self.assertEqual(self.kinds(name), [])

    def test_such_a_file_can_be_closed_at_once(self):
        self.open("scene a { jump b }")
        self.kinds()
        self.write("po/fr.po", "nonsense")
        self.open("nonsense", "po/fr.po")
        self.kinds()
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri("po/fr.po")}})
        self.assertEqual(self.kinds(), ["unknown-scene"])

    def test_a_buffer_with_no_file(self):
        self.client.open("untitled:1", "scene a { jump b }")
        self.kinds()
        self.assertEqual([one["code"] for one in self.client.diagnostics["untitled:1"]], ["unknown-scene"])

    def test_a_large_file_agrees_with_check(self):
        scenes = [f'// Scene {n}.\nscene s{n} {{\n    "{"Word " * 40}"\n    jump s{n + 1}\n}}\n' for n in range(400)]
        scenes[250] = scenes[150] = scenes[150].replace("jump", "jmup")
        self.open("\n".join(scenes))
        self.kinds()
        self.client.change(self.uri(), *[{"line": 8, "character": 0}] * 2, "    trsut = 1\n")
        self.write("scenes/pier.ssf", self.text.replace("scene s1 {\n", "scene s1 {\n    trsut = 1\n"))
        checked = json.loads(self.ssfc("check", "--json", ".", status=1).stdout)
        self.assertGreater(len(self.kinds()), 4)
        self.assertEqual(sorted((one["range"]["start"]["line"] + 1, one["code"])
                                for one in self.client.diagnostics[self.uri()]),
                         [(one["line"], one["kind"]) for one in checked])
        found = self.ask("definition", position={"line": 1804, "character": 10})
        self.assertEqual(found[0]["range"]["start"], {"line": 1808, "character": 6})

    def test_quick_fix(self):
        self.open('scene pier { set_background "p‸eir" }')
        actions = self.ask("codeAction", range={"start": self.at["position"], "end": self.at["position"]})
        self.assertEqual(applied(self.text, actions[0]["edit"]["changes"][self.uri()]),
                         'scene pier { set_background "pier" }')


class Completion(Session):
    def offered(self, line):
        script = 'scene pier {\n    action wave(hand: string) {\n        let n = 1\n' + line + '\n    }\n}\n'
        return {item["textEdit"]["newText"] for item in self.ask("completion", script)["items"]}

    def test_all_that_fits(self):
        for line, wanted in [
            ("goto ‸", {"cellar", "pier"}),
            ("jump cellar.‸", {"search"}),
            ("call_extern cellar ‸", {"search"}),
            ("let m = Mood.‸", {"wary", "warm"}),
            ("if cellar.w‸ { }", {"wet"}),
            ("anna ‸", {"sad", "calm"}),
            ('choice anna c‸ "Well?" { "Yes" { } }', {"sad", "calm"}),
            ('anna sad "Oh." ‸', {"voice="}),
            ('anna "Oh." voice="‸', {"waves"}),
            ('set_background "an‸"', {"pier", "anna/sad", "anna/calm"}),
            ('tag "x" if_tag "‸" stop_all', {"key", "x"}),
            ('hide "‸"', {"rat", "background"}),
            ('send "‸"', {"bell"}),
            ('play "waves" ‸', {"loop", "once"}),
            ('text_mode ‸', {'"adv"', '"nvl"', "mode="}),
            ('"😀 plain pro‸se"', set()),
            ("// jump ‸", set()),
            ("let fresh‸", set()),
        ]:
            with self.subTest(line):
                self.assertEqual(self.offered(line), wanted)

    def test_some_that_fit_and_some_that_do_not(self):
        for line, wanted, unwanted in [
            ("‸", {"anna", "count", "wave", "sprite", "choice", "trust", "n"}, {"search", "wet", "twice"}),
            ("jump ce‸", {"cellar", "pier", "wave", "count"}, {"search", "trust"}),
            ("fork tw‸", {"tween"}, {"twice"}),
            ('if_tag "key" ‸', {"jump"}, {'"key"'}),
            ("trust += t‸", {"trust", "twice", "hand", "n", "random", "Mood"}, {"anna", "what"}),
            ('"😀 ${tr‸', {"trust"}, {"jump"}),
            ('"${n} and ${twice(‸)}"', {"trust", "plus="}, {"jump"}),
            ('sprite "a" "pier" x=0.5 ‸', {"y=", "fade="}, {"x=", "name=", "trust"}),
            ("music ‸", {'"waves"'}, {'"pier"'}),
            ("queue_music ‸", {'"waves"'}, {'"pier"'}),
            ('music "waves" ‸', {"loop=", "loop_start=", "loop_end="}, {"audio="}),
            ('channel_volume "music" 0.5 ease=‸', {'"in_out"'}, {'"nvl"'}),
            ('send "bell" ‸', {"times="}, {"jump"}),
            ("if on { let inner = 1 }\ntrust = ‸", {"n"}, {"inner"}),
            ("let m: ‸", {"int", "Mood"}, {"trust"}),
        ]:
            with self.subTest(line):
                found = self.offered(line)
                self.assertEqual((wanted - found, unwanted & found), (set(), set()))

    def test_replaces_what_is_typed_in_an_unfinished_file(self):
        items = self.ask("completion", 'scene pier {\n    var 灯 = 1\n    "😀" ; set_background "anna/s‸')["items"]
        self.assertEqual(self.covered(items[0]["textEdit"]["range"]), "anna/s")
        items = self.ask("completion", "scene pier {\n    var 灯 = 1\n    if ‸")["items"]
        self.assertIn("灯", [item["label"] for item in items])

    def test_signature_help(self):
        for line, active in [('count "coin" ‸', "n: int = 1"), ('count n=2 what=‸', "what: string"),
                             ("trust = twice(min(1, 2), ‸", "plus: int = 0"), ('show "Hi" ‸', "picture: image"),
                             ('anna "Hi" voice=‸', "voice=audio"), ('count "a (b‸', "what: string")]:
            with self.subTest(line):
                found = self.ask("signatureHelp", "scene pier {\n" + line + "\n}")
                signature = found["signatures"][0]
                self.assertEqual(signature["parameters"][found["activeParameter"]]["label"], active)
                self.assertIn(active, signature["label"])


class Navigation(Session):
    def test_hover(self):
        picture = "![](%s)" % self.uri("graphics/anna/sad.png")
        for line, wanted in [('co‸unt "a"', "action count(what: string, n: int = 1)\n```\n\nCounts things aloud."),
                             ('an‸na "Hi"', "She keeps the light."), ('anna s‸ad "Hi"', picture),
                             ('set_background "cellar.do‸or"', "graphics/pier.png)"), ("let m‸ = 0.5", "let m: float"),
                             ("fade_‸in", "Lifts what"), ("go‸to cellar", "goto place: scene")]:
            with self.subTest(line):
                self.assertIn(wanted, self.ask("hover", "scene pier { " + line + " }")["contents"]["value"])
        self.assertIsNone(self.ask("hover", 'scene pier { "tr‸ust" }'))

    def test_definition_and_references(self):
        found = self.ask("definition", 'scene pier { if_counter eq "tru‸st" 1 "😀 ${trust}" }')
        self.assertEqual([(one["uri"], one["range"]["start"]) for one in found],
                         [(self.uri("cast.ssf"), {"line": 3, "character": 4})])
        self.assertEqual(len(self.ask("references", context={"includeDeclaration": True})), 4)
        self.assertEqual(len(self.ask("references", context={"includeDeclaration": False})), 3)
        self.assertEqual([self.covered(one["range"]) for one in self.ask("documentHighlight")], ["trust", "trust"])
        self.assertEqual(self.ask("definition", 'scene pier { music "wa‸ves" }')[0]["uri"], self.uri("audio/waves.ogg"))

    def test_on_a_line_that_does_not_parse(self):
        self.assertEqual(self.ask("definition", "scene pier {\nif tru‸st > (")[0]["uri"], self.uri("cast.ssf"))
        self.assertIn("var trust: int = 0", self.ask("hover")["contents"]["value"])

    def test_outline(self):
        self.open(CAST + "scene half {\n    action written(", "cast.ssf")
        outline = {one["name"]: [child["name"] for child in one["children"]] for one in self.ask("documentSymbol")}
        self.assertEqual(list(outline), ["anna", "trust", "Mood", "twice", "count", "bell", "cellar", "half"])
        self.assertEqual((outline["Mood"], outline["cellar"]), (["wary", "warm"], ["wet", "search"]))
        self.assertEqual([one["name"] for one in self.client.request("workspace/symbol", {"query": "SEA"})], ["search"])

    def test_formatting(self):
        self.assertEqual(applied("scene a{\n\"😀\"}", self.ask("formatting", "scene a{\n\"😀\"}")),
                         'scene a {\n    "😀"\n}\n')
        self.assertIsNone(self.ask("formatting", "scene a{\n"))


class Rename(Session):
    def renamed(self, script, name):
        self.changes = self.ask("rename", script, newName=name)["changes"]
        return applied(self.text, self.changes[self.uri()])

    def test_a_scene_in_every_file(self):
        self.assertEqual(self.renamed('scene pier { set_background "cellar.door"; jump cel‸lar.search }', "vault"),
                         'scene pier { set_background "vault.door"; jump vault.search }')
        self.assertIn("scene vault was cellar {", applied(CAST, self.changes[self.uri("cast.ssf")]))
        self.assertEqual(applied("init_scene = cellar;", self.changes[self.uri("manifest.smf")]), "init_scene = vault;")

    def test_what_goes_with_a_name(self):
        for script, name, wanted in [
            ("var a‸ was b, c = 1", "d", "var d was a, b, c = 1"),
            ("var a‸ was b = 1", "b", "var b was a = 1"),
            ("kept var a‸ = 1", "b", "kept var b was a = 1"),
            ("action go‸(n: int) { }\nscene p { go 1 }", "run", "action run was go(n: int) { }\nscene p { run 1 }"),
            ("enum E { a, b‸ was c }\nvar e = E.b", "d", "enum E { a, d was b was c }\nvar e = E.d"),
            ('scene p { tag "a‸" }\n', "b", 'scene p { tag "b" }\n\ntag "b" was "a"\n'),
            ('scene p { tag "b‸" }\ntag "b" was "a"', "c", 'scene p { tag "c" }\ntag "c" was "b", "a"'),
            ('scene p {\n    // Go.\n    action go { counter_set "n‸" 1 }\n}', "m",
             'scene p {\n    var m was n = 0\n    // Go.\n    action go { counter_set "m" 1 }\n}'),
            ('scene p { add_dialog "(?<it>.+)" "d" go on\naction go(i‸t: string) { go it=it } }', "x",
             'scene p { add_dialog "(?<x>.+)" "d" go on\naction go(x: string) { go x=x } }'),
            ('scene p { send "be‸ll" 1\non "bell" { } }', "gong", 'scene p { send "gong" 1\non "gong" { } }'),
            ('scene lib { action up { n += 1 } }\nscene p { var n‸ = 0; call_extern lib up }\n'
             'scene q { var n = 0; call_extern lib up }', "m",
             'scene lib { action up { m += 1 } }\nscene p { var m was n = 0; call_extern lib up }\n'
             'scene q { var m was n = 0; call_extern lib up }'),
        ]:
            with self.subTest(script):
                self.assertEqual(self.renamed(script, name), wanted)

    def test_a_character_keeps_its_faces_and_its_sprite(self):
        self.assertEqual(self.renamed('scene p { sprite "anna" "anna/calm"; an‸na sad "anna" }', "ada"),
                         'scene p { sprite "ada" "anna/calm"; ada sad "anna" }')
        self.assertIn('character ada "Anna" images="anna"', applied(CAST, self.changes[self.uri("cast.ssf")]))

    def test_a_save_survives(self):
        script = 'var coins = 0\nscene pier { coins += 2; jump deck }\nscene deck { choice { "Go" { } } }'
        self.write("manifest.smf", "init_scene = pier;")
        self.write("scenes/pier.ssf", script)
        play = ("run", ".", "--headless", "--saves", "saves")
        self.ssfc(*play, typed=":save a\n")
        for old, new in [("coins", "purse"), ("deck", "bow")]:
            script = self.renamed(script.replace(old, old + "‸", 1), new)
        # A new choice on the way leaves only the checkpoint, which holds names.
        self.write("scenes/pier.ssf", script.replace("purse += 2", 'choice { "New" { } }'))
        self.assertIn("[loaded a checkpoint]\n1) Go\n> :get purse\n[purse = 2]",
                      self.ssfc(*play, typed=":load a\n:get purse\n").stdout)

    def test_refusals(self):
        for script, name, why in [
            ("var a‸ = 1", "trust", "declared twice"),
            ("var a‸ = 1\naction go {\nif a > {\n}\n}", "b", "Line 3 of .*pier.ssf mentions"),
            ("var a‸ = 1", "two words", "cannot be a name"),
            ("action go { let a‸ = 1; trust = a }", "trust", "already means"),
            ("scene p { action co‸me { } }", "go", "run by the story itself"),
            ("scene p { action g‸o { } }", "init", "run by the story itself"),
            ("scene p { fade‸_in }", "go", "standard library"),
            ('scene p { music "wa‸ves" }', "sea", "audio/waves.ogg"),
            ("scene p { action g‸o { }\ngo }", "choice", "break the story"),
        ]:
            with self.subTest(script), self.assertRaisesRegex(Refused, why):
                self.renamed(script, name)


class Data(Session):
    DECLARED = 'table Item(price: int) from "items.csv"\nrecord Buyer(coins: int = 1, bag: list<Item> = [])\n'
    SHEET = "Price;ID\r\n3;rope\r\n12;lamp\r\n"

    def setUp(self):
        super().setUp()
        self.write("items.csv", self.SHEET)
        self.write("data.ssf", self.DECLARED + "var me = Buyer()\n")

    def test_completion(self):
        for line, wanted in [("let a = Item.‸", {"rope", "lamp"}), ("let a = me.‸", {"coins", "bag"}),
                             ("let a = Item.rope.‸", {"price"}), ("let a = me.bag[0].‸", {"price"}),
                             ("for one in me.bag {\nlet a = one.‸\n}", {"price"})]:
            with self.subTest(line):
                found = self.ask("completion", "scene pier {\n" + line + "\n}\n")["items"]
                self.assertEqual({item["textEdit"]["newText"] for item in found}, wanted)

    def test_a_row_is_defined_in_its_sheet(self):
        found = self.ask("definition", 'scene pier { "${Item.la‸mp.price}" }')
        self.assertEqual([(one["uri"], one["range"]["start"]) for one in found],
                         [(self.uri("items.csv"), {"line": 2, "character": 3})])

    def test_renaming_a_row_and_a_field(self):
        def rename(script, name):
            changes = self.ask("rename", script, newName=name)["changes"]
            for file in ("items.csv", "data.ssf"):
                path = self.folder / file
                path.write_bytes(applied(path.read_bytes().decode(), changes.get(self.uri(file), [])).encode())
            self.write("scenes/pier.ssf", applied(self.text, changes[self.uri()]))
            self.ssfc("check", ".")

        rename('scene pier { "${Item.la‸mp.price}" }', "lantern")
        self.assertIn("12;lantern", (self.folder / "items.csv").read_text())
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri("items.csv"), "type": 2}]})
        rename('scene pier { "${me.co‸ins} ${Buyer(coins=2)}" }', "purse")
        self.assertIn("Buyer(purse was coins: int = 1", (self.folder / "data.ssf").read_text())
        self.assertIn("${me.purse} ${Buyer(purse=2)}", (self.folder / "scenes/pier.ssf").read_text())


class Screens(Session):
    def offered(self, body):
        found = self.ask("completion", "style loud { bold = on }\nscreen hud {\n" + body + "\n}\n")["items"]
        return {item["label"] for item in found}

    def test_completion(self):
        self.assertLessEqual({"row", "button", "meter", "for"}, self.offered("‸"))
        self.assertNotIn("sprite", self.offered("‸"))
        self.assertLessEqual({"padding=", "hover_color="}, self.offered("row ‸"))
        self.assertIn("loud", self.offered("row style=‸"))
        self.assertIn("sprite", self.offered('button "Go" {\n‸\n}'))

    def test_an_element_and_a_property_are_explained(self):
        self.assertIn("side by side", self.ask("hover", "screen hud { ro‸w gap=2 { } }")["contents"]["value"])
        self.assertIn("space between", self.ask("hover", "screen hud { row ga‸p=2 { } }")["contents"]["value"])

    def test_renaming_a_screen_and_its_view_state(self):
        script = 'screen hud {\nvar tab = 0\nbutton "${tab}" { tab += 1 }\n}\nscene pier { show_screen hud }\n'

        def renamed(old, name):
            edits = self.ask("rename", script.replace(old, "‸" + old, 1), newName=name)["changes"][self.uri()]
            return applied(self.text, edits)

        self.assertEqual(renamed("tab", "page"), script.replace("tab", "page"))
        self.assertEqual(renamed("hud", "bar2"), script.replace("hud", "bar2").replace("bar2", "bar2 was hud", 1))


class Robustness(Session):
    def test_every_request_on_damaged_scripts(self):
        dice = random.Random(1)
        script = CAST + 'scene p {\n    choice anna sad "😀 ${if trust > 0 then "a" else "b"}" { "Go" once { } }\n}\n'
        for _ in range(120):
            start, cut, cursor = dice.randrange(len(script)), dice.choice([0, 1, 9, 999]), dice.randrange(30)
            text = script[:start] + dice.choice(["", '"', "${", "(", "}", "\\", ".", "\n"]) + script[start + cut:]
            self.open(text[:start + cursor - 5] + "‸" + text[start + cursor - 5:], "cast.ssf")
            for method in ("completion", "signatureHelp", "hover", "definition", "references", "documentSymbol",
                           "formatting"):
                self.ask(method)
            try:
                self.assertIn("changes", self.ask("rename", newName="fresh"))
            except Refused as refusal:
                self.assertEqual(refusal.code, -32803)

    def test_wrong_messages_are_answered_and_survived(self):
        self.client.write(b"{not json")
        self.assertEqual(self.client.read()["error"]["code"], -32700)
        self.client.write(b"[" * 100000 + b"]" * 100000)
        self.assertEqual(self.client.read()["error"]["code"], -32600)
        self.open("scene a { }")
        for method, params, code in [("no/such", {}, -32601), ("textDocument/hover", {}, -32602),
                                     ("textDocument/hover", {"textDocument": {"uri": "file:///shut.ssf"}}, -32602)]:
            with self.assertRaises(Refused) as caught:
                self.client.request(method, params)
            self.assertEqual(caught.exception.code, code)
        self.assertIsNone(self.ask("hover", position={"line": 99, "character": 99}))

    def test_input_that_is_not_the_protocol(self):
        self.assertIn("Content-Length", self.ssfc("lsp", typed="hello\n\n", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
