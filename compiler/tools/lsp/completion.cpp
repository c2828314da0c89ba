#include "compiler/tools/lsp/completion.h"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "compiler/parse/lexer.h"
#include "compiler/tools/lsp/hover.h"
#include "compiler/tools/lsp/signatures.h"
#include "runtime/value/pieces.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {
namespace {

// Types of parameter whose values are names in quotes.
constexpr std::array<std::pair<std::string_view, Role>, 8> kQuotedSorts = {{{"image", Role::image},
                                                                            {"audio", Role::audio},
                                                                            {"tag", Role::tag},
                                                                            {"dialog", Role::dialog},
                                                                            {"counter", Role::variable},
                                                                            {"sprite", Role::sprite},
                                                                            {"message", Role::message},
                                                                            {"ending", Role::ending}}};

std::string escaped(std::string_view name) {
    std::string out;
    for (const char one : name) out.append(one == '"' || one == '\\' || one == '$' ? 1 : 0, '\\') += one;
    return out;
}

class Completer {
public:
    Completer(Project& project, const Typing& typing)
        : project_(project), typing_(typing), around_(surroundings_of(project.story(), typing.typed)) {}

    std::vector<Completion> run() {
        using Expected = Typing::Expected;
        if (!typing_.chain.empty()) names_in(type_before_dot(), {Role::field}, false);
        if (typing_.expected == Expected::argument && !typing_.call.name.empty()) argument();
        if (typing_.in_string) return std::move(items_);
        if (typing_.expected == Expected::argument && typing_.call.name.empty()) statement();
        if (typing_.expected == Expected::expression) values();
        if (typing_.expected == Expected::speaker) names({Role::character});
        if (typing_.expected == Expected::type) {
            words("int|float|bool|string|text|image|audio|character|scene|action|list|set|map");
            names({Role::enumeration, Role::record, Role::table});
        }
        return std::move(items_);
    }

private:
    void add(std::string_view name, bool quoted, std::optional<Role> role, std::string detail = {},
             std::string doc = {}) {
        if ((typing_.in_string && !quoted) || !seen_.emplace(name).second) return;
        std::string inserted = quoted ? escaped(name) : std::string(name);
        if (quoted && !typing_.in_string) inserted = '"' + inserted + '"';
        items_.push_back({std::string(name), std::move(inserted), role, std::move(detail), std::move(doc)});
    }

    void words(std::string_view list) {
        const bool quoted = list.starts_with('"');
        for (list.remove_prefix(quoted ? 1 : 0); !list.empty() && typing_.scope.empty();)
            add(take_piece(list, '|'), quoted, {});
    }

    template <class Fits>
    void builtins(std::span<const ast::BuiltinInfo> rows, Fits fits) {
        for (const ast::BuiltinInfo& one : rows) {
            if (!typing_.scope.empty() || !fits(one)) continue;
            add(one.name, false, one.form == ast::Form::func ? std::optional(Role::func) : std::nullopt,
                signature_of(one).label, std::string(one.doc));
        }
    }

    void names_in(std::string_view owner, std::initializer_list<Role> roles, bool quoted) {
        for (const Declaration& one : project_.declarations()) {
            // A tag, say, that exists only because it is being typed.
            if (touches(one.span, typing_.typed) || (one.in_library && is_keyword(one.name))) continue;
            const bool story_wide = one.role == Role::message && typing_.scope.empty();
            if ((one.owner != owner && !story_wide) || std::find(roles.begin(), roles.end(), one.role) == roles.end())
                continue;
            add(one.name, quoted, one.role, heading_of(one), description_of(one, project_));
        }
    }

    // In the order of lookup, so that a hidden name is left out.
    void names(std::initializer_list<Role> roles, bool quoted = false) {
        if (!typing_.scope.empty()) return names_in(typing_.scope, roles, quoted);
        if (around_.scene != nullptr) names_in(around_.scene_name(), roles, quoted);
        names_in("", roles, quoted);
    }

    void locals() {
        for (auto one = around_.locals.rbegin(); one != around_.locals.rend() && typing_.scope.empty(); ++one) {
            add(one->name, false, one->role, heading_of(*one));
        }
    }

    std::string_view type_named(std::string_view name) {
        const auto local = std::ranges::find(around_.locals.rbegin(), around_.locals.rend(), name, &Declaration::name);
        if (local != around_.locals.rend()) {
            const auto& symbols = project_.index().symbols;
            const auto found = std::ranges::find(symbols, local->span, &NameIndex::Symbol::declaration);
            return found != symbols.end() ? std::string_view(found->detail) : local->detail;
        }
        const std::string_view own = type_in(around_.scene_name(), name);
        return own.empty() ? type_in("", name) : own;
    }

    // Of a scene's variable, a record's field or a table's row.
    std::string_view type_in(std::string_view owner, std::string_view name) {
        for (const Declaration& one : project_.declarations()) {
            if (one.owner != owner || one.name != name) continue;
            if (one.role == Role::member) return owner;
            if (one.role == Role::variable || one.role == Role::constant || one.role == Role::field) return one.detail;
        }
        return {};
    }

    static std::string_view item_of(std::string_view type) {
        std::size_t start = type.find('<');
        for (std::size_t at = start, depth = 0; at < type.size(); ++at) {
            depth += type[at] == '<' ? 1 : type[at] == '>' ? -1 : 0;
            if (type[at] == ',' && depth == 1) start = at;
        }
        return start < type.size() ? trim(type.substr(start + 1, type.size() - start - 2)) : "";
    }

