#include "runtime/sdl/text/typesetter.h"

#include <algorithm>

#include "runtime/sdl/text/composer.h"

namespace ssf::sdl {
namespace {

std::string layout_key(const Spans& text, const TextStyle& style, float width) {
    std::string key;
    const auto add = [&](const auto&... values) {
        (key.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    };
    add(width, style.size, style.bold, style.align, style.line_height, style.paragraph_gap, style.family.size());
    key += style.family;
    for (const TextSpan& span : text) {
        add(span.bold, span.italic, span.size, span.text.size(), span.color.size(), span.ruby.size());
        add(span.underline, span.strike, span.shakes, span.waves);
        for (const std::string* one : {&span.font, &span.outline, &span.align, &span.picture, &span.link})
            key.append(*one) += '\0';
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
    return used_.emplace(std::move(key), compose_once(text, style, width)).first->second;
}

TextLayout Typesetter::compose_once(const Spans& text, const TextStyle& style, float width) {
    return compose(fonts_, segmenter_, text, style, scale_, std::max(width, 1.0F));
}

void Typesetter::sweep() {
    unused_ = std::move(used_);
    used_.clear();
}

}  // namespace ssf::sdl
