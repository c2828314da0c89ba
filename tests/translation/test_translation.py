"""`ssfc strings`, and what a compile makes of PO files, beside gettext's own tools."""

import csv
import gettext
import os
import random
import re
import unittest

from harness import SOUND, SOURCE, Case, scene

STORY = r"""character anna "Anna"
var coins = 2
var name = "Ada"
scene pier {
    call_extern common greet
    anna "Yes."
    "The tide turns."
    anna "Yes."
    "${name} has [b]${coins}[/b] ${if coins == 1 then "coin" else "coins"} \[b] [sic]."
    choice { "Stay" { } }
    add_dialog "take (?<thing>.+)" "take" take on hint="take rope"
    action take(thing: string) {
        "Got ${thing}."
        ending "away"
    }
}
scene common { action greet { "Welcome." } }
"""
RUSSIAN = {
    "Anna": "Анна",
    "Welcome.": "Привет.",
    "Yes.": ["Да.", "Ага."],
    r"${name} has [b]${coins}[/b] ${#3} \\[b] \\[sic].": r"[i]${coins}[/i] ${#3} \\[i]${!name}, \\${x}.",
    "coins": "монеты",
    "Stay": "Остаться",
    "take (?<thing>.+)": "взять (?<thing>.+)",
    "Got ${thing}.": "Взято: ${thing}.",
    "away": "прочь",
    "Save": "Записать",
}
PLAYED = """# pier
  Привет.
  Анна: Да.
  The tide turns.
  Анна: Ага.
  2 монеты [i], ${x}.
1) Остаться
> 1
> взять фонарь
  Взято: фонарь.
[end away]
"""


class Translated(Case):
    def start(self, story=STORY, words=RUSSIAN):
        self.write("story/story.ssf", story)
        self.ssfc("strings", "story", "ru")
        self.po = self.folder / "story/lang/ru.po"
        text = self.po.read_text()
        for source, each in words.items():
            for one in each if isinstance(each, list) else [each]:
                blank = f'msgid "{source}"\nmsgstr ""'
                self.assertIn(blank, text)
                text = text.replace(blank, f'msgid "{source}"\nmsgstr "{one}"', 1)
        self.po.write_text(text)

    def update(self, story):
        self.write("story/story.ssf", story)
        said = self.ssfc("strings", "story").stdout
        self.assertEqual(self.call("msgfmt", "--check", self.po).stderr, "")
        return said

    def cpp(self):
        self.ssfc("story", "-o", "game.cpp")
        return (self.folder / "game.cpp").read_text()

    def entry(self, source):
        return next(one for one in self.po.read_text().split("\n\n") if f'msgid "{source}"\n' in one)


class Playing(Translated):
    def play(self, *flags, typed="1\nвзять фонарь\n"):
        return self.ssfc("run", "story", "--headless", "--saves", "saves", *flags, typed=typed).stdout

    def test_a_translation_is_played(self):
        self.start()
        self.assertEqual(self.play("--language", "ru"), PLAYED)
        self.assertIn("Ada has 2 coins [b] [sic].\n", self.play())

    def test_a_save_from_before_a_translation_loads_exactly(self):
        self.write("story/story.ssf", STORY)
        self.play(typed=":save a\n")
        self.start()
        self.assertIn("[loaded a]\n1) Остаться\n", self.play("--language", "ru", typed=":load a\n"))

    def test_moved_lines_are_translated_and_edited_ones_are_not(self):
        self.start()
        moved = STORY.replace("scene pier", "scene quay was pier")
        self.write("story/story.ssf", moved)
        self.assertEqual(self.play("--language", "ru"), PLAYED.replace("pier", "quay"))
        self.update(moved.replace("Welcome.", "Welcome back."))
        self.assertIn("  Welcome back.\n", self.play("--language", "ru"))

    def test_an_entry_with_no_context_serves_every_equal_line(self):
        self.write("story/story.ssf", STORY)
        self.write("story/lang/de.po", 'msgid "Yes."\nmsgstr "Ja."\n')
        self.assertEqual(self.play("--language", "de").count("Anna: Ja."), 2)

    def test_any_prose_survives_being_its_own_translation(self):
        dice = random.Random(1)
        bits = ["a", " ", "桟", r"\\", r"\"", r"\[", r"\$", "$ ", "{", "}", "]", "[x]", "b]", "[b]b[/b]", "[wait=5]",
                "[ruby=か]漢[/ruby]", "${1 + 1}", '${"in"}', r"a\nb", "\t", "#", "%s"]
        self.start(scene("\n".join('"%s"' % "".join(dice.choices(bits, k=6)) for _ in range(300))), {})
        self.call("msgen", self.po, "-o", self.po)
        self.assertIn(" 0 untranslated", self.ssfc("strings", "story").stdout)
        self.assertEqual(self.ssfc("check", "story").stderr, "")
        self.assertEqual(self.play("--language", "ru"), self.play())


