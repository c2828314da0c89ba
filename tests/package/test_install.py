"""Each route from an installed and moved SSF, or from its sources, to a game that plays."""

import os
import shlex
import shutil
import unittest

from harness import BUILD, SOURCE, Case, setting

CMAKE = setting("CMAKE_COMMAND")
CTEST = setting("CMAKE_CTEST_COMMAND")
HELLO = "# start\n  Hello.\n[end]\n"


class Project(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "tests/package/project", self.folder, dirs_exist_ok=True)

    def build(self, target):
        return self.call(CMAKE, "--build", "build", "--parallel", os.cpu_count(), "--target", target).stdout


class Installed(Project):
    def setUp(self):
        super().setUp()
        self.call(CMAKE, "--install", BUILD, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "новое место")
        self.ssfc_path = self.prefix / "bin/ssfc"


class Commands(Installed):
    def test_build_through_a_link_to_ssfc(self):
        (self.folder / "ssfc").symlink_to(self.ssfc_path)
        self.call("./ssfc", "new", "novel")
        self.call("./ssfc", "test", "novel")
        self.call("./ssfc", "build", "novel", "-o", "game")
        self.assertIn("[end together]", self.call("./game", "--headless", typed="1\n").stdout)

    def test_pkg_config(self):
        self.ssfc("one_line.ssf", "-o", "game.cpp")
        for package, has_sdl in [("ssf", True), ("ssf-headless", False)]:
            flags = self.call("pkg-config", "--cflags", "--libs", package, encoding="latin-1",
                              env={"PKG_CONFIG_PATH": str(self.prefix / "lib/pkgconfig")}).stdout
            # pkg-config escapes each byte for a shell.
            words = [os.fsdecode(word.encode("latin-1")) for word in shlex.split(flags)]
            self.call(setting("CMAKE_CXX_COMPILER"), "-std=c++20", "-Wall", "-Wextra", "-Werror", "game.cpp", *words)
            self.assertEqual(self.call("./a.out", "--headless").stdout, HELLO)
            libraries = self.call("ldd", "a.out").stdout
            self.assertEqual("SDL" in libraries, has_sdl)
            self.assertNotRegex(libraries, "antlr|libLLVM|jvm")

    def test_what_is_installed(self):
        self.assertNotRegex(self.call("ldd", self.ssfc_path).stdout, "LLVM|SDL")
        self.assertRegex((self.prefix / "share/man/man1/ssfc.1").read_text(), r"(?s)\.SS ssfc pack.*\\-\\-include")
        self.assertTrue((self.prefix / "share/bash-completion/completions/ssfc").is_file())
        for path in [*self.prefix.glob("lib/cmake/ssf/*"), *self.prefix.glob("lib/pkgconfig/*")]:
            self.assertNotIn(str(SOURCE), path.read_text())
            self.assertNotIn(str(BUILD), path.read_text())


class FindPackage(Installed):
    def configure(self, source, generator):
        self.call(CMAKE, "-S", source, "-B", "build", "-G", generator, f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def played_after_build(self):
        self.build("dice")
        return self.call("build/dice").stdout

    def check_changes_are_noticed(self, generator):
        self.configure(".", generator)
        self.assertEqual(self.played_after_build(), (self.folder / "story/tests/loaded.play").read_text())
        self.assertNotRegex(self.build("dice"), "Building|Linking")

        story = self.folder / "story/story.ssf"
        story.write_text(story.read_text().replace("You roll", "You throw"))
        self.assertIn("You throw 6.", self.played_after_build())
        added = self.write("story/ещё глава/more.ssf", 'on "sit" { "The chair creaks." }')
        self.write("story/graphics/table.png", "")
        self.assertIn("creaks", self.played_after_build())
        self.assertEqual(self.names("build/dice.assets/graphics"), ["table.png"])
        added.unlink()
        self.assertNotIn("creaks", self.played_after_build())
        self.assertNotRegex(self.build("dice"), "Building|Linking")

    def test_ninja(self):
        self.check_changes_are_noticed("Ninja")
        self.build("host")
        self.assertIn("You throw 4.", self.call("build/host", typed="4\n").stdout)

    def test_make(self):
        self.check_changes_are_noticed("Unix Makefiles")

    def test_a_long_story_follows_an_edit_under_link_time_optimisation(self):
        self.call(CMAKE, "-S", ".", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                  "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON")
        lines = "".join(f'"Line {number} of a story that is long enough."\n' for number in range(8000))
        for last in ["Yes.", "Aye."]:
            self.write("one_line.ssf", f'scene start {{\n{lines}"{last}"\n}}')
            self.build("one_line")
            self.assertIn(f"Line 7999 of a story that is long enough.\n  {last}", self.call("build/one_line").stdout)
        self.assertIn(b"Aye.", (self.folder / "build/one_line.story/one_line.data").read_bytes())

    def test_a_new_story_builds_and_its_transcripts_are_tests(self):
        self.ssfc("new", "my-quest", "--template", "quest")
        self.configure("my-quest", "Ninja")
        self.build("all")
        self.assertRegex(self.call(CTEST, "--test-dir", "build").stdout, r"my_quest/home \.+ +Passed")
        self.write("my-quest/tests/added later.play", "# cellar\n")
        failed = self.call(CTEST, "--test-dir", "build", status=8).stdout
        self.assertIn("1 tests failed out of 2", failed)


class Sources(Project):
    def setUp(self):
        super().setUp()
        # The folder's name changes, and should not keep a compiler's cache from helping.
        os.environ["CCACHE_BASEDIR"] = str(self.folder)

    def commit_sources(self):
        repository = self.folder / "ssf"
        for folder in ["cmake", "compiler", "grammar", "runtime", "share", "stdlib", "web/report"]:
            shutil.copytree(SOURCE / folder, repository / folder)
        for file in ["CMakeLists.txt", "LICENSE"]:
            shutil.copy(SOURCE / file, repository)
        git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--message=sources")
        return repository

    def test_fetch_content_and_add_subdirectory(self):
        # The second route takes the first one's sources and build folder, so that SSF is compiled once.
        # That is with the system's own compiler and no LLVM, however this build is set up.
        for route in ["FetchContent", "add_subdirectory"]:
            source = self.commit_sources().as_uri() if route == "FetchContent" else ""
            self.call(CMAKE, "-S", ".", "-B", "build", "-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON",
                      "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", f"-DROUTE={route}", f"-DSSF_GIT_URL={source}",
                      f"-DSSF_SOURCES={self.folder}/build/_deps/ssf-src", "-DSSF_JIT=OFF", "-DSSF_WERROR=ON",
                      env={"CXX": "c++"})
            self.write("story/route.ssf", f'on "sit" {{ "By {route}." }}')
            self.build("all")
            self.assertRegex(self.call("build/dice").stdout, f"By {route}.\n(.*\n)*  You roll 6.")
        played = self.call("build/_deps/ssf-build/bin/ssfc", "run", "one_line.ssf", "--headless", env={"CXX": "c++"})
        self.assertEqual(played.stdout, HELLO)


if __name__ == "__main__":
    unittest.main()
