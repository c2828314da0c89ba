"""A new keyword must not take a name away from a released story."""

import re
import unittest

from harness import SOURCE, Case

# No story could ever run an action by one of these names. This list never grows.
RESERVED = """
    load_image load_audio set_text set_background play stop_all show tag if_tag if_tag_n add_dialog switch_dialog goto
    call call_extern counter_set counter_add if_counter show_motion animate extend pause ask jump ending send untag join
    kill wait break return fork spawn with let if else while choice scene action var persistent const enum func
    character extern on or and not off true false none
""".split()

# As an action, a character, and a variable.
STORIES = [
    "action @(n: int = 0, m: int = 0) { }\nscene start {\n@\n@ 1\n@ (1) m=2\n}\n",
    'character @ "Ann"\nscene start {\n@ "Hello."\nchoice @ "Well?" { "Yes" { } }\n}\n',
    'var @ = 1\naction f(a: int, b: int) { }\nscene start {\n@ += 1\nf @ @\nif @ > 1 { "${@}" }\n}\n',
]


class Names(Case):
    def check_as_name(self, word, story, status):
        self.write("story.ssf", story.replace("@", word))
        return self.ssfc("check", "story.ssf", status=status).stderr

    def test_other_keywords_still_serve_as_names(self):
        table = (SOURCE / "grammar/builtins.def").read_text(encoding="utf-8")
        keywords = re.findall(r'^SSF_(?:STATEMENT|KEYWORD)\("(\w+)"', table, re.MULTILINE)
        self.assertIn("timeout", keywords)
        for word in sorted(set(keywords) - set(RESERVED)):
            for story in STORIES:
                with self.subTest(word=word, story=story):
                    self.assertNotRegex(self.check_as_name(word, story, 0), "warning")

    def test_a_reserved_word_does_not(self):
        self.assertIn("error", self.check_as_name("pause", STORIES[0], 1))


if __name__ == "__main__":
    unittest.main()