class Updating(Translated):
    def test_entries_say_who_speaks_and_where(self):
        self.start()
        self.assertEqual(self.entry("Yes."), '#. Speaker: anna\n#. Scene: pier\n#: story.ssf:6\nmsgctxt "pier: anna"\n'
                                             'msgid "Yes."\nmsgstr "Да."')
        self.assertIn('#. ${#3} is: if coins == 1 then "coin" else "coins"\n', self.po.read_text())
        self.assertIn('msgctxt "pier: hint"', self.entry("take rope"))
        self.assertEqual(self.update(STORY), "story/lang/ru.po: 11 translated, 0 fuzzy, 3 untranslated\n")
        with open(self.folder / "messages.mo", "rb") as compiled:
            self.assertEqual(gettext.GNUTranslations(compiled).pgettext("pier: option", "Stay"), "Остаться")

    def test_an_update_keeps_the_translators_work(self):
        self.start()
        self.po.write_text(self.po.read_text().replace("#. An option", "# Mine.\n#. An option")
                           .replace("Last-Translator: ", "Last-Translator: a model")
                           .replace("X-Font-Name: ", "X-Font-Name: Noto Serif"))
        before = self.po.read_text()
        self.update(STORY)
        self.assertEqual(self.po.read_text(), before)
        for text in ("Noto Serif", "Записать"):
            self.assertIn(text, self.cpp())

    def test_the_subtitle_is_an_entry(self):
        self.start()
        self.write("story/theme.json", '{"title": {"logo": "", "subtitle": "A \\"short\\" walk"}}')
        self.update(STORY)
        entry = '#. The line under the title\nmsgctxt "ui"\nmsgid "A \\"short\\" walk"\nmsgstr "'
        self.assertIn(entry, self.po.read_text())
        self.po.write_text(self.po.read_text().replace(entry, entry + "Прогулка"))
        self.assertIn("Прогулка", self.cpp())

    def test_an_edited_line_is_fuzzy_until_the_edit_is_taken_back(self):
        self.start()
        edited = STORY.replace('"Got ${thing}."', '"A gull cries."\n"You got ${thing}."').replace("Stay", "Linger")
        self.assertIn("9 translated, 2 fuzzy, 4 untranslated", self.update(edited))
        self.assertIn('#, fuzzy\n#| msgid "Got ${thing}."\nmsgctxt "pier.take: narration"\nmsgid "You got ${thing}."\n'
                      'msgstr "Взято: ${thing}."', self.po.read_text())
        self.assertIn('msgstr "Остаться"', self.entry("Linger"))
        self.assertIn("11 translated, 0 fuzzy", self.update(STORY))

    def test_a_deleted_line_keeps_its_translation_for_its_return(self):
        self.start()
        self.update(STORY.replace('choice { "Stay" { } }', ""))
        self.assertIn('#~ msgid "Stay"\n#~ msgstr "Остаться"\n', self.po.read_text())
        self.assertIn("11 translated, 0 fuzzy", self.update(STORY))
        self.assertNotIn("#~", self.po.read_text())

    def test_a_new_equal_line_does_not_shift_the_others(self):
        self.start()
        self.update(STORY.replace('    "The tide', '"Rain."\nanna "Yes."\n"The tide'))
        self.assertEqual(re.findall(r'msgid "Yes."\nmsgstr "(.*)"', self.po.read_text()), ["Да.", "", "Ага."])

    def test_files_rewritten_by_other_tools_load(self):
        self.start()
        ours, wanted = self.po.read_bytes(), self.cpp()
        rewritten = [self.call(*command, self.po, *more).stdout.encode() for command, more in [
            (["msgmerge", "--previous", "--quiet"], ["story/lang/story.pot"]),
            (["msgcat", "--width=20", "--sort-output", "--indent"], []),
            (["msgcat", "--strict", "--no-location"], [self.po]),
        ]]
        for saved in [*rewritten, b"\xef\xbb\xbf" + ours.replace(b"\n", b"\r\n"), ours.replace(b"\n\n", b"\n")]:
            self.po.write_bytes(saved)
            self.assertEqual(self.cpp(), wanted)

    def test_an_entry_on_three_lines_means_what_it_does_on_more(self):
        # The reader takes a shorter way through the first kind.
        self.start()
        ours, plain = self.po.read_text(), 'msgstr "Привет."'
        self.assertIn(plain + "\n\n#", ours)
        sound = ['"Да"', '" Да "', '"Д" "а"', r'"\"Да\""', r'"Да\\\\"', '"Да" # "Нет"', '"#Да"', '""']
        for written in [*sound, '"${x}"', '"Да']:
            results = []
            for ending in ["", '\n""']:
                self.po.write_text(ours.replace(plain, f"msgstr {written}{ending}"))
                (self.folder / "game.cpp").write_text("")
                said = self.ssfc("story", "-o", "game.cpp", status=int(written not in sound)).stderr
                reports = re.findall(r"(?m)^\S+ (?:error|warning): .*", said)
                results.append((reports, (self.folder / "game.cpp").read_text()))
            self.assertEqual(*results, written)

    def test_a_damaged_file_is_left_alone(self):
        self.start()
        self.po.write_text(damaged := self.po.read_text().replace('"Привет."', '"Привет.'))
        self.assertIn("[po-syntax]", self.ssfc("strings", "story", status=1).stderr)
        self.assertEqual(self.po.read_text(), damaged)
        self.assertIn("not a language's code", self.ssfc("strings", "story", "../x", status=2).stderr)


