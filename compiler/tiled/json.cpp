#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <istream>
#include <nlohmann/json.hpp>
#include <utility>

#include "compiler/tiled/element.h"

namespace ssf::tiled {
namespace {

using Renaming = std::pair<std::string_view, std::string_view>;

// What the XML calls the members of each array.
constexpr auto kMembers = std::to_array<Renaming>({{"layers", "layer"},
                                                   {"tilesets", "tileset"},
                                                   {"tiles", "tile"},
                                                   {"objects", "object"},
                                                   {"properties", "property"},
                                                   {"animation", "frame"}});
constexpr auto kImageKeys = std::to_array<Renaming>(
    {{"image", "source"}, {"imagewidth", "width"}, {"imageheight", "height"}, {"transparentcolor", "trans"}});
constexpr auto kDataKeys = std::to_array<Renaming>({{"encoding", "encoding"}, {"compression", "compression"}});

template <class Keys>
Element part_of(const Element& whole, const char* name, const Keys& keys) {
    Element part{name, whole.span_of(name)};
    for (const auto& [from, to] : keys) {
        if (const Attribute* found = whole.find(from))
            part.attributes.push_back({std::string(to), found->value, found->span});
    }
    return part;
}

// Makes elements of what the JSON has as members.
void reshape(Element& element, bool is_root) {
    if (is_root) element.name = element.text("type", element.find("orientation") != nullptr ? "map" : "tileset");
    if (element.name == "layer" && element.text("type") != "tilelayer") element.name = element.text("type");
    if (element.find("image") != nullptr) element.children.push_back(part_of(element, "image", kImageKeys));
    if (element.name == "layer" && element.find("data") != nullptr) {
        element.children.push_back(part_of(element, "data", kDataKeys));
        element.children.back().content = std::move(element.content);
    }
    for (const char* shape : {"ellipse", "point", "capsule"}) {
        if (element.name == "object" && element.flag(shape, false))
            element.children.push_back({shape, element.span_of(shape)});
    }
}

// The parser tells no places, so it reads through a buffer that does.
class JsonReader final : public nlohmann::json_sax<nlohmann::json>, private std::streambuf {
public:
    explicit JsonReader(const Source& source) : source_(source), buffer_(source.text()) {
        setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
    }

    Element read() {
        std::istream in(this);
        nlohmann::json::sax_parse(in, this);
        return std::move(root_);
    }

    bool null() override { return true; }
    bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override { return scalar(text); }
    bool string(string_t& value) override { return scalar(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return true; }

    bool key(string_t& name) override {
        open_.back().key = std::move(name);
        value_at_ = std::min(buffer_.find_first_not_of(": \t\r\n", place()), buffer_.size());
        return true;
    }

    bool start_object(std::size_t /*size*/) override {
        const Span brace = span(place() - 1, place());
        check_tree_size(brace, open_.size() + 1, ++parts_);
        std::string name;
        // Nothing in a property's value is Tiled's own, whatever its members are called.
        const bool is_value = !open_.empty() && (open_.back().key == "value" || open_.back().is_value);
        if (!open_.empty() && !is_value) {
            const Open& outer = open_.back();
            const auto member = std::ranges::find(kMembers, outer.key, &Renaming::first);
            if (member != kMembers.end() && outer.arrays == 0)
                throw unsupported(brace, "JSON files from before Tiled 1.2", "save it again with a newer Tiled");
            name = member != kMembers.end() ? member->second : std::string_view(outer.key).substr(0, kLongestName);
        }
        open_.push_back({{std::move(name), brace}, is_value});
        return true;
    }

    bool end_object() override {
        Element done = std::move(open_.back().element);
        open_.pop_back();
        reshape(done, open_.empty());
        if (open_.empty()) {
            root_ = std::move(done);
        } else if (Element& outer = open_.back().element; is_line(done.name) && open_.back().arrays > 0) {
            outer.children.back().content += fmt::format("{},{} ", done.text("x"), done.text("y"));
        } else {
            outer.children.push_back(std::move(done));
        }
        return true;
    }

    bool start_array(std::size_t /*size*/) override {
        const Span bracket = span(place() - 1, place());
        Open& open = open_.back();
        check_tree_size(bracket, ++open.arrays, ++parts_);
        if (open.key == "data") open.element.attributes.push_back({open.key, {}, bracket});
        if (is_line(open.key)) open.element.children.push_back({open.key, bracket});
        return true;
    }

    bool end_array() override {
        --open_.back().arrays;
        return true;
    }

    bool parse_error(std::size_t at, const std::string& /*token*/, const nlohmann::json::exception& error) override {
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        throw damaged(span(std::max<std::size_t>(at, 1) - 1, at),
                      fmt::format("this is not well-formed JSON: {:.100}", cause.substr(0, cause.find("; last read"))));
    }

private:
    struct Open {
        Element element;
        bool is_value;
        std::string key = {};
        std::size_t arrays = 0;  // Those open under that key.
    };

    static bool is_line(std::string_view key) { return key == "polygon" || key == "polyline"; }

    std::size_t place() const { return static_cast<std::size_t>(gptr() - eback()); }

    Span span(std::size_t begin, std::size_t end) const {
        const auto within = [&](std::size_t at) { return static_cast<std::uint32_t>(std::min(at, buffer_.size())); };
        return {&source_, within(begin), within(end)};
    }

    bool scalar(std::string value) {
        Open& open = open_.back();
        const bool is_data = open.key == "data";
        if (open.arrays > 0) {
            if (is_data) open.element.content.append(value) += ',';
            return true;
        }
        const Span where = span(value_at_, buffer_[value_at_] == '"' ? place() : value_at_ + value.size());
        check_tree_size(where, 0, ++parts_);
        if (is_data) open.element.content = std::exchange(value, {});
        open.element.attributes.push_back({open.key, std::move(value), where});
        return true;
    }

    const Source& source_;
    std::string buffer_;
    std::vector<Open> open_;
    Element root_;
    std::size_t value_at_ = 0, parts_ = 0;
};

}  // namespace

Element parse_json(const Source& source) { return JsonReader(source).read(); }

}  // namespace ssf::tiled
