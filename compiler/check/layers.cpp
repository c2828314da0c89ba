// A layer is a file, or a folder of them. In a folder, each file's name is an attribute, of which one shows. A
// subfolder's name is another layer's attribute, and its files show only with that: `outfit/sitting/coat.png`.
// A layer with no default, whose files are all named after other layers' attributes, has none of its own and
// goes with those: `blink/sad.png`.

#include "compiler/check/layers.h"

#include <algorithm>
#include <set>

#include "compiler/check/arguments.h"
#include "compiler/check/cast.h"
#include "compiler/check/expressions.h"
#include "runtime/value/pieces.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

using Pictures = std::vector<std::pair<std::string_view, const std::string*>>;

std::string_view leaf_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

void add_names(Context& context, const ast::Expr& expr, std::vector<ast::Name>& names) {
    if (const auto* list = std::get_if<ast::List>(&expr.node)) {
        for (const ast::Expr& item : list->items) add_names(context, item, names);
    } else if (const auto* string = std::get_if<ast::String>(&expr.node); string != nullptr && string->holes.empty()) {
        names.push_back({context.world.keep(to_nfc(string->head)), expr.span});
    } else if (const auto use = context.names.name_in(expr, "an attribute")) {
        names.push_back({use->name, expr.span});
    }
}

std::optional<Figure::Layer> read_layer(Context& context, const ast::Run& run, Span span) {
    const auto given =
        sort_arguments(context, "layer", run.arguments, span, 1, 1, {"default", "many", "follows", "when"});
    const auto name = given ? context.names.name_in(*(*given)[0], "a file or a folder") : std::nullopt;
    if (!given || !name) return {};
    Figure::Layer layer{{name->name, name->name_span}, (*given)[3]};
    if ((*given)[1] != nullptr) add_names(context, *(*given)[1], layer.defaults);
    if ((*given)[2] != nullptr) layer.many = constant_value(context, *(*given)[2], kBool).bits != 0;
    if ((*given)[4] != nullptr)
        layer.when =
            one_of(context, *(*given)[4], {"blinking", "talking"}) == 0 ? abi::Layer::blinking : abi::Layer::talking;
    if (!layer.many && layer.defaults.size() > 1) {
        context.diagnostics.error(Kind{"bad-layer"}, layer.defaults[1].span, "this layer shows one attribute at a time",
                                  "give it one default, or add `many=on`");
    }
    return layer;
}

class FolderReader {
public:
    FolderReader(World& world, const RunSymbol& character, Figure& figure)
        : world_(world), figure_(figure), folder_("graphics/" + to_nfc(faces_folder(world, character))) {}

    void read() {
        std::vector<Pictures> pictures;
        for (const Figure::Layer& layer : figure_.layers)
            pictures.push_back(world_.assets.pictures_under(fmt::format("{}{}/", folder_, layer.name.text)));
        std::vector<bool> selects(pictures.size());
        for (const bool declared : {true, false}) {
            for (std::size_t at = 0; at < pictures.size(); ++at) {
                const Figure::Layer& layer = figure_.layers[at];
                const auto is_new = [&](const auto& one) { return !attributes_.contains(leaf_of(one.first)); };
                if (declared ? !layer.many && layer.defaults.empty()
                             : layer.when != abi::Layer::always || std::ranges::none_of(pictures[at], is_new))
                    continue;
                selects[at] = true;
                for (const auto& one : pictures[at]) attributes_.insert(leaf_of(one.first));
            }
        }
        for (std::size_t at = 0; at < pictures.size(); ++at) add_layer(at, pictures[at], selects[at]);
        for (std::size_t at = 0; at < figure_.rows.size(); ++at) add_words(at);
    }

private:
    void add_layer(std::size_t at, const Pictures& pictures, bool selects) {
        const Figure::Layer& layer = figure_.layers[at];
        const std::string name(layer.name.text);
        const std::size_t first = figure_.rows.size();
        if (pictures.empty() || (!selects && world_.assets.has(folder_ + name))) {
            figure_.is_whole = figure_.is_whole && world_.assets.has(folder_ + name);
            const std::string file = world_.assets.resolve(
                world_, kImage, (folder_ + name).substr(std::string_view("graphics/").size()), layer.name.span);
            figure_.rows.push_back({at, name, "", "", world_.keep(file), true});
        }
        for (const auto& [path, file] : pictures) add_file(at, path, *file, selects);
        std::stable_sort(figure_.rows.begin() + static_cast<std::ptrdiff_t>(first), figure_.rows.end(),
                         [](const Figure::Row& a, const Figure::Row& b) { return a.slot < b.slot; });
        for (const ast::Name& usual : layer.defaults) {
            Nearest nearest(usual.text);
            for (const auto& one : pictures) nearest.consider(leaf_of(one.first));
            if (pictures.empty() ||
                std::ranges::any_of(pictures, [&](const auto& one) { return leaf_of(one.first) == usual.text; }))
                continue;
            world_.diagnostics
                .error(Kind{"unknown-attribute"}, usual.span,
                       fmt::format("there is no picture `{}` in {}{}/", usual.text, folder_, name), "add the file")
                .did_you_mean(nearest.best());
        }
    }

