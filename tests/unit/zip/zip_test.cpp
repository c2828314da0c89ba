// Our zips are held to unzip, and our reader to zips that other programs wrote.

#include <catch2/catch.hpp>
#include <random>

#include "compiler/base/files.h"
#include "compiler/base/process.h"
#include "compiler/tools/pack/archive.h"
#include "runtime/zip/reader.h"

namespace ssf {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kPast4GiB = (1ULL << 32U) + 1000;

std::string rest_of(zip::File& file) {
    std::string bytes(file.size() - file.position(), '\0');
    bytes.resize(file.read(bytes));
    return bytes;
}

std::string contents_of(const zip::Archive& archive, const std::string& name) {
    const zip::Entry* entry = archive.find(name);
    REQUIRE(entry != nullptr);
    zip::File file(archive, *entry);
    return rest_of(file);
}

std::string numbers_to(int last) {
    std::string text;
    for (int number = 1; number <= last; ++number) text += std::to_string(number) + '\n';
    return text;
}

std::string printed_by(const Invocation& command) {
    Finished finished = run_program(command);
    REQUIRE(finished.status == 0);
    return std::move(finished.output);
}

struct ZipBench {
    void add(const std::string& name, const std::string& bytes) {
        write_if_changed(contents[name] = scratch.path() / std::to_string(contents.size()), bytes);
    }
    void write() const {
        pack::write_zip(path, contents, "", [](double) {});
    }

    ScratchFolder scratch;
    fs::path path = scratch.path() / "game.pak";
    pack::Contents contents;
};

TEST_CASE("a pack that version 0.1.0 wrote opens") {
    const zip::Archive archive(SSF_SOURCE_DIR "/tests/unit/zip/0.1.0.pak");
    CHECK(archive.entries().size() == 3);
    CHECK(contents_of(archive, "data/числа.txt") == numbers_to(500));
    CHECK(contents_of(archive, "data/stored.ogg") == numbers_to(10));
    CHECK(contents_of(archive, "data/empty.txt").empty());
}

TEST_CASE_METHOD(ZipBench, "a file of many pieces unzips, and can be read from anywhere") {
    const std::string text = numbers_to(500'000);
    for (const char* name : {"deflated.txt", "stored.ogg"}) add(name, text);
    write();
    CHECK(fs::file_size(path) < text.size() * 3 / 2);
    const zip::Archive archive(path);
    for (const zip::Entry& entry : archive.entries()) {
        CHECK((printed_by({"unzip", "-p", path, std::string(entry.name)}) == text));
        zip::File file(archive, entry);
        for (const std::size_t from : {text.size() - 7, std::size_t{300'000}, text.size(), std::size_t{0}}) {
            REQUIRE(file.seek(from));
            CHECK((rest_of(file) == text.substr(from)));
        }
        CHECK_FALSE(file.seek(text.size() + 1));
    }
}

TEST_CASE_METHOD(ZipBench, "a zip holds more than 65,535 files") {
    add("voice/last.ogg", "last");
    for (int line = 1; line < 66'000; ++line)
        contents["voice/" + std::to_string(line) + ".ogg"] = contents["voice/last.ogg"];
    write();
    CHECK_THAT(printed_by({"unzip", "-Zt", path}), Catch::StartsWith("66000 files"));
    CHECK(printed_by({"unzip", "-p", path, "voice/last.ogg"}) == "last");
    CHECK(zip::Archive(path).entries().size() == 66'000);
}

TEST_CASE_METHOD(ZipBench, "a zip keeps its files past 4 GiB") {
    if (fs::space(scratch.path()).available < 4 * kPast4GiB) {
        WARN("there is no room to try it");
        return;
    }
    add("a.wav", "");
    fs::resize_file(contents["a.wav"], kPast4GiB);
    add("z.txt", "last");
    write();
    CHECK(printed_by({"unzip", "-p", path, "z.txt"}) == "last");
    CHECK_THAT(printed_by({"unzip", "-l", path}), Catch::Contains(std::to_string(kPast4GiB)));
    const zip::Archive archive(path);
    CHECK(contents_of(archive, "z.txt") == "last");
    zip::File large(archive, *archive.find("a.wav"));
    REQUIRE(large.seek(kPast4GiB - 3));
    CHECK(rest_of(large) == std::string(3, '\0'));
}

TEST_CASE_METHOD(ZipBench, "another program's Zip64 opens, with a comment and something before it") {
    printed_by({"python3", "-c", R"(
import sys, zipfile
with open(sys.argv[1], "wb") as file:
    file.write(b"#!/bin/sh\n")
    file.seek(5 << 30)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = b"A comment."
        archive.writestr("z/", "")
        archive.writestr("z/b.txt", "second")
        with archive.open("a.txt", "w", force_zip64=True) as entry:
            entry.write(b"first")
)",
                path});
    const zip::Archive archive(path);
    CHECK(archive.entries().size() == 2);
    CHECK(contents_of(archive, "a.txt") == "first");
    CHECK(contents_of(archive, "z/b.txt") == "second");
}

TEST_CASE_METHOD(ZipBench, "reading back finds a changed byte, a short file and a missing one") {
    add("a.ogg", "the sound");
    write();
    pack::verify_zip(path, contents);
    const std::string whole = read_file(path);
    const auto expect = [&](const std::string& bytes, const std::string& cause) {
        write_if_changed(path, bytes);
        CHECK_THROWS_WITH(pack::verify_zip(path, contents), "`game.pak` does not read back: " + cause);
    };
    expect(std::string(whole).replace(whole.find("sound"), 1, "r"), "`a.ogg` in it is not what was packed");
    expect(whole.substr(0, whole.size() - 1), "it is damaged, or neither a folder nor a zip");
    add("b.ogg", "");
    expect(whole, "it has the wrong number of files");
}

TEST_CASE_METHOD(ZipBench, "a damaged zip is refused, or gives no more than it could hold") {
    add("a.txt", numbers_to(40));
    add("b.ogg", "stored");
    write();
    const std::string whole = read_file(path);
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string bytes = whole;
        const std::size_t width = 1 + random() % 4, at = random() % (bytes.size() - width + 1);
        write_if_changed(path, bytes.replace(at, width, width, round % 2 == 0 ? '\xFF' : static_cast<char>(random())));
        try {
            const zip::Archive archive(path);
            for (const zip::Entry& entry : archive.entries()) {
                REQUIRE(entry.size < 1033 * whole.size());
                zip::File file(archive, entry);
                rest_of(file);
            }
        } catch (const zip::Error&) {
            ++refused;
        }
    }
    CHECK(refused > 100);
}

}  // namespace
}  // namespace ssf
