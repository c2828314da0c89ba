#include "runtime/sdl/text/composer.h"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "runtime/sdl/text/typesetter.h"

namespace ssf::sdl {
namespace {

constexpr std::string_view kJoiner = "\u200D";
constexpr std::string_view kSoftHyphen = "\u00AD";
// Shares of the base text's size.
constexpr float kPictureSize = 1.15F;
constexpr float kRubySize = 0.5F;
constexpr float kRubyRise = 1.02F;
constexpr float kRubyRoom = 0.3F;
constexpr float kRubyWordGap = 0.2F;
// From the middle of a line down to its baseline. Fonts' own figures differ so much that fallback would move it.
constexpr float kBaselineDrop = 0.36F;

bool is_invisible(char32_t character) {
    const auto code = static_cast<UChar32>(character);
    return u_iscntrl(code) != 0 || u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

// Markup inside `[ruby]` cuts its text into spans, each with the whole reading. Two spans that are alike in all else
// had nothing to cut them, and so are two rubies.
bool continues_ruby(const TextSpan& before, const TextSpan& span) {
    const auto manner = [](const TextSpan& one) {
        return std::tie(one.bold, one.italic, one.color, one.size, one.speed, one.underline, one.strike, one.shakes,
                        one.waves, one.font, one.outline, one.link);
    };
    return span.ruby == before.ruby && (span.wait_ms > 0 || manner(span) != manner(before));
}

// Direction is settled for a whole paragraph, and only then is it cut by style, font and line.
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
    struct Ruby {
        TextLayout reading;
        const TextSpan* span = nullptr;  // The first under it.
        float room = 0;                  // The least width of that text, which is spaced out to keep readings apart.
    };
    struct Styled : Cluster {
        const TextSpan* span = nullptr;
        const Font* font = nullptr;
        const Ruby* ruby = nullptr;
        bool starts_ruby = false;
    };
    // A run, with what places it.
    struct Piece {
        TextRun run;
        const Styled* first = nullptr;
    };
    struct Break {
        std::size_t at = 0;
        bool hyphen = false;
    };

    float size_of(const TextSpan& span) const {
        return style_.size * std::clamp(static_cast<float>(span.size), 0.2F, 8.0F);
    }

    const Ruby& add_reading(const TextSpan& span) {
        const TextStyle style = style_.sized(size_of(span) * kRubySize);
        Ruby& ruby = rubies_.emplace_back();
        ruby.reading =
            Composer(fonts_, segmenter_, plain_spans(span.ruby), style, out_.scale).compose(Typesetter::kUnbounded);
        ruby.span = &span;
        // Kana stand edge to edge, but two words of pinyin would read as one.
        const std::vector<TextRun>& runs = ruby.reading.lines.front().runs;
        const bool spaced = !runs.empty() && std::string_view(runs.front().shaped.script) != "Hani";
        ruby.room = ruby.reading.width + (spaced ? size_of(span) * kRubyWordGap : 0);
        out_.missing += ruby.reading.missing;
        return ruby;
    }

    const Font* font_for(const Styled& cluster, const Font* letters_font) {
        if (!cluster.span->picture.empty()) return nullptr;
        const FontWish wish{cluster.span->font.empty() ? style_.family : cluster.span->font,
                            style_.bold || cluster.span->bold, cluster.span->italic,
                            std::clamp(static_cast<int>(std::lround(size_of(*cluster.span) * out_.scale)), 1, 1000)};
        const char32_t drawn = cluster.is_soft_hyphen() ? U'-' : cluster.first;
        // Punctuation stays in the font of its sentence.
        if (!cluster.is_letter && !cluster.is_emoji && letters_font != nullptr &&
            (is_invisible(drawn) || letters_font->has(drawn))) {
            return letters_font;
        }
        if (const Font* font = fonts_.find(wish, drawn, cluster.is_emoji)) return font;
        if (!is_invisible(cluster.first)) out_.missing += cluster.first;
        return fonts_.find(wish, U' ');
    }

    void style_clusters(const Paragraph& paragraph) {
        clusters_.clear();
        const Font* letters_font = nullptr;
        for (const Cluster& cluster : paragraph.clusters) {
            const auto index =
                std::upper_bound(span_ends_.begin(), span_ends_.end(), cluster.begin) - span_ends_.begin();
            Styled styled{cluster, &spans_[static_cast<std::size_t>(index)]};
            const Styled* before = clusters_.empty() ? nullptr : &clusters_.back();
            const bool same_span = before != nullptr && before->span == styled.span;
            if (!same_span) letters_font = nullptr;
            if (!styled.span->ruby.empty()) {
                styled.starts_ruby = before == nullptr || !(same_span || continues_ruby(*before->span, *styled.span));
                styled.ruby = styled.starts_ruby ? &add_reading(*styled.span) : before->ruby;
                styled.may_start_line = styled.may_start_line && styled.starts_ruby;
            }
            styled.font = font_for(styled, letters_font);
            if (cluster.is_letter) letters_font = styled.font;
            clusters_.push_back(styled);
            out_.ends.push_back(cluster.end);
        }
    }

    void take_manner(TextRun& run, const TextSpan& span) const {
        run.color = parse_color(span.color);
        run.size = size_of(span);
        run.outline = parse_color(span.outline);
        run.underline = span.underline || !span.link.empty();
        std::tie(run.strike, run.shakes, run.waves, run.picture, run.link) =
            std::tie(span.strike, span.shakes, span.waves, span.picture, span.link);
        if (!run.picture.empty()) run.width = run.size * kPictureSize;
    }

    // In the order of the text. `x` is not set.
    std::vector<Piece> pieces_of(std::size_t from, std::size_t to, bool hyphen) const {
        std::vector<Piece> pieces;
        for (std::size_t end = from; from < to; from = end) {
            const Styled& first = clusters_[from];
            while (end < to && clusters_[end].font == first.font && clusters_[end].span == first.span &&
                   clusters_[end].level == first.level && clusters_[end].script == first.script) {
                ++end;
            }
            TextRun& run = pieces.emplace_back(Piece{{}, &first}).run;
            run.begin = first.begin;
            run.end = clusters_[end - 1].end;
            run.shaped = {first.font, uscript_getShortName(first.script), first.level % 2 == 1,
                          std::string(first.joins_previous ? kJoiner : "")};
            std::string& text = run.shaped.text;
            // Joiners keep an Arabic word whole across a change of style.
            run.lead = text.size();
            text.append(text_, run.begin, run.end - run.begin);
            if (end < clusters_.size() && clusters_[end].joins_previous) text += kJoiner;
            if (hyphen && end == to) text.replace(text.rfind(kSoftHyphen), kSoftHyphen.size(), "-");
            run.width = static_cast<float>(run.shaped.pixel_width()) / out_.scale;
            take_manner(run, *first.span);
        }
        return pieces;
    }

    // The space to add around the text under the ruby that starts at a piece, if one does.
    static float spacing_from(const std::vector<Piece>& pieces, std::size_t start) {
        const Styled& first = *pieces[start].first;
        if (!first.starts_ruby) return 0;
        float spare = first.ruby->room;
        for (std::size_t i = start; i < pieces.size() && pieces[i].first->ruby == first.ruby; ++i)
            spare -= pieces[i].run.width;
        return std::max(spare, 0.0F);
    }

    static float width_of(const std::vector<Piece>& pieces) {
        float width = 0;
        for (std::size_t i = 0; i < pieces.size(); ++i) width += pieces[i].run.width + spacing_from(pieces, i);
        return width;
    }

    std::size_t without_spaces(std::size_t from, std::size_t to) const {
        while (to > from && clusters_[to - 1].is_space()) --to;
        return to;
    }

    // Where the line that starts at `from` ends.
    Break line_end(std::size_t from) const {
        if (width_ >= Typesetter::kUnbounded) return {clusters_.size()};
        // Shaping is slow, so the end is bracketed by doubling and then found by halving.
        const auto fits = [&](std::size_t to, bool hyphen = false) {
            return width_of(pieces_of(from, without_spaces(from, to), hyphen)) <= width_;
        };
        std::size_t good = from + 1;
        std::size_t bad = std::min(from + static_cast<std::size_t>(3 * width_ / style_.size) + 2, clusters_.size());
        for (; fits(bad); bad = std::min(from + 2 * (bad - from), clusters_.size())) {
            if (bad == clusters_.size()) return {bad};
            good = bad;
        }
        while (good + 1 < bad) {
            const std::size_t middle = (good + bad) / 2;
            (fits(middle) ? good : bad) = middle;
        }
        for (std::size_t end = good; end > from; --end) {
            if (end == clusters_.size()) return {end};
            const bool hyphen = clusters_[end - 1].is_soft_hyphen();
            if (clusters_[end].may_start_line && (!hyphen || fits(end, true))) return {end, hyphen};
        }
        return {good};  // A word longer than the line.
    }

    void add_paragraph(std::size_t begin, std::size_t end) {
        const Paragraph paragraph = segmenter_.split(std::string_view(text_).substr(begin, end - begin), begin);
        style_clusters(paragraph);
        align_ = style_.align;
        for (const Styled& cluster : clusters_) {
            const std::string& side = cluster.span->align;
            if (!side.empty()) align_ = side == "left" ? Align::left : side == "right" ? Align::right : Align::centre;
        }
        std::size_t from = 0;
        do {
            const auto [to, hyphen] = clusters_.empty() ? Break() : line_end(from);
            TextLine& line = out_.lines.emplace_back();
            line.begin = clusters_.empty() ? begin : clusters_[from].begin;
            line.end = to == clusters_.size() ? end : clusters_[to].begin;
            line.right_to_left = paragraph.right_to_left;
            // A field's cursor has to pass the spaces at its end.
            const std::size_t last = width_ >= Typesetter::kUnbounded ? to : without_spaces(from, to);
            place_across(line, pieces_of(from, last, hyphen));
            place_down(line, from, last);
            from = to;
        } while (from < clusters_.size());
    }

    void place_across(TextLine& line, std::vector<Piece> pieces) {
        line.width = width_of(pieces);
        out_.width = std::max(out_.width, line.width);
        const float spare = width_ >= Typesetter::kUnbounded ? 0 : width_ - line.width;
        const bool at_right = align_ == Align::right || (align_ == Align::natural && line.right_to_left);
        line.x = at_right ? spare : align_ == Align::centre ? spare / 2 : 0;
        std::vector<UBiDiLevel> levels;
        std::map<const Ruby*, float> spacings;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            levels.push_back(pieces[i].first->level);
            if (pieces[i].first->starts_ruby) spacings[pieces[i].first->ruby] = spacing_from(pieces, i);
        }
        std::vector<std::int32_t> order(levels.size());
        ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(levels.size()), order.data());
        float x = line.x;
        float space_after = 0;
        const Ruby* ruby = nullptr;
        for (const std::int32_t index : order) {
            Piece& piece = pieces[static_cast<std::size_t>(index)];
            if (ruby != piece.first->ruby) {
                ruby = piece.first->ruby;
                const float half = std::exchange(spacings[ruby], 0.0F) / 2;
                x += std::exchange(space_after, half) + half;
            }
            piece.run.x = x;
            x += piece.run.width;
            for (const Styled* one = piece.first; (piece.run.shakes || piece.run.waves) && one->begin < piece.run.end;
                 ++one) {
                piece.run.cuts.push_back(out_.width_before(piece.run, one->end));
                if (one == &clusters_.back()) break;
            }
        }
        for (const Piece& piece : pieces) line.runs.push_back(piece.run);
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            if (pieces[i].first->starts_ruby) place_ruby(line, pieces, i);
        }
    }

    void place_ruby(TextLine& line, const std::vector<Piece>& pieces, std::size_t start) const {
        const Ruby& ruby = *pieces[start].first->ruby;
        float left = Typesetter::kUnbounded;
        float right = -Typesetter::kUnbounded;
        float size = 0;
        std::size_t end = 0;
        for (std::size_t i = start; i < pieces.size() && pieces[i].first->ruby == &ruby; ++i) {
            const TextRun& base = pieces[i].run;
            left = std::min(left, base.x);
            right = std::max(right, base.x + base.width);
            size = std::max(size, size_of(*pieces[i].first->span));
            end = base.end;
        }
        for (TextRun run : ruby.reading.lines.front().runs) {
            run.x += (left + right - ruby.reading.width) / 2;
            run.rise = size * kRubyRise;
            run.begin = pieces[start].run.begin;
            run.end = end;
            run.color = parse_color(ruby.span->color);
            line.runs.push_back(std::move(run));
        }
    }

    void place_down(TextLine& line, std::size_t from, std::size_t to) {
        float size = style_.size;
        bool has_ruby = false;
        for (std::size_t i = from; i < to; ++i) {
            size = std::max(size, size_of(*clusters_[i].span));
            has_ruby = has_ruby || clusters_[i].starts_ruby;
        }
        line.top = y_;
        y_ += size * (style_.line_height + (has_ruby ? kRubyRoom : 0));
        line.bottom = y_;
        line.baseline = y_ - size * (style_.line_height / 2 - kBaselineDrop);
    }

    Fonts& fonts_;
    Segmenter& segmenter_;
    const Spans& spans_;
    const TextStyle& style_;
    std::string text_;
    std::vector<std::size_t> span_ends_;
    std::vector<Styled> clusters_;  // Of the paragraph in hand.
    std::deque<Ruby> rubies_;
    Align align_ = Align::natural;
    float width_ = 0;
    float y_ = 0;
    TextLayout out_;
};

}  // namespace

TextLayout compose(Fonts& fonts, Segmenter& segmenter, const Spans& text, const TextStyle& style, float scale,
                   float width) {
    return Composer(fonts, segmenter, text, style, scale).compose(width);
}

}  // namespace ssf::sdl
