#include <fmt/core.h>

#include "compiler/emit/emit.h"
#include "compiler/emit/spelling.h"

namespace ssf {
namespace emitting {
namespace {

class HeaderWriter {
public:
    explicit HeaderWriter(const ir::Story& story) : story_(story) {
        // What the header's own code names, and an enum therefore must not.
        for (const char* name : {"story", "names_of", "game"}) {
            identifiers_.add(name);
        }
    }

    std::string write(const EmitOptions& options) && {
        const std::string name = cpp_name(options.name);
        out_ = "// A story's interface for C++, as ssfc wrote it.\n\n#pragma once\n\n#include <ssf/typed.h>\n\n";
        if (options.main) {
            out_ += "// Define this to bind the externs. It is called on each game before it starts.\n";
            out_ += "void ssf_setup(ssf::Game& game);\n\n";
        }
        out_ += fmt::format("namespace {} {{\n", name);
        if (!options.main) out_ += "\nextern const ssf::abi::Story story;\n";
        for (const abi::TypeInfo& type : story_.types) {
            if (abi::kind_of(type.id) == abi::Type::enumeration) write_enum(type);
        }
        for (const abi::Command& command : story_.commands) {
            if ((command.traits & abi::Command::is_extern) != 0) write_extern(command);
        }
        out_ += fmt::format("\n}}  // namespace {}\n", name);
        return std::move(out_);
    }

private:
    void write_enum(const abi::TypeInfo& enumeration) {
        const std::string& name = declared_[enumeration.id] = identifiers_.add(story_.str(enumeration.name));
        Identifiers identifiers;
        std::string members, names;
        for (abi::Word at = 0; at < enumeration.part_count; ++at) {
            const std::string_view member = story_.str(story_.type_parts[enumeration.first_part + at].name);
            members += (at == 0 ? "" : ", ") + identifiers.add(member);
            names += (at == 0 ? "" : ", ") + literal(member);
        }
        out_ += fmt::format(R"(
enum class {0} {{ {1} }};
constexpr std::array<std::string_view, {2}> names_of({0}) {{ return {{{3}}}; }}
)",
                            name, members, enumeration.part_count, names);
    }

    void write_extern(const abi::Command& command) {
        const std::string_view name = story_.str(command.name);
        const bool is_func = (command.traits & abi::Command::is_func) != 0;
        std::string parameters;
        for (abi::Word at = 0; at < command.parameter_count; ++at) {
            const abi::Parameter& parameter = story_.parameters[command.first_parameter + at];
            parameters += fmt::format("{}{} /*{}*/", at == 0 ? "" : ", ", type_name(parameter.type),
                                      cpp_name(story_.str(parameter.name)));
        }
        const std::string result = type_name(command.result);
        out_ += fmt::format("\ninline void {}(ssf::Game& game, ssf::{}<{}({})> handler) {{\n",
                            identifiers_.add(fmt::format("bind_{}", name)), is_func ? "TypedFunc" : "TypedCommand",
                            is_func ? result : "void", parameters);
        out_ +=
            fmt::format("    game.bind_{}({}, std::move(handler));\n}}\n", is_func ? "func" : "command", literal(name));
        if (!is_func) return;
        out_ += fmt::format("inline bool {}(ssf::Game& game, const {}& result) {{\n",
                            identifiers_.add(fmt::format("answer_{}", name)), result);
        out_ += fmt::format("    return ssf::answer_if_waiting(game, {}, ssf::to_value(result));\n}}\n", literal(name));
    }

    std::string type_name(abi::TypeId type) const {
        switch (abi::kind_of(type)) {
            case abi::Type::none:
                return "void";
            case abi::Type::integer:
                return "std::int64_t";
            case abi::Type::real:
                return "double";
            case abi::Type::boolean:
                return "bool";
            case abi::Type::enumeration:
                return declared_.at(type);
            case abi::Type::string:
            case abi::Type::text:
            case abi::Type::image:
            case abi::Type::audio:
                break;
        }
        return "std::string";
    }

    const ir::Story& story_;
    Identifiers identifiers_;
    std::map<abi::TypeId, std::string> declared_;
    std::string out_;
};

}  // namespace
}  // namespace emitting

std::string emit_header(const ir::Story& story, const EmitOptions& options) {
    return emitting::HeaderWriter(story).write(options);
}

}  // namespace ssf
