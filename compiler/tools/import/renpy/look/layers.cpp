// `layeredimage` as a layered character, whose pictures are copied into a folder for each group.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/tools/import/renpy/look/figures.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {

namespace {

// The properties on a line, and on the lines of its block that are not statements.
struct Clauses {
    std::map<std::string, Expr> values;
    std::optional<Expr> image;

    bool has(const std::string& name) const { return values.contains(name); }
    std::string string(const std::string& name) const { return has(name) ? values.at(name).text : ""; }
};

void read_clauses(const Context& context, Cursor& cursor, Clauses& clauses) {
    constexpr std::string_view kValued =
        "prefix variant if_all if_any if_not when at image_format format_function attribute_function offer_screen pos "
        "xpos ypos anchor xanchor yanchor align xalign yalign offset xoffset yoffset zoom xzoom yzoom alpha rotate "
        "crop";
    while (!cursor.at_end()) {
        const std::string word(cursor.peek_word());
        const bool is_flag = is_among(word, "default auto multiple null"), is_valued = is_among(word, kValued);
        if (is_flag || is_valued || word == "image") cursor.word();
        if (is_flag) {
            clauses.values[word];
            continue;
        }
        const std::string_view source = cursor.simple_expression();
        if (source.empty()) return;
        (is_valued ? clauses.values[word] : clauses.image.emplace()) = folded(context, source);
    }
}

bool is_layer(const Line& line) { return is_among(Cursor(line).word(), "always group attribute if elif else"); }

Clauses clauses_of(const Context& context, Cursor cursor, const Line& line) {
    Clauses clauses;
    read_clauses(context, cursor, clauses);
    for (const Line& inner : line.block) {
        Cursor more(inner);
        if (!is_layer(inner)) read_clauses(context, more, clauses);
    }
    return clauses;
}

void declare_figure(Studio& studio, const Line& line, const std::string& name, const std::string& folder,
                    const Words& layers) {
    Output& out = studio.declarations;
    out.source = &line;
    out.blank();
    out.open(fmt::format("character {} \"\"{}", name, folder == name ? "" : " images=" + literal(folder)));
    for (const std::string& layer : layers) out.line(layer);
    out.close();
}

class FigureReader {
public:
    FigureReader(Studio& studio, const std::string& tag, const Line& line)
        : studio_(studio), line_(line), figure_(std::make_shared<Figure>()) {
        Cursor cursor(line);
        cursor.word();
        stem_ = fmt::format("{}", fmt::join(words_of(cursor.rest()), "_"));
        figure_->name = studio.context.fresh_name(tag + "_layers");
        folder_ = studio.assets.reserve_folder(figure_->name);
        top_ = clauses_of(studio.context, Cursor(""), line);
        if (top_.has("attribute_function")) picks_ = picks_of(studio, top_.values["attribute_function"]);
        if (picks_) note_defaults(line, "");
    }

    Displayable read(Image& image) {
        for (std::size_t at = 0; at < line_.block.size(); ++at) {
            const Line& line = line_.block[at];
            Cursor cursor(line);
            const std::string_view word = cursor.word();
            if (word == "always") single(line, clauses_of(studio_.context, cursor, line), "");
            if (word == "group") group(line, cursor);
            if (word == "attribute") lone_attribute(line);
            if (word == "if") condition(std::span(line_.block).subspan(at));
        }
        if (picks_ && apply_picks(*figure_, *picks_, defaults_)) top_.values.erase("attribute_function");
        Motion motion;
        Step& step = motion.steps.steps.emplace_back();
        for (const auto& [name, value] : top_.values) {
            if (std::optional<Motion> at = name == "at" ? read_transform(studio_, value, line_) : std::nullopt) {
                result_.motions.push_back(std::move(*at));
            } else if (!is_among(name, "image_format offer_screen") && !set_trait(studio_, name, value, step.traits)) {
                lose(line_, fmt::format("`{}` in a layered image", name));
            }
        }
        if (!step.traits.empty()) result_.motions.insert(result_.motions.begin(), std::move(motion));
        if (layers_.empty()) return lose(line_, "a layered image with no pictures"), std::move(result_);
        declare_figure(studio_, line_, figure_->name, folder_, layers_);
        result_.picture.code = literal(figure_->name);
        image.figure = figure_;
        return std::move(result_);
    }

private:
    void lose(const Line& line, std::string_view what) { result_.losses.insert(studio_.lose(line, what)); }

    void check(const Line& line, const Clauses& clauses) {
        for (const auto& clause : clauses.values) {
            if (!is_among(clause.first, "default auto multiple null prefix variant"))
                lose(line, fmt::format("`{}` on a layer", clause.first));
        }
    }

    // What a default attribute picks is a default too, and its group may come first.
    void note_defaults(const Line& owner, const std::string& prefix) {
        for (const Line& line : owner.block) {
            Cursor cursor(line);
            const std::string_view word = cursor.word();
            if (!is_among(word, "group attribute")) continue;
            const std::string name = prefix + std::string(cursor.image_word());
            const Clauses clauses = clauses_of(studio_.context, cursor, line);
            if (word == "group") note_defaults(line, clauses.has("prefix") ? clauses.string("prefix") + '_' : "");
            if (word == "group" || !clauses.has("default")) continue;
            defaults_.insert(name);
            if (picks_ && picks_->contains(name)) picked_.insert((*picks_)[name].begin(), (*picks_)[name].end());
        }
    }

