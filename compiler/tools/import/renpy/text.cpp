#include "compiler/tools/import/renpy/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/tools/import/renpy/dialogue.h"
#include "compiler/tools/import/renpy/values.h"
#include "runtime/value/markup.h"

namespace ssf::import::renpy {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::size_t kMostOpenTags = 64;
constexpr double kUsualTextSize = 22, kUsualSpeed = 40;

std::optional<double> number_in(std::string_view source) {
    const auto expr = parse_python(source);
    return expr ? expr->number() : std::nullopt;
}

std::optional<std::string> color_in(std::string_view value) {
    if (value.starts_with('#')) value.remove_prefix(1);
    const std::string color = '#' + std::string(value);
    return is_color(color) ? std::optional(color) : std::nullopt;
}

// `*2`, `+4`, `-4` or `30`, as a share of what is usual.
std::optional<std::string> share_in(std::string_view value, double usual) {
    const auto number = number_in(value.substr(value.starts_with('*') ? 1 : 0));
    if (!number || usual <= 0) return {};
    const double share = value[0] == '*' ? *number : *number / usual + (value[0] == '+' || value[0] == '-' ? 1 : 0);
    if (share < 0.1 || share > 10) return {};
    return fmt::format("{:.3g}", share);
}

class Converter {
public:
    Converter(Context& context, const Line& line, bool parted) : context_(context), line_(line), parted_(parted) {}

    std::vector<std::string> convert(std::string_view text) {
        read(text, true);
        end_part();
        return std::move(parts_);
    }

private:
    struct Open {
        std::string tag, markup, end;
    };

    void lose(const std::string& what) {
        if (!context_.story->rehearsing) context_.lose(line_, Loss::Weight::looks, what);
    }

    [[nodiscard]] double setting(std::string_view name, double usual) const {
        const Expr* value = context_.defined(name);
        return value != nullptr ? value->number().value_or(usual) : usual;
    }

    void end_part() {
        for (auto open = open_.rbegin(); open != open_.rend(); ++open) part_ += open->end;
        parts_.push_back('"' + part_ + '"');
        part_.clear();
        for (const Open& open : open_) part_ += open.markup;
    }

    void read(std::string_view text, bool expands) {
        while (!text.empty()) {
            const std::size_t plain = std::min(text.find_first_of("{[%"), text.size());
            part_ += escaped(text.substr(0, plain));
            text.remove_prefix(plain);
            if (!text.empty()) text.remove_prefix(read_special(text, expands));
        }
    }

    // Gives how many bytes it read.
    std::size_t read_special(std::string_view text, bool expands) {
        const bool doubled = text.size() > 1 && text[1] == text[0];
        const std::string_view nearby = text.substr(0, 1000);
        std::size_t end = kNowhere;
        if (text[0] == '{' && !doubled) {
            end = nearby.find('}');
            if (end != kNowhere) return end + 1 + read_tag(text.substr(1, end - 1), text.substr(end + 1));
        } else if (text[0] == '[' && !doubled) {
            const auto ends = find_outside(nearby.substr(1), ']');
            if (!ends.empty()) end = ends[0] + 1;
            if (end != kNowhere) read_value(text.substr(1, end - 1), expands);
        } else if (text.starts_with("%(")) {
            end = std::min(nearby.find(")s"), nearby.find(")d"));
            if (end != kNowhere) read_value(text.substr(2, end++ - 2), expands);
        }
        if (end != kNowhere) return end + 1;
        part_ += escaped(text.substr(0, 1));
        return doubled ? 2 : 1;
    }

    [[nodiscard]] std::optional<std::string> constant_text(std::string_view name) const {
        const auto variable = context_.story->variables.find(name);
        if (variable == context_.story->variables.end() || variable->second.assigned || !variable->second.first)
            return {};
        return variable->second.first->string();
    }

