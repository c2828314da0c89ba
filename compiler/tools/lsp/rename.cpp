#include "compiler/tools/lsp/rename.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/parse/lexer.h"
#include "compiler/parse/parse.h"
#include "compiler/parse/sheets.h"
#include "compiler/tools/lsp/references.h"
#include "compiler/tools/lsp/typing.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {
namespace {

using Symbol = NameIndex::Symbol;

void refuse_if_special(Role role, std::string_view name) {
    if (role != Role::action || (name != "init" && name != "first_come" && name != "come" && name != "unmatched"))
        return;
    throw Refusal(
        fmt::format("An action named `{}` is run by the story itself, so this would change what happens.", name));
}

void check_spelling(Role role, const std::string& name) {
    refuse_if_special(role, name);
    const bool quoted = role >= Role::image;
    if (quoted ? !name.empty() && name.find_first_of("\"\\$\r\n") == std::string::npos : is_name(name)) return;
    throw Refusal(fmt::format("`{}` cannot be a name.", name));
}

// The checker may not have got to every name on a line with an error.
void refuse_if_unseen(Project& project, const std::string& name) {
    std::set<std::pair<const Source*, std::uint32_t>> seen, lines;
    for (const Diagnostic& one : project.diagnostics().all()) {
        if (one.severity == Severity::error && one.span.source != nullptr)
            lines.emplace(one.span.source, one.span.line());
    }
    if (lines.empty()) return;
    for (const NameIndex::Use& use : project.index().uses) seen.emplace(use.span.source, use.span.begin);
    for (const auto& [source, line] : lines) {
        Diagnostics ignored;
        const Source text("", "", std::string(source->line_text(line)));
        for (const Token& token : lex(text, ignored)) {
            const bool quoted = token.text(text) == '"' + name + '"';
            const std::uint32_t begin = source->line_start(line) + token.begin + (quoted ? 1 : 0);
            if ((!quoted && token.text(text) != name) || seen.contains({source, begin})) continue;
            const Location place = project.location_of({source, begin, begin}).value_or(Location{});
            throw Refusal(fmt::format("Line {} of {} mentions `{}` and has an error. Mend that first.",
                                      place.range.start.line + 1, source->name(), name));
        }
    }
}

Span end_of(Span span) { return {span.source, span.end, span.end}; }

// A name that is taken back leaves the list.
Fix old_names_edit(const ast::Name& name, const std::vector<ast::Name>& was, std::string_view new_name,
                   std::string_view between = ", ") {
    std::string list = fmt::format(" was {}", name.span.text());
    for (const ast::Name& old : was) {
        if (old.text != new_name) list.append(between).append(old.span.text());
    }
    return {{name.span.source, name.span.end, was.empty() ? name.span.end : was.back().span.end}, list};
}

std::string_view line_break_of(const Source& source) {
    return source.text().find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
}

// A tag has no declaration either, so its first `was` goes at the end of a file that uses it.
Fix old_tag_edit(const Symbol& tag, std::string_view new_name, const ast::Story& story) {
    for (const auto& file : story.files) {
        for (const ast::RenamedTag& one : file->renamed_tags) {
            if (one.name.text == tag.name) return old_names_edit(one.name, one.was, new_name);
        }
    }
    const Source& source = *tag.declaration.source;
    const auto end = static_cast<std::uint32_t>(source.text().size());
    return {{&source, end, end},
            fmt::format("{0}tag \"{1}\" was \"{2}\"{0}", line_break_of(source), new_name, tag.name)};
}

// A counter has no declaration to carry its `was`, so it gets one, above the first action or statement of its scene.
Fix counter_declaration(const Symbol& counter, std::string_view new_name, Project& project) {
    const Surroundings around = surroundings_of(project.story(), counter.declaration);
    Span before = around.routine != nullptr ? around.routine->span : counter.declaration;
    for (const Declaration& one : project.declarations()) {
        if (one.scene == nullptr || one.name != counter.scene) continue;
        const auto& routines = one.scene->declarations.routines;
        const auto& statements = one.scene->body.statements;
        const bool routine_first =
            statements.empty() || (!routines.empty() && routines[0].span.begin < statements[0].span.begin);
        before = routine_first ? routines[0].span : statements[0].span;
    }
    const Source& source = *before.source;
    std::uint32_t line = before.line();
    const std::string_view indent =
        source.text().substr(source.line_start(line), before.begin - source.line_start(line));
    const std::string text = fmt::format("var {} was {} = 0", new_name, counter.name);
    if (!trim(indent).empty()) return {{&source, before.begin, before.begin}, text + "; "};
    while (line > 1 && trim(source.line_text(line - 1)).starts_with("//")) --line;
    return {{&source, source.line_start(line), source.line_start(line)},
            fmt::format("{}{}{}", indent, text, line_break_of(source))};
}

// A sheet with no column `was` gets one, after `id`.
std::vector<Fix> old_row_edits(const ast::Sheet& sheet, const ast::Row& renamed) {
    const auto new_cell = [&](Span before, std::string_view text) {
        const std::string_view rest = before.source->text().substr(before.end);
        const std::size_t quote = rest.find_first_not_of(' ');
        const auto end = static_cast<std::uint32_t>(
            before.end + (rest.substr(std::min(quote, rest.size())).starts_with('"') ? quote + 1 : 0));
        return Fix{{before.source, end, end}, fmt::format("{}{}", sheet.separator, text)};
    };
    if (sheet.was_cells.empty()) {
        std::vector<Fix> edits = {new_cell(sheet.id_header, "was")};
        for (const ast::Row& row : sheet.rows)
            edits.push_back(new_cell(row.name.span, &row == &renamed ? row.name.text : ""));
        return edits;
    }
    const Span cell = sheet.was_cells[static_cast<std::size_t>(&renamed - sheet.rows.data())];
    if (cell.source == nullptr) throw Refusal("This row ends before the column `was`. Save the sheet again first.");
    return {{{cell.source, cell.begin, cell.begin},
             fmt::format("{}{}", renamed.name.text, cell.text().empty() ? "" : " ")}};
}

std::vector<Fix> sheet_edits(const Symbol& symbol, const ast::Story& story) {
    for (const auto& [table, sheet] : story.sheets) {
        if (sheet->source.get() != symbol.declaration.source) continue;
        for (const ast::Row& row : sheet->rows) {
            if (row.name.span == symbol.declaration) return old_row_edits(*sheet, row);
        }
    }
    return {};
}

// What must be written beside the declaration for the story to go on meaning the same.
std::optional<Fix> keeping_edit(const Symbol& symbol, std::string_view new_name, Project& project) {
    if (symbol.role == Role::tag) return old_tag_edit(symbol, new_name, project.story());
    const auto& all = project.declarations();
    const auto found = std::ranges::find(all, symbol.declaration, &Declaration::span);
    if (found == all.end()) return {};
    if (found->scene != nullptr) return old_names_edit(found->scene->name, found->scene->was, new_name);
    if ((symbol.role == Role::action || symbol.role == Role::screen) && found->routine != nullptr)
        return old_names_edit(found->routine->name, found->routine->was, new_name);
    if (found->field != nullptr) return old_names_edit(found->field->name, found->field->was, new_name, " was ");
    if (found->row != nullptr) {
        if (!sheet_edits(symbol, project.story()).empty()) return {};
        return old_names_edit(found->row->name, found->row->was, new_name, " was ");
    }
    if (symbol.role == Role::member) {
        // An enum's members come straight after it.
        auto owner = found;
        while (owner->enumeration == nullptr && owner != all.begin()) --owner;
        const auto at = static_cast<std::size_t>(found - owner) - 1;
        if (owner->enumeration == nullptr || at >= owner->enumeration->members.size()) return {};
        return old_names_edit(owner->enumeration->members[at], owner->enumeration->was[at], new_name, " was ");
    }
    if (symbol.role == Role::variable) {
        return found->variable != nullptr ? old_names_edit(found->variable->name, found->variable->was, new_name)
                                          : counter_declaration(symbol, new_name, project);
    }
    if (found->character == nullptr) return {};
    const auto names_folder = [](const ast::Argument& one) { return one.name && one.name->text == "images"; };
    const auto is_face = [&](const std::string& path) {
        return path.starts_with(fmt::format("graphics/{}/", symbol.name));
    };
    if (std::ranges::any_of(found->character->arguments, names_folder) ||
        std::ranges::none_of(project.story().assets, is_face)) {
        return {};
    }
    return Fix{end_of(found->character->shown.span), fmt::format(" images=\"{}\"", symbol.name)};
}

// A line re-skins the sprite that has its character's name, so the two are renamed together.
std::vector<std::uint32_t> renamed_together(const NameIndex& index, std::uint32_t first) {
    std::vector<std::uint32_t> symbols{first};
    const auto is_cast = [](const Symbol& one) { return one.role == Role::character || one.role == Role::sprite; };
    for (std::uint32_t at = 0; at < index.symbols.size() && is_cast(index.symbols[first]); ++at) {
        if (at != first && is_cast(index.symbols[at]) && index.symbols[at].name == index.symbols[first].name)
            symbols.push_back(at);
    }
    return symbols;
}

// `edits` are in order within each file.
ast::Story edited(ast::Story story, const std::vector<Fix>& edits, Diagnostics& diagnostics) {
    std::map<const Source*, std::vector<const Fix*>> by_source;
    for (const Fix& edit : edits) by_source[edit.span.source].push_back(&edit);
    const auto rewritten = [&](const Source& source) {
        std::string text;
        std::uint32_t done = 0;
        for (const Fix* edit : by_source[&source]) {
            text.append(source.text().substr(done, edit->span.begin - done)).append(edit->replacement);
            done = edit->span.end;
        }
        return std::make_shared<Source>(source.path(), source.name(), text.append(source.text().substr(done)));
    };
    for (auto& file : story.files) {
        const std::shared_ptr<const ast::File> old = file;
        if (by_source.contains(file->source.get())) file = parse(rewritten(*file->source), diagnostics);
        const std::vector<ast::Record>&before = old->declarations.records, &after = file->declarations.records;
        for (std::size_t at = 0; at < std::min(before.size(), after.size()); ++at) {
            const auto sheet = story.sheets.extract(&before[at]);
            if (sheet)
                story.sheets[&after[at]] = parse_sheet(after[at], rewritten(*sheet.mapped()->source), diagnostics);
        }
    }
    if (by_source.contains(story.manifest.source.get()))
        story.manifest = parse_manifest(rewritten(*story.manifest.source), diagnostics);
    return story;
}

// Which uses mean the same thing, in a form that no respelling changes.
std::vector<std::size_t> bindings_of(const NameIndex& index) {
    std::vector<NameIndex::Use> uses = index.uses;
    // A counter gains a `var`, and a tag a `was`.
    std::erase_if(uses, [&](const NameIndex::Use& use) {
        const Symbol& symbol = index.symbols[use.symbol];
        if (symbol.role == Role::tag) return use.span.source->text().substr(use.span.end).starts_with("\" was \"");
        return symbol.role == Role::variable && use.span == symbol.declaration &&
               use.span.source->text()[use.span.begin - 1] != '"';
    });
    std::ranges::stable_sort(uses, {},
                             [](const auto& use) { return std::tie(use.span.source->path(), use.span.begin); });
    std::map<std::uint32_t, std::size_t> numbers;
    std::vector<std::size_t> bindings;
    bindings.reserve(uses.size());
    for (const NameIndex::Use& use : uses)
        bindings.push_back(numbers.try_emplace(use.symbol, numbers.size()).first->second);
    return bindings;
}

// Tries the edits on a copy, since only the checker knows what a name would come to mean.
void check_outcome(Project& project, const std::vector<Fix>& edits, const std::string& new_name) {
    Diagnostics after;
    NameIndex index;
    CheckOptions options = project.options();
    options.index = &index;
    const ast::Story story = edited(project.story(), edits, after);
    check(story, options, after);
    std::map<std::string_view, std::size_t> errors;
    for (const Diagnostic& one : project.diagnostics().all())
        errors[one.kind.name] += one.severity == Severity::error ? 1 : 0;
    for (const Diagnostic& one : after.all()) {
        if (one.severity != Severity::error || errors[one.kind.name]-- > 0) continue;
        throw Refusal(fmt::format("That would break the story: {}.", one.message));
    }
    if (bindings_of(index) != bindings_of(project.index())) {
        throw Refusal(fmt::format("`{}` already means something else where this name is used.", new_name));
    }
}

}  // namespace

