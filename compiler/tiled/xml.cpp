#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "compiler/tiled/element.h"
#include "runtime/value/unicode.h"

namespace ssf::tiled {
namespace {

class XmlReader {
public:
    explicit XmlReader(const Source& source) : source_(source), buffer_(source.text()) {}

    Element read() {
        pugi::xml_document document;
        const pugi::xml_parse_result result =
            document.load_buffer_inplace(buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!result) {
            throw damaged(span(static_cast<std::size_t>(result.offset), 1),
                          fmt::format("this is not well-formed XML: {}", to_lower(result.description())));
        }
        return convert(document.document_element(), 1);
    }

private:
    Span span(std::size_t begin, std::size_t size) const {
        const auto within = [&](std::size_t at) { return static_cast<std::uint32_t>(std::min(at, buffer_.size())); };
        return {&source_, within(begin), within(begin + size)};
    }

    // The parse is in place, so a name's address tells where it is in the file.
    std::size_t place_of(const char* name) const { return static_cast<std::size_t>(name - buffer_.data()); }

    Span span_of(pugi::xml_attribute attribute) const {
        const std::string_view text = source_.text();
        const std::size_t quote = text.find_first_of("\"'", place_of(attribute.name()));
        return span(quote, text.find(text[quote], quote + 1) + 1 - quote);
    }

    Element convert(pugi::xml_node node, std::size_t depth) {
        Element made{node.name(), span(place_of(node.name()), std::string_view(node.name()).size())};
        check_tree_size(made.span, depth, ++parts_);
        for (const pugi::xml_attribute attribute : node.attributes()) {
            check_tree_size(made.span, depth, ++parts_);
            made.attributes.push_back({attribute.name(), attribute.value(), span_of(attribute)});
        }
        for (const pugi::xml_node child : node.children()) add(made, child, depth + 1);
        if (const Attribute* points = made.find("points")) made.content = points->value;
        return made;
    }

    void add(Element& parent, pugi::xml_node node, std::size_t depth) {
        const std::string_view name = node.name();
        if (node.type() != pugi::node_element) {
            parent.content += node.value();
        } else if (name == "tile" && parent.name == "data") {
            parent.content.append(node.attribute("gid").as_string("0")) += ',';
        } else if (name == "properties" || name == "animation") {
            for (Element& child : convert(node, depth).children) parent.children.push_back(std::move(child));
        } else {
            parent.children.push_back(convert(node, depth));
        }
    }

    const Source& source_;
    std::string buffer_;
    std::size_t parts_ = 0;
};

}  // namespace

Element parse_xml(const Source& source) { return XmlReader(source).read(); }

}  // namespace ssf::tiled