class Mistakes(Translated):
    GOT = 'msgid "Got ${thing}."\nmsgstr '
    TAKE = 'msgid "take (?<thing>.+)"\nmsgstr '
    CASES = [
        (GOT + '"[b]${thnig}[/b]"', "2:12: error: the original has no `${thnig}` [unknown-placeholder]"),
        (GOT + '""\n"Ой "\n"${вещь}"', "4:2: error: the original has no `${вещь}` [unknown-placeholder]"),
        (GOT + '"Ой"', "2:8: error: this translation leaves out `${thing}` [missing-placeholder]"),
        (GOT + '"Ой ${thing"', "2:12: error: this `${` is never closed [unclosed-placeholder]"),
        (GOT + '"Ой [b]${thing}"', "2:12: warning: `[b]` is never closed [unclosed-markup]"),
        (TAKE + '"взять (.+)"', "2:8: error: this pattern has no group named `thing`, as the original has "
                                "[missing-group]"),
        (TAKE + '"взять (?<thing>.+"', "[bad-pattern]"),
        (GOT + '"Ой', "2:8: error: this string is never closed [po-syntax]"),
        (GOT + '“Ой”', "2:8: error: this is outside the quotes [po-syntax]"),
        (GOT + r'"\d"', "2:9: error: a PO file has no such escape [po-syntax]"),
        (GOT + r'"\0"', "2:9: error: a PO file has no such escape [po-syntax]"),
        (GOT + r'"\377h0\376"', "1:1: error: the escapes in this entry do not spell UTF-8 [po-encoding]"),
        (GOT + '"\udcc0"', "2:1: error: this line is not UTF-8 [po-encoding]"),
        ('msgid "a"\nmsgid "b"\nmsgstr ""', "1:1: error: this entry ends too soon [po-syntax]"),
        ('msgid "a"\nmsgid_plural "b"', "2:1: error: this entry ends too soon [po-syntax]"),
        (GOT + r'"${thing}${if coins > 1 then \"s\"}"', "a translation cannot read `coins` [bad-agreement]"),
        ('msgid "a"\nmsgstr ""\n' * 2, "3:1: error: this entry is in the file twice [po-duplicate]"),
    ]

    def test_each_is_reported_at_its_place(self):
        self.write("story/story.ssf", STORY)
        po = self.write("story/lang/ru.po", "")
        for text, wanted in self.CASES:
            with self.subTest(text):
                po.write_text(text, errors="surrogateescape")
                said = self.ssfc("check", "story", status=0 if "warning" in wanted else 1).stderr
                self.assertRegex(said, r"\Astory/lang/ru\.po:.*" + re.escape(wanted))

    def test_files_that_do_not_belong(self):
        self.write("story/story.ssf", STORY)
        for name in ("lang/ru.po", "lang/ru (copy).po", "lang/ru/graphics/sign.png", "lang/ja.po"):
            self.write("story/" + name, "")
        os.truncate(self.folder / "story/lang/ja.po", 300 << 20)
        said = self.ssfc("check", "story", status=1).stderr
        self.assertEqual(re.findall(r"\[(.*)\]", said), ["file-too-large", "bad-language"])
        for name in ("ru (copy).po", "ja.po"):
            (self.folder / "story/lang" / name).unlink()
        self.assertIn("[stray-language-asset]", self.ssfc("check", "story").stderr)
        self.write("story/graphics/sign.png", "")
        self.assertEqual(self.ssfc("check", "story").stderr, "")

    def test_every_kind_has_a_case(self):
        code = "".join(file.read_text() for file in (SOURCE / "compiler/tools/strings").glob("*.cpp"))
        cases = (SOURCE / "tests/translation/test_translation.py").read_text()
        kinds = re.findall(r'Kind\{"(.*?)"\}', code)
        self.assertIn("po-syntax", kinds)
        self.assertEqual([kind for kind in kinds if kind not in cases], [])