    // A picture as it is during a blink.
    struct Part {
        const Asset* asset = nullptr;
        std::string slot, attribute;
        bool blinks = false;
        std::string follows{};
    };

    // SSF draws a blink over what is there, so all that is behind the open eyes is drawn again to cover them.
    void add_blinks() {
        std::map<std::string, std::string> covers;  // The layer for each slot.
        const auto add = [&](const Part& part, const Part& eyes) {
            const auto [cover, is_new] = covers.try_emplace(part.slot);
            if (is_new) {
                cover->second = layer_names_.fresh("blink");
                layers_.push_back(fmt::format("layer {} when=blinking{}", cover->second, part.follows));
            }
            std::string path = folder_ + '/' + cover->second;
            if (!eyes.attribute.empty()) (path += '/') += eyes.attribute;
            if (!part.attribute.empty() && &part != &eyes) (path += '/') += part.attribute;
            studio_.assets.copy_as(*part.asset, path);
        };
        const auto newest = std::span(parts_).subspan(settled_);
        for (std::size_t at = 0; at < parts_.size(); ++at) {
            for (const Part& eyes : newest) {
                if (eyes.blinks && (at < settled_ || &eyes == &parts_[at])) add(parts_[at], eyes);
            }
        }
        settled_ = parts_.size();
    }

    bool copy(const Line& line, Expr image, Part own, bool may_blink, const std::string& path) {
        std::string format = top_.string("image_format");
        if (const std::size_t at = format.find("{image}"); at != std::string::npos && image.kind == Expr::Kind::string)
            image.text = format.replace(at, std::string_view("{image}").size(), image.text);
        Displayable part = read_displayable(studio_, image, line);
        result_.losses.merge(part.losses);
        if (part.picture.asset == nullptr) return false;
        const Asset* shut = may_blink ? blink_of(part) : nullptr;
        if (!part.motions.empty() && shut == nullptr) lose(line, "a layer that is transformed or animated");
        own.blinks = shut != nullptr;
        own.asset = own.blinks ? shut : part.picture.asset;
        parts_.push_back(std::move(own));
        Size& size = result_.picture.size;
        if (size != Size{} && size != part.picture.size) lose(line_, "layers of different sizes");
        if (size == Size{}) size = part.picture.size;
        studio_.assets.copy_as(*part.picture.asset, fmt::format("{}/{}", folder_, path));
        return true;
    }

    void single(const Line& line, const Clauses& clauses, const std::string& follows) {
        check(line, clauses);
        const std::string name = layer_names_.fresh(layers_.empty() ? "base" : "part");
        if (!clauses.image || !copy(line, *clauses.image, {nullptr, name, "", false, follows}, follows.empty(), name))
            return;
        layers_.push_back("layer " + name + follows);
        add_blinks();
    }

    void condition(std::span<const Line> rest) {
        Cursor cursor(rest[0]);
        cursor.word();
        const std::optional<Expr> test = parse_python(cursor.rest());
        const auto value = test && test->kind == Expr::Kind::name ? studio_.context.value(*test) : std::nullopt;
        std::size_t last = 0;
        while (last + 1 < rest.size() && is_among(Cursor(rest[last + 1]).word(), "elif else")) ++last;
        if (last == 0 && value && value->type.kind == Type::Kind::boolean && !value->constant)
            return single(rest[0], clauses_of(studio_.context, Cursor(""), rest[0]), " follows=" + value->code);
        lose(rest[0], "a layer that a condition chooses");
        const Line& usual = rest[last].text == "else" ? rest[last] : rest[0];
        if (usual.text == "else" || layers_.empty()) single(usual, clauses_of(studio_.context, Cursor(""), usual), "");
    }

    struct Group {
        std::string name, layer;
        Clauses clauses;
        Words drawn{}, empty{}, defaults{};
    };

    std::string stem_of(const Group& group) const {
        std::string stem = stem_ + '_';
        for (const std::string& part : {group.name, group.clauses.string("variant")}) {
            if (!part.empty()) (stem += part) += '_';
        }
        return stem;
    }

    void attribute(const Line& line, const std::string& own, const Clauses& clauses, Group& group) {
        check(line, clauses);
        const std::string name = group.clauses.has("prefix") ? group.clauses.string("prefix") + '_' + own : own;
        if (std::ranges::count(group.drawn, name) + std::ranges::count(group.empty, name) > 0) return;
        const Expr usual{Expr::Kind::string, stem_of(group) + own, {}};
        const bool many = group.clauses.has("multiple");
        const std::string word = clauses.has("null") ? "" : attribute_names_.of(name), path = group.layer + '/' + word;
        const bool is_drawn = !clauses.has("null") && copy(line, clauses.image.value_or(usual),
                                                           {nullptr, many ? path : group.layer, word}, !many, path);
        (is_drawn ? group.drawn : group.empty).push_back(name);
        if (is_drawn && (clauses.has("default") || picked_.contains(name))) group.defaults.push_back(word);
    }

