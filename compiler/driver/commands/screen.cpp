// `ssfc screen`: copies one of the library's screens or styles into a story, to start from.

#include <fmt/format.h>

#include "compiler/base/files.h"
#include "compiler/base/nearest.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/compile.h"
#include "runtime/value/pieces.h"

namespace ssf::driver {
namespace {

bool is_copied(const ast::Routine& routine) {
    return routine.role == ast::Routine::Role::screen || routine.role == ast::Routine::Role::style;
}

std::string source_of(const ast::Routine& routine) {
    std::string text;
    for (std::string_view rest = routine.doc; !rest.empty();) {
        const std::string_view line = take_piece(rest, '\n');
        text += fmt::format("// {}\n", line);
    }
    return text.append(routine.span.text()) += '\n';
}

void require_undeclared(const std::string& story, std::string_view name) {
    Diagnostics ignored;
    for (const auto& file : StoryLoader(story).load(ignored).files) {
        for (const ast::Routine& one : file->declarations.routines) {
            if (is_copied(one) && one.name.text == name)
                throw std::runtime_error(
                    fmt::format("the story has its own `{}` already, in {}", name, file->source->name()));
        }
    }
}

}  // namespace

int screen_command(CommandLine& line) {
    std::string story, name;
    line.option("STORY", "", story, "The story's folder");
    line.required();
    line.option("NAME", "", name, "The screen or style to copy; without one, they are listed");
    line.parse();
    require_story(story);
    Diagnostics ignored;
    Nearest nearest(name);
    std::string text;
    const auto library = parse_library(true, ignored);
    for (const auto& file : library) {
        for (const ast::Routine& one : file->declarations.routines) {
            if (!is_copied(one)) continue;
            nearest.consider(one.name.text);
            if (name.empty()) fmt::print("{:24}{}\n", one.name.text, one.doc.substr(0, one.doc.find('\n')));
            if (one.name.text == name) text.append(text.empty() ? "" : "\n") += source_of(one);
        }
    }
    if (name.empty()) return kFine;
    if (text.empty()) {
        throw std::runtime_error(fmt::format("the library has no screen named `{}`; {}", name,
                                             nearest.best().empty()
                                                 ? "leave the name out for a list"
                                                 : fmt::format("did you mean `{}`?", nearest.best())));
    }
    if (!std::filesystem::is_directory(story))
        throw std::runtime_error("a story of one file has no room for another; name its folder");
    require_undeclared(story, name);
    const std::filesystem::path file = std::filesystem::path(story) / (name + ".ssf");
    if (std::filesystem::exists(file))
        throw std::runtime_error(fmt::format("will not write over `{}`", file.generic_string()));
    write_if_changed(file, text);
    fmt::print("wrote {}\n", file.generic_string());
    return kFine;
}

}  // namespace ssf::driver
