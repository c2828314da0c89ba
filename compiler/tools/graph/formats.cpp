#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "compiler/tools/graph/graph.h"

namespace ssf::graph {
namespace {

constexpr std::string_view kUnreachedColor = "#c0392b";

// The lines, with each character of `special` written by `escape`.
std::string joined(const std::vector<std::string>& lines, std::string_view line_break, std::string_view special,
                   std::string (*escape)(char)) {
    std::string text;
    for (const std::string& line : lines) {
        if (&line != lines.data()) text += line_break;
        for (const char byte : line) {
            const bool is_control = byte >= 0 && byte < ' ';
            text += is_control                                     ? " "
                    : special.find(byte) != std::string_view::npos ? escape(byte)
                                                                   : std::string(1, byte);
        }
    }
    return text;
}

std::string dot_label(const std::vector<std::string>& lines) {
    // Graphviz reads HTML entities in any label.
    return joined(lines, "\\n", "\"\\&", [](char byte) { return byte == '&' ? "&amp;" : std::string{'\\', byte}; });
}

std::string mermaid_label(const std::vector<std::string>& lines) {
    return joined(lines, "<br>", "\"#&<>`|$%*_\\",
                  [](char byte) { return fmt::format("#{};", static_cast<int>(byte)); });
}

}  // namespace

std::string to_dot(const Map& map) {
    // In the order of Map::Node::Kind.
    constexpr std::string_view kLooks[] = {R"(shape=box, fillcolor="#e3ecf7")", R"(shape=hexagon, fillcolor="#fdf3d7")",
                                           R"(shape=ellipse, peripheries=2, fillcolor="#dff0dc")"};
    const std::string unreached = fmt::format(R"(, color="{0}", fontcolor="{0}", style=dashed)", kUnreachedColor);
    std::string dot = R"(digraph story {
    node [fontname="Helvetica", fontsize=11, style=filled, color="#55606e"];
    edge [fontname="Helvetica", fontsize=10, color="#55606e"];
)";
    if (map.sideways) dot += "    rankdir=LR;\n    ranksep=0.25;\n";
    for (std::size_t at = 0; at < map.nodes.size(); ++at) {
        const Map::Node& node = map.nodes[at];
        dot += fmt::format("    n{} [label=\"{}\", {}{}];\n", at, dot_label(node.label),
                           kLooks[static_cast<std::size_t>(node.kind)], node.reached ? "" : unreached);
    }
    for (const Map::Edge& edge : map.edges) {
        dot += fmt::format("    n{} -> n{} [label=\"{}\"{}];\n", edge.from, edge.to, dot_label(edge.label),
                           edge.reached ? "" : unreached);
    }
    return dot + "}\n";
}

std::string to_mermaid(const Map& map) {
    constexpr std::pair<std::string_view, std::string_view> kBrackets[] = {{"[", "]"}, {"{{", "}}"}, {"([", "])"}};
    std::string text = map.sideways ? "flowchart LR\n" : "flowchart TD\n";
    for (std::size_t at = 0; at < map.nodes.size(); ++at) {
        const Map::Node& node = map.nodes[at];
        const auto& [open, close] = kBrackets[static_cast<std::size_t>(node.kind)];
        text += fmt::format("    n{}{}\"{}\"{}{}\n", at, open, mermaid_label(node.label), close,
                            node.reached ? "" : ":::unreached");
    }
    for (const Map::Edge& edge : map.edges) {
        text += fmt::format("    n{} {}{} n{}\n", edge.from, edge.reached ? "-->" : "-.->",
                            edge.label.empty() ? "" : fmt::format("|\"{}\"|", mermaid_label(edge.label)), edge.to);
    }
    return text + fmt::format("    classDef unreached stroke:{0},color:{0},stroke-dasharray:4\n", kUnreachedColor);
}

std::string to_json(const Map& map) {
    using Json = nlohmann::ordered_json;
    constexpr std::string_view kKinds[] = {"scene", "choice", "ending"};
    Json json = {{"nodes", Json::array()}, {"edges", Json::array()}};
    for (const Map::Node& one : map.nodes)
        json["nodes"].push_back(
            {{"kind", kKinds[static_cast<std::size_t>(one.kind)]}, {"label", one.label}, {"reached", one.reached}});
    for (const Map::Edge& one : map.edges)
        json["edges"].push_back({{"from", one.from}, {"to", one.to}, {"label", one.label}, {"reached", one.reached}});
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace ssf::graph
