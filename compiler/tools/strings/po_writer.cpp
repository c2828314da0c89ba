#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/strings/po.h"

namespace ssf::po {
namespace {

void write_comments(std::string& out, std::string_view marker, const std::vector<std::string>& comments) {
    for (std::string comment : comments) {
        std::replace_if(
            comment.begin(), comment.end(), [](char one) { return one == '\n' || one == '\r'; }, ' ');
        out.append(marker).append(comment.empty() ? "" : " ").append(comment) += '\n';
    }
}

// As gettext does with --no-wrap: a string is split only after its line breaks.
void write_string(std::string& out, std::string_view prefix, std::string_view keyword, std::string_view text) {
    static constexpr std::string_view kSpecial = "\a\b\f\n\r\t\v\"\\";
    static constexpr std::string_view kSpelled = "abfnrtv\"\\";
    out.append(prefix).append(keyword) += " \"";
    const auto next_line = [&] { out.append("\"\n").append(prefix) += '"'; };
    if (!text.empty() && text.find('\n') < text.size() - 1) next_line();
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t special = kSpecial.find(text[at]);
        if (special != std::string_view::npos) out += '\\';
        out += special != std::string_view::npos ? kSpelled[special] : text[at];
        if (text[at] == '\n' && at + 1 < text.size()) next_line();
    }
    out += "\"\n";
}

}  // namespace

std::string write(const Catalog& catalog) {
    std::string out;
    for (const Entry& entry : catalog) {
        if (!out.empty()) out += '\n';
        write_comments(out, "#", entry.comments);
        write_comments(out, "#.", entry.notes);
        write_comments(out, "#:", entry.places);
        std::string flags = entry.fuzzy ? ", fuzzy" : "";
        for (const std::string& flag : entry.flags) flags.append(", ").append(flag);
        if (!flags.empty()) out += fmt::format("#{}\n", flags);
        if (entry.fuzzy && !entry.previous_id.empty()) {
            write_string(out, entry.obsolete ? "#~| " : "#| ", "msgid", entry.previous_id);
        }
        const std::string_view prefix = entry.obsolete ? "#~ " : "";
        if (!entry.context.empty()) write_string(out, prefix, "msgctxt", entry.context);
        write_string(out, prefix, "msgid", entry.id);
        if (!entry.plural_id.empty()) write_string(out, prefix, "msgid_plural", entry.plural_id);
        write_string(out, prefix, entry.plural_id.empty() ? "msgstr" : "msgstr[0]", entry.translation);
        for (std::size_t at = 0; at < entry.more_forms.size(); ++at)
            write_string(out, prefix, fmt::format("msgstr[{}]", at + 1), entry.more_forms[at]);
    }
    return out;
}

}  // namespace ssf::po