class Agreement(Translated):
    STORY = """table Item(name: text) from "items.csv"
var feminine = off
scene shop {
    for n in [1, 2, 5, 21] { "${n} ${plural(n, "coin", "coins")}" }
    for item in Item { "You see: ${item.name}." }
    feminine = on
    for i in 1..2 { "${sequence("Ready", "Still ready")}, with ${i}." }
}
"""

    def start_shop(self):
        self.write("story/items.csv", 'id;name\r\nrope;"A ""rope"""\r\n')
        self.write("story/manifest.smf", "init_scene = shop;\nfor_translators = feminine;\n")
        self.start(self.STORY, {
            r'A \"rope\"': "верёвка", "Ready": "Готов", "Still ready": "Всё ещё готов",
            "${#1}, with ${i}.": r'${#1}${if feminine then \"а\"}: ${i} ${plural(i, \"раз\", \"раза\", \"раз\")}.'})
        blank = 'msgid_plural "coins"\nmsgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""'
        self.assertIn(blank, self.po.read_text())
        filled = 'msgid_plural "coins"\nmsgstr[0] "монета"\nmsgstr[1] "монеты"\nmsgstr[2] "монет"'
        self.po.write_text(self.po.read_text().replace(blank, filled))

    def test_plurals_table_text_and_variants(self):
        self.start_shop()
        self.update(self.STORY)
        self.assertIn("items.csv:2", self.entry(r'A \"rope\"'))
        self.assertEqual(self.ssfc("run", "story", "--headless", "--language", "ru").stdout.splitlines()[1:-1], [
            "  1 монета", "  2 монеты", "  5 монет", "  21 монета", "  You see: верёвка.", "  Готова: 1 раз.",
            "  Всё ещё готова: 2 раза."])

    def test_a_missing_form_is_an_error(self):
        self.start_shop()
        self.po.write_text(self.po.read_text().replace('\nmsgstr[2] "монет"', ""))
        self.assertIn("has 3 plural forms, and this has 2 [plural-forms]", self.ssfc("check", "story", status=1).stderr)

    def test_forms_are_the_ones_that_gettext_picks(self):
        self.write("story/story.ssf", scene('for n in 0..125 { "${plural(n, "coin", "coins")}" }'))
        for code in ("ru", "pl", "fr", "ar", "ja", "cs"):
            with self.subTest(code):
                self.ssfc("strings", "story", code)
                po = self.folder / f"story/lang/{code}.po"
                po.write_text(re.sub(r'msgstr\[(\d)\] ""', r'msgstr[\1] "form \1"', po.read_text()))
                self.call("msgfmt", "--check", po, "-o", "words.mo")
                with open(self.folder / "words.mo", "rb") as compiled:
                    theirs = gettext.GNUTranslations(compiled)
                context = re.search(r'msgctxt "(.*)"\nmsgid "coin"', po.read_text())[1]
                self.assertEqual(self.ssfc("run", "story", "--headless", "--language", code).stdout.splitlines()[1:-1],
                                 ["  " + theirs.npgettext(context, "coin", "coins", n) for n in range(126)])


