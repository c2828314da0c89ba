#include "compiler/driver/command_line.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace ssf::driver {
namespace {

void finish_printing() {
    if (std::fflush(stdout) != 0) throw std::runtime_error(fmt::format("cannot print: {}", std::strerror(errno)));
}

}  // namespace

void exit_fine() {
    finish_printing();
    std::exit(kFine);
}

struct CommandLine::Parser {
    Parser(const std::string& name, const std::string& summary) : app(summary, name) {}

    template <class Value>
    void add(const std::string& names, const std::string& kind, Value& value, const std::string& help) {
        last = app.add_option(names, value, help)->type_name(names.starts_with('-') ? kind : "");
    }

    CLI::App app;
    CLI::Option* last = nullptr;
    std::vector<std::string> reversed;  // CLI11 takes arguments from the back.
    std::vector<std::string>* rest = nullptr;
};

CommandLine::CommandLine(const std::string& name, const std::string& summary, std::vector<std::string> arguments)
    : parser_(std::make_unique<Parser>(name, summary)) {
    std::reverse(arguments.begin(), arguments.end());
    parser_->reversed = std::move(arguments);
    parser_->app.get_formatter()->label("Positionals", "Arguments");
    parser_->app.get_formatter()->label("REQUIRED", "(required)");
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, bool& value, const std::string& help) {
    parser_->app.add_flag(names, value, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::string& value,
                         const std::string& help) {
    parser_->add(names, kind, value, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::int64_t& value,
                         const std::string& help) {
    parser_->add(names, kind, value, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, double& value, const std::string& help) {
    parser_->add(names, kind, value, help);
}

void CommandLine::option(const std::string& names, const std::string& kind, std::vector<std::string>& values,
                         const std::string& help) {
    // CLI11 reads a value such as `[a,b]` as a list, if it is given a vector or told to allow extra arguments.
    const auto take = [&values](const CLI::results_t& given) {
        values = given;
        return true;
    };
    parser_->last = parser_->app.add_option(names, CLI::callback_t(take), help)->take_all();
    if (names.starts_with('-')) {
        parser_->last->type_name(kind);
    } else {
        // It goes on taking until the least count is met, and take_all() waives that count.
        parser_->last->expected(CLI::detail::expected_max_vector_size, CLI::detail::expected_max_vector_size);
    }
}

void CommandLine::required() { parser_->last->required(); }

void CommandLine::one_of(const std::vector<std::string>& choices) {
    const std::string listed = CLI::detail::join(choices, ", ");
    parser_->last->check([=](const std::string& given) {
        const bool known = std::find(choices.begin(), choices.end(), given) != choices.end();
        return known ? "" : fmt::format("`{}` is not one of {}", given, listed);
    });
}

void CommandLine::keep_rest(std::vector<std::string>& rest, const std::string& help) {
    parser_->rest = &rest;
    parser_->app.allow_extras()->footer(help);
}

void CommandLine::parse() {
    CLI::App& app = parser_->app;
    // A word that starts with `/` is a path on Windows too.
    app.allow_windows_style_options(false);
    try {
        app.parse(std::move(parser_->reversed));
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        throw Exit{kFine};
    } catch (const CLI::ParseError& error) {
        fmt::print(stderr, "ssfc: error: {}\n    see `{} --help`\n", error.what(), app.get_name());
        throw Exit{kCallIsWrong};
    }
    if (parser_->rest != nullptr) *parser_->rest = app.remaining();
}

int run_subcommand(const Subcommand& subcommand, std::vector<std::string> arguments) {
    try {
        const std::string name = subcommand.name.empty() ? "ssfc" : fmt::format("ssfc {}", subcommand.name);
        CommandLine line(name, std::string(subcommand.summary), std::move(arguments));
        const int status = subcommand.run(line);
        finish_printing();
        return status;
    } catch (const Exit& exit) {
        return exit.status;
    } catch (const std::bad_alloc&) {
        std::fputs("ssfc: error: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "ssfc: error: %s\n", error.what());
    }
    return kCallIsWrong;
}

}  // namespace ssf::driver
