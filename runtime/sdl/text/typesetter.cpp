#include "runtime/sdl/text/typesetter.h"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>

namespace ssf::sdl {
namespace {

constexpr std::string_view kJoiner = "\u200D";
// Shares of the base text's size.
constexpr float kRubySize = 0.5F;
constexpr float kRubyRise = 1.02F;
constexpr float kRubyRoom = 0.3F;
// From the middle of a line down to its baseline. Fonts' own figures differ so much that fallback would move it.
constexpr float kBaselineDrop = 0.36F;

bool is_invisible(char32_t character) {
    const auto code = static_cast<UChar32>(character);
    return u_iscntrl(code) != 0 || u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

// Sets one text: direction is settled for a whole paragraph, and only then is it cut by style, font and line.
class Composer {
public:
    Composer(Fonts& fonts, Segmenter& segmenter, const Spans& spans, const TextStyle& style, float scale)
        : fonts_(fonts), segmenter_(segmenter), spans_(spans), style_(style) {
        out_.scale = scale;
        for (const TextSpan& span : spans) {
            text_ += span.text;
            span_ends_.push_back(text_.size());
        }
        // Fonts draw these as boxes.
        std::replace_if(
            text_.begin(), text_.end(), [](char c) { return c >= 0 && c < ' ' && c != '\n'; }, ' ');
    }

    TextLayout compose(float width) && {
        width_ = width;
        for (std::size_t from = 0; from <= text_.size();) {
            const std::size_t end = std::min(text_.find('\n', from), text_.size());
            add_paragraph(from, end);
            if (end < text_.size()) out_.ends.push_back(end + 1);
            y_ += style_.paragraph_gap * style_.size;
            from = end + 1;
        }
        return std::move(out_);
    }

private:
    struct Styled : Cluster {
        const TextSpan* span = nullptr;
        TTF_Font* font = nullptr;
    };

    float size_of(const TextSpan& span) const {
        return style_.size * std::clamp(static_cast<float>(span.size), 0.2F, 8.0F);
    }

    void choose_fonts(const Paragraph& paragraph) {
        clusters_.clear();
        TTF_Font* letters_font = nullptr;
        for (const Cluster& cluster : paragraph.clusters) {
            const auto span =
                std::upper_bound(span_ends_.begin(), span_ends_.end(), cluster.begin) - span_ends_.begin();
            Styled styled{cluster, &spans_[static_cast<std::size_t>(span)]};
            const bool same_span = !clusters_.empty() && clusters_.back().span == styled.span;
            if (!same_span) letters_font = nullptr;
            if (same_span && !styled.span->ruby.empty()) styled.may_start_line = false;
            const FontWish wish{style_.family, style_.bold || styled.span->bold, styled.span->italic,
                                std::clamp(static_cast<int>(std::lround(size_of(*styled.span) * out_.scale)), 1, 1000)};
            // Punctuation stays in the font of its sentence.
            const bool stays = !cluster.is_letter && letters_font != nullptr &&
                               (is_invisible(cluster.first) || TTF_GlyphIsProvided32(letters_font, cluster.first) != 0);
            styled.font = stays ? letters_font : fonts_.find(wish, cluster.first);
            if (styled.font == nullptr) {
                styled.font = fonts_.find(wish, U' ');
                if (!is_invisible(cluster.first)) out_.missing += cluster.first;
            }
            if (cluster.is_letter) letters_font = styled.font;
            clusters_.push_back(styled);
            out_.ends.push_back(cluster.end);
        }
    }

    // In the order of the text. `x` is not set.
    std::vector<TextRun> runs_of(std::size_t from, std::size_t to, std::vector<UBiDiLevel>* levels = nullptr) const {
        std::vector<TextRun> runs;
        for (std::size_t end = from; from < to; from = end) {
            const Styled& first = clusters_[from];
            while (end < to && clusters_[end].font == first.font && clusters_[end].span == first.span &&
                   clusters_[end].level == first.level && clusters_[end].script == first.script) {
                ++end;
            }
            TextRun& run = runs.emplace_back();
            run.begin = first.begin;
            run.end = clusters_[end - 1].end;
            run.shaped = {first.font, uscript_getShortName(first.script), first.level % 2 == 1,
                          std::string(first.joins_previous ? kJoiner : "")};
            // Joiners keep an Arabic word whole across a change of style.
            run.lead = run.shaped.text.size();
            run.shaped.text.append(text_, run.begin, run.end - run.begin);
            if (end < clusters_.size() && clusters_[end].joins_previous) run.shaped.text += kJoiner;
            run.width = static_cast<float>(run.shaped.pixel_width()) / out_.scale;
            run.color = parse_color(first.span->color);
            if (levels != nullptr) levels->push_back(first.level);
        }
        return runs;
    }

    float measure(std::size_t from, std::size_t to) const {
        float width = 0;
        for (const TextRun& run : runs_of(from, to)) width += run.width;
        return width;
    }

    std::size_t without_spaces(std::size_t from, std::size_t to) const {
        while (to > from && clusters_[to - 1].is_space()) --to;
        return to;
    }

    // Where the line that starts at `from` ends.
    std::size_t line_end(std::size_t from) const {
        if (width_ >= Typesetter::kUnbounded) return clusters_.size();
        // Shaping is slow, so the end is bracketed by doubling and then found by halving.
        const auto fits = [&](std::size_t to) { return measure(from, without_spaces(from, to)) <= width_; };
        std::size_t good = from + 1;
        std::size_t bad = std::min(from + static_cast<std::size_t>(3 * width_ / style_.size) + 2, clusters_.size());
        for (; fits(bad); bad = std::min(from + 2 * (bad - from), clusters_.size())) {
            if (bad == clusters_.size()) return bad;
            good = bad;
        }
        while (good + 1 < bad) {
            const std::size_t middle = (good + bad) / 2;
            (fits(middle) ? good : bad) = middle;
        }
        for (std::size_t end = good; end > from; --end) {
            if (end == clusters_.size() || clusters_[end].may_start_line) return end;
        }
        return good;  // A word longer than the line.
    }

    void add_paragraph(std::size_t begin, std::size_t end) {
        const Paragraph paragraph = segmenter_.split(std::string_view(text_).substr(begin, end - begin), begin);
        choose_fonts(paragraph);
        std::size_t from = 0;
        do {
            const std::size_t to = clusters_.empty() ? 0 : line_end(from);
            TextLine& line = out_.lines.emplace_back();
            line.begin = clusters_.empty() ? begin : clusters_[from].begin;
            line.end = to == clusters_.size() ? end : clusters_[to].begin;
            line.right_to_left = paragraph.right_to_left;
            // A field's cursor has to pass the spaces at its end.
            const std::size_t last = width_ >= Typesetter::kUnbounded ? to : without_spaces(from, to);
            place_across(line, from, last);
            place_down(line, from, last);
            from = to;
        } while (from < clusters_.size());
    }

    void place_across(TextLine& line, std::size_t from, std::size_t to) {
        std::vector<UBiDiLevel> levels;
        line.runs = runs_of(from, to, &levels);
        for (const TextRun& run : line.runs) line.width += run.width;
        out_.width = std::max(out_.width, line.width);
        const float spare = width_ >= Typesetter::kUnbounded ? 0 : width_ - line.width;
        const bool at_right = style_.align == Align::right || (style_.align == Align::natural && line.right_to_left);
        line.x = at_right ? spare : style_.align == Align::centre ? spare / 2 : 0;
        std::vector<std::int32_t> order(levels.size());
        ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(levels.size()), order.data());
        float x = line.x;
        for (const std::int32_t index : order) {
            TextRun& run = line.runs[static_cast<std::size_t>(index)];
            run.x = x;
            x += run.width;
        }
    }

    void place_down(TextLine& line, std::size_t from, std::size_t to) {
        float size = style_.size;
        bool has_ruby = false;
        for (std::size_t i = from; i < to; ++i) {
            const TextSpan& span = *clusters_[i].span;
            size = std::max(size, size_of(span));
            if (span.ruby.empty() || (i > 0 && clusters_[i - 1].span == &span)) continue;
            has_ruby = true;
            add_ruby(line, span, clusters_[i].begin);
        }
        line.top = y_;
        y_ += size * (style_.line_height + (has_ruby ? kRubyRoom : 0));
        line.bottom = y_;
        line.baseline = y_ - size * (style_.line_height / 2 - kBaselineDrop);
    }

    void add_ruby(TextLine& line, const TextSpan& span, std::size_t begin) {
        const std::size_t end = std::min(begin + span.text.size(), line.end);
        float left = Typesetter::kUnbounded;
        float right = 0;
        for (const TextRun& run : line.runs) {
            if (run.begin < begin || run.end > end) continue;
            left = std::min(left, run.x);
            right = std::max(right, run.x + run.width);
        }
        const TextLayout ruby =
            Composer(fonts_, segmenter_, plain_spans(span.ruby), style_.sized(size_of(span) * kRubySize), out_.scale)
                .compose(Typesetter::kUnbounded);
        out_.missing += ruby.missing;
        for (TextRun run : ruby.lines.front().runs) {
            run.x += (left + right - ruby.width) / 2;
            run.rise = size_of(span) * kRubyRise;
            run.begin = begin;
            run.end = end;
            run.color = parse_color(span.color);
            line.runs.push_back(std::move(run));
        }
    }

    Fonts& fonts_;
    Segmenter& segmenter_;
    const Spans& spans_;
    const TextStyle& style_;
    std::string text_;
    std::vector<std::size_t> span_ends_;
    std::vector<Styled> clusters_;  // Of the paragraph in hand.
    float width_ = 0;
    float y_ = 0;
    TextLayout out_;
};

std::string layout_key(const Spans& text, const TextStyle& style, float width) {
    std::string key;
    const auto add = [&](const auto&... values) {
        (key.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    };
    add(width, style.size, style.bold, style.align, style.line_height, style.paragraph_gap, style.family.size());
    key += style.family;
    for (const TextSpan& span : text) {
        add(span.bold, span.italic, span.size, span.text.size(), span.color.size(), span.ruby.size());
        key.append(span.text).append(span.color).append(span.ruby);
    }
    return key;
}

}  // namespace

void Typesetter::set_language(const std::string& language) {
    reset(scale_);
    segmenter_ = Segmenter(language);
    fonts_.load(language);
}

void Typesetter::reset(float scale) {
    scale_ = scale;
    used_.clear();
    unused_.clear();
    fonts_.close_all();
}

const TextLayout& Typesetter::layout(const Spans& text, const TextStyle& style, float width) {
    width = std::max(width, 1.0F);
    std::string key = layout_key(text, style, width);
    if (const auto found = used_.find(key); found != used_.end()) return found->second;
    if (auto node = unused_.extract(key)) return used_.insert(std::move(node)).position->second;
    return used_.emplace(std::move(key), Composer(fonts_, segmenter_, text, style, scale_).compose(width))
        .first->second;
}

void Typesetter::sweep() {
    unused_ = std::move(used_);
    used_.clear();
}

}  // namespace ssf::sdl