    // Of `[e]` or `[e.name]`.
    [[nodiscard]] std::optional<std::string> character_name(std::string_view source) const {
        if (source.ends_with(".name")) source = source.substr(0, source.rfind('.'));
        const Expr* made = context_.character(source) != nullptr ? context_.defined(source) : nullptr;
        const Expr* name = made != nullptr ? made->argument(0, "name") : nullptr;
        const auto text = name != nullptr ? name->string() : std::nullopt;
        return text && is_dynamic(*made) ? std::optional('[' + *text + ']') : text;
    }

    std::optional<std::string> hole(std::string_view source, std::string_view flags, std::string_view format) {
        const auto expr = parse_python(source);
        auto value = expr ? context_.value(*expr) : std::nullopt;
        if (!value) return {};
        if (format.size() == 3 && format[0] == '.' && format[1] >= '0' && format[1] <= '9' && format[2] == 'f' &&
            is_number(value->type)) {
            return fmt::format("${{fixed({}, {})}}", value->code, format[1]);
        }
        if (!format.empty() && format != "d" && format != "s") lose("the format `:" + std::string(format) + '`');
        for (const char flag : is(*value, Type::Kind::string) ? flags : "") {
            const std::string_view func = flag == 'u'   ? "upper"
                                          : flag == 'l' ? "lower"
                                          : flag == 'c' ? "capitalize"
                                                        : "";
            if (!func.empty()) value = applied(func, value->type, {&*value});
        }
        return shown(*value);
    }

    void read_value(std::string_view inside, bool expands) {
        const auto colons = find_outside(inside, ':');
        const std::string_view format = colons.empty() ? "" : inside.substr(colons[0] + 1);
        const std::string_view head = inside.substr(0, colons.empty() ? kNowhere : colons[0]);
        const std::size_t mark = head.find("!=") == kNowhere ? head.find('!') : kNowhere;
        const std::string_view source = head.substr(0, mark);
        // SSF would show the tags in a string as they are.
        if (const auto text = constant_text(source); text && expands && text->find('{') != kNowhere)
            return read(*text, false);
        if (const auto name = character_name(source); name && expands) return read(*name, false);
        Story& story = *context_.story;
        story.blame = {};
        const auto code = hole(source, mark == kNowhere ? "" : head.substr(mark), format);
        part_ += code.value_or(escaped('[' + std::string(inside) + ']'));
        if (code || story.rehearsing) return;
        const bool own = story.blame.line == nullptr;
        const std::string what = own ? "the value `[" + std::string(inside) + "]`" : story.blame.what;
        context_.affect(context_.lose(own ? line_ : *story.blame.line, Loss::Weight::story, what), line_);
    }

    void close(std::string_view tag) {
        if (std::ranges::find(open_, tag, &Open::tag) == open_.end()) return;
        for (bool found = false; !found; open_.pop_back()) {
            found = open_.back().tag == tag;
            part_ += open_.back().end;
        }
    }

    std::optional<std::string> font(const std::string& file) {
        const std::filesystem::path path(file);
        if (path.has_root_path() || file.find("..") != kNowhere || file.find_first_of("[]\"\\$") != kNowhere) return {};
        for (const auto& place : {context_.game / path, context_.game / "fonts" / path}) {
            std::error_code error;
            if (!std::filesystem::is_regular_file(place, error)) continue;
            context_.imported.copies.try_emplace("fonts/" + path.filename().string(), place);
            return path.filename().string();
        }
        return {};
    }

    // Many games carry the Kinetic Text Tags library, which is known by its functions.
    [[nodiscard]] std::optional<std::string> motion_of(std::string_view tag) const {
        const auto& functions = context_.story->functions;
        if (tag == "bt" && functions.contains("bounce_tag")) return "wave";
        if (tag == "sc" && functions.contains("scare_tag")) return "shake";
        return {};
    }

