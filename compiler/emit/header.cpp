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
        for (const char* name : {"story", "names_of", "game", "record_name", "each_field"}) {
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
            if (abi::kind_of(type.id) == abi::Type::record && type.name != 0) write_record(type);
        }
        for (const abi::Command& command : story_.commands) {
            if ((command.traits & abi::Command::is_extern) != 0) write_extern(command);
        }
        for (const abi::Variable& variable : story_.variables) {
            const bool declared =
                variable.role == abi::Variable::ordinary || variable.role == abi::Variable::persistent;
            if (declared && variable.scene == abi::kNone && abi::is_composite(abi::kind_of(variable.type)))
                write_getter(variable);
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

    void write_record(const abi::TypeInfo& record) {
        const std::string& name = declared_[record.id] = identifiers_.add(story_.str(record.name));
        Identifiers identifiers;
        // A field must not hide a type that a later one has.
        for (const auto& type : declared_) identifiers.add(type.second);
        std::string fields, visits;
        for (const abi::TypePart& part : story_.view().parts_of(record.id)) {
            const std::string field = identifiers.add(story_.str(part.name));
            fields += fmt::format("    {} {}{{}};\n", type_name(part.type), field);
            visits += fmt::format("    visit({}, record.{});\n", literal(story_.str(part.name)), field);
        }
        out_ += fmt::format(R"(
struct {0} {{
{1}    auto operator<=>(const {0}&) const = default;
}};
constexpr std::string_view record_name(const {0}&) {{ return {2}; }}
template <class SsfRecord, class SsfVisit>
requires std::is_same_v<const SsfRecord, const {0}>
void each_field([[maybe_unused]] SsfRecord& record, [[maybe_unused]] const SsfVisit& visit) {{
{3}}}
)",
                            name, fields, literal(story_.str(record.name)), visits);
    }

    void write_getter(const abi::Variable& variable) {
        out_ +=
            fmt::format(R"(
inline {0} {1}(const ssf::Game& game) {{
    return ssf::from_value<{0}>(game.get({2}, ssf::Game::Strings::quoted).value());
}}
)",
                        type_name(variable.type), identifiers_.add(fmt::format("get_{}", story_.str(variable.name))),
                        literal(story_.str(variable.name)));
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

    std::string part_name(abi::TypeId type, abi::Word part) const {
        return type_name(story_.view().parts_of(type)[part].type);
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
            case abi::Type::record:
                return declared_.at(type);
            case abi::Type::list:
                return fmt::format("std::vector<{}>", part_name(type, 0));
            case abi::Type::set:
                return fmt::format("std::set<{}>", part_name(type, 0));
            case abi::Type::map:
                return fmt::format("std::map<{}, {}>", part_name(type, 0), part_name(type, 1));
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