    void declared_attribute(const Line& line, Group& group) {
        Cursor cursor(line);
        if (!cursor.keyword("attribute")) return;
        const std::string name(cursor.image_word());
        attribute(line, name, clauses_of(studio_.context, cursor, line), group);
    }

    void lone_attribute(const Line& line) {
        Group group{"", layer_names_.fresh("extra"), {}};
        declared_attribute(line, group);
        add(group);
    }

    void group(const Line& line, Cursor cursor) {
        const std::string name(cursor.image_word());
        Group group{name, layer_names_.fresh(name), clauses_of(studio_.context, cursor, line)};
        check(line, group.clauses);
        for (const Line& inner : line.block) declared_attribute(inner, group);
        const std::string stem = stem_of(group);
        for (auto image = studio_.images.lower_bound(stem);
             group.clauses.has("auto") && image != studio_.images.end() && image->first.starts_with(stem); ++image) {
            if (image->second.contains({})) attribute(line, image->first.substr(stem.size()), {}, group);
        }
        // The function that would have chosen is lost, and a face with some eyes is better than one with none.
        if (top_.has("attribute_function") && !picks_ && group.clauses.has("auto") && group.defaults.empty() &&
            !group.drawn.empty())
            group.defaults.push_back(attribute_names_.of(group.drawn.back()));
        add(group);
    }

    void add(Group& group) {
        const bool many = group.clauses.has("multiple");
        const auto word = [&](const std::string& name, const std::string& meaning) {
            std::string& words = figure_->words[name];
            if (!meaning.empty() && !is_among(meaning, words)) (words += ' ') += meaning;
        };
        for (const Words* names : {&group.empty, &group.drawn}) {
            for (const std::string& name : *names) {
                if (!many) figure_->groups[name] = group.layer;
            }
        }
        for (const std::string& name : group.empty) {
            word(name, many || group.drawn.empty() ? "" : "no_" + group.layer);
            word('-' + name, "");
        }
        if (group.drawn.empty()) return;
        for (const std::string& name : group.drawn) {
            const std::string& own = attribute_names_.of(name);
            const bool has_other = !many && !group.defaults.empty() && group.defaults[0] != own;
            word(name, own);
            word('-' + name, has_other ? group.defaults[0] : "no_" + (many ? own : group.layer));
        }
        std::string layer = "layer " + group.layer + (many ? " many=on" : "");
        if (!group.defaults.empty()) {
            layer +=
                many ? fmt::format(" default=[{}]", fmt::join(group.defaults, ", ")) : " default=" + group.defaults[0];
        }
        if (!many) figure_->usual[group.layer] = group.defaults.empty() ? "no_" + group.layer : group.defaults[0];
        layers_.push_back(std::move(layer));
        add_blinks();
    }

    Studio& studio_;
    const Line& line_;
    std::shared_ptr<Figure> figure_;
    std::string stem_, folder_;
    Clauses top_;
    Names layer_names_, attribute_names_;
    Words layers_;
    std::optional<Picks> picks_;
    std::set<std::string> defaults_, picked_;
    std::vector<Part> parts_;
    std::size_t settled_ = 0;  // How many of those are of finished layers.
    Displayable result_;
};

}  // namespace

Displayable read_figure(Studio& studio, const std::string& tag, Image& image) {
    return FigureReader(studio, tag, *image.line).read(image);
}

std::optional<Displayable> read_composite(Studio& studio, const Expr& call, const Line& line, int depth) {
    const Expr* canvas = call.argument(0);
    if (!is_among(call.callee(), "Composite LiveComposite im.Composite") || canvas == nullptr ||
        canvas->items.size() != 2)
        return {};
    Displayable all;
    all.picture.size = {number_or(&canvas->items.front(), 0), number_or(&canvas->items.back(), 0)};
    std::vector<const Asset*> parts;
    for (std::size_t at = 1; call.argument(at + 1) != nullptr; at += 2) {
        const Expr& part = *call.argument(at + 1);
        const auto is_zero = [](const Expr& number) { return number.number() == 0; };
        if (!part.string() || !std::ranges::all_of(call.argument(at)->items, is_zero)) return {};
        const Displayable one = read_displayable(studio, part, line, depth);
        if (one.picture.asset == nullptr || !one.motions.empty() || !one.losses.empty() ||
            one.picture.size != all.picture.size)
            return {};
        parts.push_back(one.picture.asset);
    }
    if (parts.empty()) return {};
    const std::string name = studio.context.fresh_name("composite"), folder = studio.assets.reserve_folder(name);
    Words layers;
    for (const Asset* part : parts) {
        studio.assets.copy_as(*part, fmt::format("{}/part_{}", folder, layers.size() + 1));
        layers.push_back(fmt::format("layer part_{}", layers.size() + 1));
    }
    declare_figure(studio, line, name, folder, layers);
    all.picture.code = literal(name);
    return all;
}

}  // namespace ssf::import::renpy::looks