const NameIndex::Use& renamable_at(Project& project, Span cursor) {
    const NameIndex::Use* use = use_at(project.index(), cursor);
    if (use == nullptr) throw Refusal("There is no name here.");
    const Symbol& symbol = project.index().symbols[use->symbol];
    if (symbol.declaration.source == nullptr) throw Refusal(fmt::format("This is the file {}.", symbol.detail));
    if (is_in_library(project.story(), symbol.declaration) ||
        (symbol.role == Role::sprite && symbol.name == "background")) {
        throw Refusal(fmt::format("`{}` belongs to the standard library.", symbol.name));
    }
    refuse_if_special(symbol.role, symbol.name);
    return *use;
}

std::vector<Fix> rename(Project& project, Span cursor, const std::string& new_name) {
    const NameIndex& index = project.index();
    const std::uint32_t first = renamable_at(project, cursor).symbol;
    const std::string& old_name = index.symbols[first].name;
    if (to_nfc(new_name) == old_name) return {};
    refuse_if_unseen(project, old_name);
    const References references = references_of(index, renamed_together(index, first));
    std::vector<Fix> edits;
    for (const Span span : references.spans) {
        if (to_nfc(span.text()) != old_name) {
            throw Refusal(
                fmt::format("`{}` is also written as `{}`, which cannot be renamed with it.", old_name, span.text()));
        }
        edits.push_back({span, new_name});
    }
    for (const std::uint32_t symbol : references.symbols) {
        check_spelling(index.symbols[symbol].role, new_name);
        if (auto edit = keeping_edit(index.symbols[symbol], new_name, project)) edits.push_back(std::move(*edit));
        std::ranges::move(sheet_edits(index.symbols[symbol], project.story()), std::back_inserter(edits));
    }
    std::ranges::stable_sort(edits, {}, [](const Fix& edit) { return std::pair(edit.span.begin, edit.span.end); });
    check_outcome(project, edits, new_name);
    return edits;
}

}  // namespace ssf::lsp
