"""What `ssfc fmt` does to files. tests/unit/fmt has the style itself."""

import unittest

from harness import Case

MESSY, TIDY = b"scene a{\r\n\"x\"}", b"scene a {\r\n    \"x\"\r\n}\r\n"
BOM = b"\xef\xbb\xbf"


class Format(Case):
    def test_check_names_the_files_and_writes_nothing(self):
        messy = self.write("story/part/a.ssf", MESSY)
        self.write("story/b.ssf", BOM + TIDY)
        self.assertEqual(self.ssfc("fmt", "--check", "story", status=1).stdout, "would change story/part/a.ssf\n")
        self.assertEqual(messy.read_bytes(), MESSY)
        self.ssfc("fmt")
        self.assertEqual(self.ssfc("fmt", "--check", "story").stdout, "")

    def test_a_file_is_replaced_whole_and_keeps_its_marks(self):
        path = self.write("a.ssf", BOM + MESSY)
        path.chmod(0o640)
        with open(path, "rb") as reader:
            self.ssfc("fmt", "a.ssf")
            self.assertEqual(reader.read(), BOM + MESSY)
        self.assertEqual((path.read_bytes(), path.stat().st_mode & 0o777), (BOM + TIDY, 0o640))
        self.assertEqual(self.names(), ["a.ssf"])

    def test_a_file_with_a_syntax_error_is_left_as_it_is(self):
        broken, messy = self.write("a.ssf", MESSY[:-1]), self.write("b.ssf", MESSY)
        self.assertIn("a.ssf:1:", self.ssfc("fmt", status=1).stderr)
        self.assertEqual((broken.read_bytes(), messy.read_bytes()), (MESSY[:-1], TIDY))

    def test_brackets_and_commas_are_part_of_a_name(self):
        scripts = [self.write(f"{folder}/a.ssf", MESSY) for folder in ["[old]", "[old,new]", "old", "new"]]
        self.ssfc("fmt", "[old]", "[old,new]")
        self.assertEqual([script.read_bytes() for script in scripts], [TIDY, TIDY, MESSY, MESSY])

    def test_a_wrong_path_changes_nothing(self):
        messy = self.write("a.ssf", MESSY)
        self.ssfc("fmt", "a.ssf", "missing.ssf", status=2)
        self.assertEqual(messy.read_bytes(), MESSY)


if __name__ == "__main__":
    unittest.main()