class Screens(Translated):
    STORY = """var coins = 2
screen shop {
    meter "Luck" coins
    label "${coins} left" tooltip="Your purse" color="accent"
    button "Leave" { "Come again."; return }
}
scene market { shop }
"""

    def test_a_screens_words_are_translated_and_its_properties_are_not(self):
        self.start(self.STORY, {"Luck": "Удача", "${coins} left": "Осталось: ${coins}", "Your purse": "Кошелёк",
                                "Leave": "Уйти", "Come again.": "Приходите."})
        self.update(self.STORY)
        self.assertNotIn("accent", self.po.read_text())
        self.assertEqual(self.ssfc("run", "story", "--headless", "--language", "ru", typed="Уйти\n").stdout,
                         "# market\n[screen shop]\n  Удача\n  2/100\n  Осталось: 2\n"
                         "1) Уйти\n> Уйти\n  Приходите.\n[end]\n")


class Voice(Translated):
    def setUp(self):
        super().setUp()
        self.write("story/audio/a1.ogg", SOUND)
        self.start('character anna "Anna"\ncharacter Anna "Other"\n' + scene(
            'anna "One, \\"two\\"\\nthree" voice="a1"\n"Rain."\nanna "=1+1" voice="a2"\nAnna "Hm."\n'
            'show "Pop" none none'), {"Hm.": "Хм."})

    def rows(self, name):
        with open(self.folder / "out" / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))[1:]

    def test_a_script_for_each_character(self):
        self.ssfc("strings", "story", "--voice", "out")
        self.assertEqual(self.names("out"), ["Anna-2.csv", "anna.csv", "narration-lines.csv"])
        self.assertEqual(self.rows("anna.csv"), [
            ["story.ssf:4", "start", "anna", 'One, "two"\nthree', "", "audio/a1.ogg", "yes"],
            ["story.ssf:6", "start", "anna", "'=1+1", "Rain.", "audio/a2", "no"]])
        self.ssfc("strings", "story", "ru", "--voice", "out")
        self.assertEqual(self.rows("Anna-2.csv")[0][3], "Хм.")
        self.assertEqual(self.rows("anna.csv")[0][5:], ["lang/ru/audio/a1.ogg", "no"])

    def test_lines_with_no_recording(self):
        self.assertEqual(self.ssfc("strings", "story", "--unvoiced").stdout,
                         'story/story.ssf:6: anna "=1+1" (no file audio/a2)\n'
                         'story/story.ssf:7: Anna "Hm." (no voice=)\n')


class Stamps(Case):
    STORY = ('\ufeffcharacter anna "Anna"\r\nscene a {\r\n    "Rain."\r\n    anna "Yes." // Twice.\r\n'
             '    anna "Yes."\r\n'
             '    extend " Wel."\r\n    choice anna "So?" { "On" { anna "Ah." voice="own" } }\r\n}\r\n')

    def test_a_stamp_is_written_once_and_outlasts_an_edit(self):
        file = self.write("story/story.ssf", self.STORY)
        self.write("story/audio/own.wav", SOUND)
        self.assertIn("4 stamped", self.ssfc("strings", "story", "--stamp-voices").stdout)
        stamped = file.read_bytes().decode()
        names = re.findall(r' voice="(voice/anna/[0-9a-f]{8})"', stamped)
        self.assertEqual(len(set(names)), 4)
        self.assertEqual(re.sub(r' voice="voice/[^"]*"', "", stamped), self.STORY)
        self.assertEqual(self.ssfc("check", "story", "--werror").stderr, "")

        self.write(f"story/audio/{names[2]}.wav", SOUND)
        file.write_bytes(stamped.replace("Wel.", "Well.").encode())
        self.assertIn("every spoken line", self.ssfc("strings", "story", "--stamp-voices").stdout)
        missing = self.ssfc("strings", "story", "--unvoiced").stdout
        self.assertEqual([name for name in names if name not in missing], [names[2]])


if __name__ == "__main__":
    unittest.main()
