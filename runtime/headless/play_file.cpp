#include "runtime/headless/play_file.h"

#include <algorithm>
#include <span>

#include "runtime/value/unicode.h"

namespace ssf {
namespace {

using PlaySpan = std::span<const PlayLine>;

constexpr std::size_t kContextLines = 3;
constexpr std::size_t kMostDifferingLines = 8;

std::string_view without_end_blanks(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t") + 1); }

bool same_line(const PlayLine& a, const PlayLine& b) {
    if (a.kind == PlayLine::Kind::input && b.kind == a.kind) return compare_composed(a.input(), b.input()) == 0;
    return compare_composed(without_end_blanks(a.text), without_end_blanks(b.text)) == 0;
}

// The lines that count. A blank one does only where a blank one was printed.
PlayLines without_remarks(const PlayLines& expected, const PlayLines& printed) {
    PlayLines lines;
    for (const PlayLine& line : expected) {
        const bool blank = without_end_blanks(line.text).empty();
        if (blank ? lines.size() < printed.size() && same_line(line, printed[lines.size()])
                  : line.kind != PlayLine::Kind::remark) {
            lines.push_back(line);
        }
    }
    return lines;
}

void append_marked(std::string& out, std::string_view mark, PlaySpan lines) {
    const std::size_t shown = std::min(lines.size(), kMostDifferingLines);
    for (const PlayLine& line : lines.first(shown)) out.append(mark).append(line.text) += '\n';
    if (shown < lines.size()) out.append(mark) += "… and " + std::to_string(lines.size() - shown) + " more\n";
}

// Removes from `lines` those up to the next input, and returns them.
PlaySpan take_until_input(PlaySpan& lines) {
    const auto input = std::find_if(lines.begin(), lines.end(),
                                    [](const PlayLine& line) { return line.kind == PlayLine::Kind::input; });
    const PlaySpan taken(lines.begin(), input);
    lines = lines.subspan(taken.size());
    return taken;
}

// A remark stays after as many output lines as before. Those that came last stay last, as they are about the input.
void merge_remarks(PlaySpan old, PlaySpan printed, PlayLines& merged) {
    auto outputs_left =
        std::count_if(old.begin(), old.end(), [](const PlayLine& line) { return line.kind == PlayLine::Kind::output; });
    for (const PlayLine& line : old) {
        if (line.kind == PlayLine::Kind::remark) {
            merged.push_back(line);
            continue;
        }
        const std::size_t count = --outputs_left == 0 ? printed.size() : std::min<std::size_t>(1, printed.size());
        for (const PlayLine& output : printed.first(count)) merged.push_back(output);
        printed = printed.subspan(count);
    }
    for (const PlayLine& output : printed) merged.push_back(output);
}

}  // namespace

std::string_view PlayLine::input() const { return text.substr(text.starts_with("> ") ? 2 : 1); }

PlayLines split_play_file(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    PlayLines lines;
    while (!text.empty()) {
        const auto end = std::find_if(text.begin(), text.end(), [](char byte) { return byte == '\r' || byte == '\n'; });
        PlayLine line{PlayLine::Kind::output, {text.begin(), end}, lines.size() + 1};
        if (line.text.starts_with('>')) line.kind = PlayLine::Kind::input;
        if (line.text.empty() || line.text.starts_with("//")) line.kind = PlayLine::Kind::remark;
        lines.push_back(line);
        text.remove_prefix(line.text.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    }
    return lines;
}

std::string describe_difference(const std::string& name, const PlayLines& expected, const PlayLines& printed) {
    const PlayLines wanted = without_remarks(expected, printed);
    const auto [missing, extra] =
        std::mismatch(wanted.begin(), wanted.end(), printed.begin(), printed.end(), same_line);
    if (missing == wanted.end() && extra == printed.end()) return {};
    const auto [missing_end, extra_end] = std::mismatch(wanted.rbegin(), std::make_reverse_iterator(missing),
                                                        printed.rbegin(), std::make_reverse_iterator(extra), same_line);

    const std::size_t number = missing == wanted.end() ? expected.size() + 1 : missing->number;
    std::string report = name + ":" + std::to_string(number) + ": error: the story printed something else";
    report += " (- expected, + printed)\n";
    const PlaySpan agreed(wanted.begin(), missing);
    append_marked(report, "  ", agreed.last(std::min(agreed.size(), kContextLines)));
    append_marked(report, "- ", {missing, missing_end.base()});
    append_marked(report, "+ ", {extra, extra_end.base()});
    return report;
}

std::string keep_remarks(const PlayLines& old, const PlayLines& printed, std::string_view line_end) {
    PlayLines merged;
    for (PlaySpan old_rest = old, printed_rest = printed;;) {
        merge_remarks(take_until_input(old_rest), take_until_input(printed_rest), merged);
        if (old_rest.empty() || printed_rest.empty()) break;
        merged.push_back(printed_rest.front());
        old_rest = old_rest.subspan(1);
        printed_rest = printed_rest.subspan(1);
    }
    std::string text;
    for (const PlayLine& line : merged) text.append(line.text).append(line_end);
    return text;
}

}  // namespace ssf