    void add_file(std::size_t at, std::string_view path, const std::string& file, bool selects) {
        const Figure::Layer& layer = figure_.layers[at];
        const std::string_view attribute = selects ? leaf_of(path) : "";
        const auto refuse = [&](const std::string& cause, std::string hint) {
            world_.diagnostics.error(Kind{"bad-layer"}, layer.name.span, fmt::format("`{}` {}", file, cause),
                                     std::move(hint));
        };
        if (attribute.find_first_of(" =") != std::string_view::npos || attribute == kNoAttribute)
            return refuse("cannot be an attribute", "rename it to one word, other than `none`");
        std::string needs;
        for (std::string_view rest = path.substr(0, path.size() - attribute.size()); !rest.empty();) {
            const std::string_view need = take_piece(rest, '/');
            if (!attributes_.contains(need))
                return refuse(fmt::format("would never show, as no layer has the attribute `{}`", need),
                              "name it after the attribute that it goes with, or move it out of the folder");
            needs.append(need) += ' ';
        }
        if (!paths_.insert(fmt::format("{}/{}", layer.name.text, path)).second)
            return refuse("has a twin with another extension", "remove one of the files");
        world_.assets.note_use(file, layer.name.span);
        const std::string slot =
            layer.many ? fmt::format("{}/{}", layer.name.text, attribute) : std::string(layer.name.text);
        const bool is_default = !selects || std::ranges::count(layer.defaults, attribute, &ast::Name::text) > 0;
        figure_.rows.push_back({at, slot, std::string(attribute), std::move(needs), file, is_default});
    }

    void add_words(std::size_t at) {
        const Figure::Row& row = figure_.rows[at];
        if (row.attribute.empty()) return;
        const auto add = [&](const std::string& word, bool removes) {
            std::vector<Figure::Change>& changes = figure_.words[word];
            if (changes.empty() || figure_.rows[changes.back().row].slot != row.slot) changes.push_back({at, removes});
        };
        add(row.attribute, false);
        add("no_" + std::string(figure_.layers[row.layer].name.text), true);
        if (figure_.layers[row.layer].many) add("no_" + row.attribute, true);
    }

    World& world_;
    Figure& figure_;
    std::string folder_;
    std::set<std::string_view> attributes_;
    std::set<std::string> paths_;
};

}  // namespace

Figure read_layers(World& world, const RunSymbol& character) {
    Figure figure;
    Context context(world, world.top);
    Names<Span> seen;
    for (const ast::Statement& statement : character.character->body.statements) {
        const ast::Run* run = layer_line(statement);
        std::optional<Figure::Layer> layer = run != nullptr ? read_layer(context, *run, statement.span) : std::nullopt;
        if (run != nullptr && !layer) figure.is_whole = false;
        if (!layer) continue;
        const auto [first, added] = seen.try_emplace(layer->name.text, layer->name.span);
        if (!added) world.name_errors.duplicate(layer->name.span, layer->name.text, first->second);
        if (added) figure.layers.push_back(std::move(*layer));
    }
    FolderReader(world, character, figure).read();
    return figure;
}

}  // namespace ssf::checking