    // What stands in the brackets of SSF's markup, for a tag that comes in pairs.
    std::optional<std::string> markup(std::string_view tag, std::string value) {
        if (value.starts_with('[') && value.ends_with(']'))
            value = constant_text(value.substr(1, value.size() - 2)).value_or("");
        const auto with = [](const char* name, const std::optional<std::string>& given) {
            return given ? std::optional(name + ('=' + *given)) : std::nullopt;
        };
        if (tag == "b" || tag == "i" || tag == "u" || tag == "s") return std::string(tag);
        if (tag == "color" || tag == "outlinecolor") return with(tag == "color" ? "color" : "outline", color_in(value));
        if (tag == "size") return with("size", share_in(value, setting("gui.text_size", kUsualTextSize)));
        if (tag == "cps") return with("speed", share_in(value, kUsualSpeed));
        if (auto motion = motion_of(tag)) {
            if (!value.empty()) lose("the strength of the text tag `{" + std::string(tag) + "}`");
            return motion;
        }
        return tag == "font" ? with("font", font(value)) : std::nullopt;
    }

    void wait(std::string_view tag, std::string_view value, std::string_view after) {
        const auto seconds = number_in(value);
        const auto ms = std::llround(std::clamp(seconds.value_or(0), 0.0, 60.0) * 1000);
        if (tag == "nw") {
            part_ += ms > 0 ? fmt::format("[next={}]", ms) : "[next]";
        } else if (seconds) {
            part_ += fmt::format("[wait={}]", ms);
        } else if (parted_ && !after.empty()) {
            end_part();
        } else if (!after.empty()) {
            part_ += "[wait=500]";
        }
        if (tag == "p") part_ += "\\n";
    }

    // {rb}base{/rb}{rt}reading{/rt}  =>  [ruby=reading]base[/ruby]
    std::size_t read_ruby(std::string_view after) {
        const std::string_view middle = "{/rb}{rt}";
        const std::size_t base = after.find('{');
        if (base == kNowhere || !after.substr(base).starts_with(middle)) return 0;
        const std::size_t end = after.find_first_of("{[]", base + middle.size());
        if (end == kNowhere || !after.substr(end).starts_with("{/rt}")) return 0;
        const std::string_view reading = after.substr(base + middle.size(), end - base - middle.size());
        part_ += "[ruby=" + escaped(reading) + ']' + escaped(after.substr(0, base)) + "[/ruby]";
        return end + std::string_view("{/rt}").size();
    }

    // Gives how many bytes of `after` it read too.
    std::size_t read_tag(std::string_view inside, std::string_view after) {
        const std::size_t equals = inside.find('=');
        const std::string tag(inside.substr(0, equals));
        const std::string_view value = equals == kNowhere ? "" : inside.substr(equals + 1);
        if (const std::size_t taken = tag == "rb" ? read_ruby(after) : 0; taken > 0) return taken;
        if (tag == "alt" || tag == "done") {
            lose("the text tag `{" + tag + "}`");
            return std::min(after.find(tag == "alt" ? "{/alt}" : "{/done}"), after.size());
        }
        if (tag.starts_with('/')) {
            close(tag.substr(1));
        } else if (tag == "w" || tag == "p" || tag == "nw") {
            wait(tag, value, after);
        } else if (const auto found = open_.size() < kMostOpenTags ? markup(tag, std::string(value)) : std::nullopt) {
            open_.push_back({tag, '[' + *found + ']', "[/" + found->substr(0, found->find('=')) + ']'});
            part_ += open_.back().markup;
        } else if (!tag.starts_with('#') && tag != "noalt") {
            lose("the text tag `{" + tag + "}`");
            if (tag == "space" || tag == "vspace") part_ += tag == "space" ? " " : "\\n";
        }
        return 0;
    }

    Context& context_;
    const Line& line_;
    bool parted_;
    std::vector<std::string> parts_;
    std::string part_;
    std::vector<Open> open_;
};

}  // namespace

std::vector<std::string> convert_text(Context& context, std::string_view text, const Line& line, bool parted) {
    return Converter(context, line, parted).convert(text);
}

std::string Context::text(std::string_view renpy_text, const Line& line) {
    std::string code = std::move(convert_text(*this, renpy_text, line, false)[0]);
    if (!story->rehearsing) story->wordings.try_emplace(code, renpy_text);
    return code;
}

}  // namespace ssf::import::renpy
