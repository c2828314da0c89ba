#include "runtime/match/match.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <cstdint>
#include <new>

#include "runtime/match/rewrite.h"

namespace ssf::match {
namespace {

constexpr std::size_t kLongestPattern = 32'000;  // Bytes.

// Work is counted in PCRE2's backtracking steps. Every pattern gets a few whatever the patterns before it spent, so
// that one runaway pattern cannot silence the other dialogs.
constexpr std::uint32_t kFreeSteps = 1'000;
constexpr std::uint32_t kMostStepsForPattern = 1'000'000;
constexpr std::uint32_t kMostStepsForLine = 10'000'000;
// One step may read the whole line, so on a longer line than this a step costs more.
constexpr std::size_t kBytesInStep = 512;
constexpr std::uint32_t kMostMatchKibibytes = 64 * 1024;

struct Release {
    void operator()(pcre2_code* code) const { pcre2_code_free(code); }
    void operator()(pcre2_match_data* data) const { pcre2_match_data_free(data); }
    void operator()(pcre2_match_context* context) const { pcre2_match_context_free(context); }
};

template <typename Handle>
std::unique_ptr<Handle, Release> own(Handle* handle) {
    if (handle == nullptr) throw std::bad_alloc();
    return std::unique_ptr<Handle, Release>(handle);
}

PCRE2_SPTR units_of(const std::string& text) { return reinterpret_cast<PCRE2_SPTR>(text.c_str()); }

template <typename Value>
Value info(const pcre2_code* code, std::uint32_t what) {
    Value value{};
    pcre2_pattern_info(code, what, &value);
    return value;
}

std::unique_ptr<pcre2_code, Release> compile_source(const std::string& source, int& error) {
    constexpr std::uint32_t kOptions =
        PCRE2_UTF | PCRE2_UCP | PCRE2_CASELESS | PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_NEVER_BACKSLASH_C;
    PCRE2_SIZE offset = 0;
    return std::unique_ptr<pcre2_code, Release>(
        pcre2_compile(units_of(source), source.size(), kOptions, &error, &offset, nullptr));
}

PatternError explain(int error) {
    switch (error) {
        case PCRE2_ERROR_MISSING_CLOSING_PARENTHESIS:
            return {"a `(` in this pattern is never closed", "add `)`, or write `[(]` for the character itself"};
        case PCRE2_ERROR_UNMATCHED_CLOSING_PARENTHESIS:
            return {"a `)` in this pattern closes nothing", "remove it, or write `[)]` for the character itself"};
        case PCRE2_ERROR_MISSING_SQUARE_BRACKET:
            return {"a `[` in this pattern is never closed", "add `]`"};
        case PCRE2_ERROR_QUANTIFIER_INVALID:
            return {"a `?`, `*`, `+` or `{…}` in this pattern has nothing before it to repeat",
                    "write `.*` for any text, or `[?]` for the character itself"};
        case PCRE2_ERROR_UNKNOWN_UNICODE_PROPERTY:
            return {"this pattern names an unknown `\\p{…}` property",
                    "Java's names are not known: write `\\p{L}` for a letter, or a script such as `\\p{Cyrillic}`"};
        default:
            PCRE2_UCHAR message[256];
            pcre2_get_error_message(error, message, sizeof message);
            return {"this pattern is not a regular expression: " + std::string(reinterpret_cast<char*>(message)), ""};
    }
}

}  // namespace

struct Line::Data {
    std::string text;
    std::optional<NormalLine> exact, loose;
    std::uint32_t steps_left = kMostStepsForLine;
    std::unique_ptr<pcre2_match_context, Release> limits = own(pcre2_match_context_create(nullptr));
    std::unique_ptr<pcre2_match_data, Release> groups = own(pcre2_match_data_create(16, nullptr));

    const NormalLine& normal(Fit fit) {
        std::optional<NormalLine>& kept = fit == Fit::exact ? exact : loose;
        return kept ? *kept : kept.emplace(text, fit);
    }

    int attempt(const pcre2_code* code, const std::string& folded, std::uint32_t steps) const {
        pcre2_set_match_limit(limits.get(), steps);
        return pcre2_match(code, units_of(folded), folded.size(), 0, PCRE2_NO_UTF_CHECK, groups.get(), limits.get());
    }