    std::string_view type_before_dot() {
        std::string_view type = type_named(typing_.chain[0]);
        if (type.empty() && typing_.chain.size() > 1) type = typing_.chain[0];
        for (const std::string& step : std::span(typing_.chain).subspan(1))
            type = step == "[" ? item_of(type) : type.empty() ? type : type_in(type, step);
        return type;
    }

    void statement() {
        if (around_.scene == nullptr && around_.routine == nullptr) {
            return builtins(ast::kKeywords, [](const auto& one) { return one.form == ast::Form::declaration; });
        }
        if (around_.routine != nullptr && around_.routine->role == ast::Routine::Role::style) {
            for (const Signature::Parameter& one : property_parameters())
                add(one.name, false, Role::parameter, one.text);
            return;
        }
        if (around_.among_elements) {
            for (const ElementInfo& one : kElements)
                add(one.name, false, Role::command, signature_of(one).label, std::string(one.doc));
            names({Role::screen});
            return words("if|else|for|match|let|var|content");
        }
        locals();
        names({Role::character, Role::action, Role::screen, Role::command, Role::variable});
        builtins(ast::kKeywords,
                 [](const auto& one) { return one.starts_statement() || one.form == ast::Form::clause; });
        if (around_.routine == nullptr) words("action|screen|style|var|const|func|on");
    }

    void values() {
        locals();
        names({Role::variable, Role::constant, Role::func, Role::enumeration, Role::record, Role::table, Role::member});
        builtins(ast::kBuiltinFuncs, [](const auto&) { return true; });
        words("on|off");
    }

    // A file is named without its extension, unless that would fit two.
    void files(std::string_view folder, Role role, bool as_names) {
        std::vector<std::pair<std::string, const std::string*>> found;
        std::unordered_map<std::string_view, int> stems;
        const auto stem = [](std::string_view path) { return path.substr(0, path.rfind('.')); };
        for (const std::string& path : folder == "maps/" ? project_.story().maps : project_.story().assets) {
            if (!path.starts_with(folder) || !is_utf8(path)) continue;
            found.emplace_back(path.substr(folder.size()), &path);
            ++stems[stem(path)];
        }
        for (const auto& [inner, path] : found) {
            const std::string name = to_nfc(stems[stem(*path)] == 1 ? stem(inner) : inner);
            if (as_names && !is_name(name)) continue;
            add(name, !as_names, role, *path, description_of({role, name, {}, {}, *path}, project_));
        }
    }

    void attributes(std::string_view folder) {
        for (const std::string& path : project_.story().assets) {
            const std::size_t leaf = path.rfind('/') + 1;
            if (!path.starts_with(folder) || leaf == folder.size() || !is_utf8(path)) continue;
            const std::string name = to_nfc(path.substr(leaf, path.rfind('.') - leaf));
            if (is_name(name))
                add(name, false, Role::image, path, description_of({Role::image, name, {}, {}, path}, project_));
        }
    }

    void of_type(std::string_view type, const Signature& signature) {
        if (type.find('|') != std::string_view::npos) return words(type);
        if (type == "face" && has_layers(*signature.speaker))
            return attributes("graphics/" + faces_folder(*signature.speaker));
        if (type == "map_name") return files("maps/", Role::image, false);
        if (type == "video") return files("video/", Role::image, false);
        if (type == "face") return files("graphics/" + faces_folder(*signature.speaker), Role::image, true);
        if (type == "borrowed") return names_in(typing_.call.positional[0], {Role::action}, false);
        if (type == "screen" || type == "style") return names({type == "style" ? Role::style : Role::screen});
        if (type == "character") names({Role::character});
        if (type == "callback") words("none");
        if (type == "action" || type == "callback" || type == "place") names({Role::action});
        if (type == "scene" || type == "place") names({Role::scene});
        if (type == "action" || type == "callback" || type == "place" || type == "scene") return;
        for (const auto& [sort, role] : kQuotedSorts) {
            if (sort == type && typing_.scope.empty()) names({role}, true);
        }
        if (type == "sprite") words("\"background");
        if (type == "image" && typing_.scope.empty()) files("graphics/", Role::image, false);
        if (type == "audio" && typing_.scope.empty()) files("audio/", Role::audio, false);
        values();
    }

    void argument() {
        const OpenCall& call = typing_.call;
        auto signature = signature_of(call, around_, project_);
        if (!signature) return;
        if (around_.among_elements && !call.is_func && element_named(call.name) != nullptr)
            std::ranges::copy(property_parameters(), std::back_inserter(signature->parameters));
        const auto& all = signature->parameters;
        const std::size_t next = next_parameter(*signature, call);
        if (next < all.size()) of_type(all[next].type, *signature);
        if (call.in_named || !typing_.scope.empty()) return;
        for (std::size_t at = 0; at < all.size(); ++at) {
            const bool given = (all[at].by_position && at < call.positional.size()) ||
                               std::ranges::count(call.labels, all[at].name) > 0;
            const bool too_early = next < all.size() && !all[next].by_name;
            if (all[at].by_name && !given && !too_early) add(all[at].name + '=', false, Role::parameter, all[at].text);
        }
        // It may be the label of an option.
        if (call.name == "\"") words("once|as|if|needs|sprite=|hover=|mark=|object=|touch|met=");
    }

    Project& project_;
    const Typing& typing_;
    Surroundings around_;
    std::vector<Completion> items_;
    std::unordered_set<std::string> seen_;
};

}  // namespace

Completions complete(Project& project, Span cursor) {
    const bool in_manifest = cursor.source == project.story().manifest.source.get();
    const auto typing = in_manifest ? std::nullopt : typing_at(cursor);
    if (!typing) return {cursor, {}};
    return {typing->typed, Completer(project, *typing).run()};
}

}  // namespace ssf::lsp