    // PCRE2 does not say how many steps it took, so the limit grows until it is enough, and each try is charged whole.
    bool matches(const pcre2_code* code, const std::string& folded) {
        int result = attempt(code, folded, kFreeSteps);
        const auto price = static_cast<std::uint32_t>(1 + folded.size() / kBytesInStep);
        for (std::uint32_t cost = kFreeSteps * 10; result == PCRE2_ERROR_MATCHLIMIT; cost *= 10) {
            if (cost > std::min(kMostStepsForPattern, steps_left)) break;
            steps_left -= cost;
            result = attempt(code, folded, cost / price);
        }
        return result > 0;
    }
};

Line::Line(std::string_view typed) : data_(std::make_unique<Data>()) {
    data_->text = tidied(typed);
    pcre2_set_heap_limit(data_->limits.get(), kMostMatchKibibytes);
}

Line::~Line() = default;

const std::string& Line::text() const { return data_->text; }

struct Pattern::Data {
    struct Group {
        std::uint32_t number;
        std::size_t name;  // Under `(?J)` several groups share one.
    };
    std::unique_ptr<pcre2_code, Release> code;
    std::unique_ptr<pcre2_code, Release> loose_code;  // Null if `code` serves.
    std::uint32_t group_count = 0;
    std::vector<Group> named_groups;
    std::vector<std::string> names;  // In the order written.

    void read_groups() {
        group_count = info<std::uint32_t>(code.get(), PCRE2_INFO_CAPTURECOUNT);
        // Each entry of the table is a big-endian group number, then the name.
        std::vector<std::pair<std::uint32_t, std::string>> entries(
            info<std::uint32_t>(code.get(), PCRE2_INFO_NAMECOUNT));
        const auto* entry = info<PCRE2_SPTR>(code.get(), PCRE2_INFO_NAMETABLE);
        for (auto& [number, name] : entries) {
            number = entry[0] * 256U + entry[1];
            name = reinterpret_cast<const char*>(entry + 2);
            entry += info<std::uint32_t>(code.get(), PCRE2_INFO_NAMEENTRYSIZE);
        }
        std::sort(entries.begin(), entries.end());
        for (const auto& [number, name] : entries) {
            const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
            if (index == names.size()) names.push_back(name);
            named_groups.push_back({number, index});
        }
    }
};

Pattern::Pattern() : data_(std::make_unique<Data>()) {}
Pattern::Pattern(Pattern&&) noexcept = default;
Pattern& Pattern::operator=(Pattern&&) noexcept = default;
Pattern::~Pattern() = default;

std::variant<Pattern, PatternError> Pattern::compile(std::string_view regex) {
    if (regex.size() > kLongestPattern) {
        return PatternError{"this pattern is longer than " + std::to_string(kLongestPattern) + " bytes",
                            "split it among several dialogs"};
    }
    const auto rewritten = rewrite(regex, Fit::exact);
    if (const auto* problem = std::get_if<PatternError>(&rewritten)) return *problem;
    const auto& source = std::get<std::string>(rewritten);

    int error = 0;
    Pattern pattern;
    pattern.data_->code = compile_source(source, error);
    if (!pattern.data_->code) return explain(error);
    pattern.data_->read_groups();
    // This can fail where the exact one did not, as when a look-behind comes to have two lengths.
    const auto loose = std::get<std::string>(rewrite(regex, Fit::loose));
    if (loose != source) pattern.data_->loose_code = compile_source(loose, error);
    return pattern;
}

const std::vector<std::string>& Pattern::group_names() const { return data_->names; }

std::optional<std::vector<Capture>> Pattern::match(Line& line) const {
    auto captures = match(line, Fit::exact);
    return captures ? captures : match(line, Fit::loose);
}

std::optional<std::vector<Capture>> Pattern::match(Line& line, Fit fit) const {
    Line::Data& subject = *line.data_;
    const NormalLine& normal = subject.normal(fit);
    const pcre2_code* code = fit == Fit::loose && data_->loose_code ? data_->loose_code.get() : data_->code.get();
    if (pcre2_get_ovector_count(subject.groups.get()) <= data_->group_count) {
        subject.groups = own(pcre2_match_data_create(data_->group_count + 1, nullptr));
    }
    if (!subject.matches(code, normal.text())) return std::nullopt;

    std::vector<Capture> captures;
    captures.reserve(data_->names.size());
    for (const std::string& name : data_->names) captures.push_back({name, ""});
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(subject.groups.get());
    for (const auto& group : data_->named_groups) {
        const PCRE2_SIZE begin = ends[2 * group.number];
        if (begin != PCRE2_UNSET)
            captures[group.name].text = normal.original(subject.text, begin, ends[2 * group.number + 1]);
    }
    return captures;
}

}  // namespace ssf::match
