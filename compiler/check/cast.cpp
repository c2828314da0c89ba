#include "compiler/check/cast.h"

#include <cmath>

#include "compiler/check/commands.h"
#include "compiler/check/expressions.h"
#include "compiler/check/figures.h"
#include "compiler/check/prose.h"

namespace ssf::checking {
namespace {

constexpr auto kSettings =
    std::to_array<std::string_view>({"color", "images", "font", "box", "bubble", "portrait", "typing", "dim"});

struct Given {
    ast::Name name;
    const ast::Expr* value;
};

// After its name as `color="#f80"`, or in its block as `color = "#f80"`.
std::vector<Given> settings_of(const ast::Character& character) {
    std::vector<Given> all;
    for (const ast::Argument& one : character.arguments)
        all.push_back({one.name ? *one.name : ast::Name{{}, one.value.span}, &one.value});
    for (const ast::Statement& statement : character.body.statements) {
        const auto* assign = std::get_if<ast::Assign>(&statement.node);
        if (assign != nullptr && !assign->op && !assign->place && assign->target.scope.text.empty()) {
            all.push_back({assign->target.name, assign->value.get()});
        } else if (layer_line(statement) == nullptr && !std::holds_alternative<ast::Invalid>(statement.node)) {
            all.push_back({{{}, statement.span}, nullptr});
        }
    }
    return all;
}

void set_portrait(World& world, RunSymbol& symbol, const ast::Expr& value, abi::Character& row) {
    const auto* flag = std::get_if<ast::Bool>(&value.node);
    if (flag == nullptr) row.portrait = world.intern(constant_value(world, world.top, value, kImage).chars);
    if (flag == nullptr || !flag->value) return;
    row.traits |= abi::Character::own_portrait;
    if (figure_of(world, symbol) != nullptr) row.portrait = world.intern(figure_with(world, symbol, {}));
}

void take_setting(World& world, RunSymbol& symbol, const Given& given, abi::Character& row) {
    const std::string_view name = given.name.text;
    if (std::ranges::count(kSettings, name) == 0) {
        Nearest nearest(name);
        for (const std::string_view known : kSettings) nearest.consider(known);
        world.diagnostics
            .error(Kind{"unknown-argument"}, given.name.span, "this is no setting of a character",
                   "it takes color=, images=, font=, box=, bubble=, portrait=, typing= and dim=; and in its block, "
                   "`layer`")
            .did_you_mean(nearest.best());
        return;
    }
    const auto value = [&](TypeId type) { return constant_value(world, world.top, *given.value, type); };
    if (name == "color") {
        const Typed color = value(kString);
        check_color(world, color, given.value->span);
        row.color = world.intern(color.chars);
    }
    if (name == "font") row.font = world.intern(value(kString).chars);
    if (name == "box") row.box = world.intern(value(kImage).chars);
    if (name == "typing") row.typing = world.intern(value(kAudio).chars);
    if (name == "bubble" && value(kBool).bits != 0) row.traits |= abi::Character::bubble;
    if (name == "portrait") set_portrait(world, symbol, *given.value, row);
    if (name != "dim") return;
    const Typed dim = value(kFloat);
    if (!dim.wrong() && (dim.real() < 0 || dim.real() > 1)) {
        world.diagnostics.error(Kind{"bad-setting"}, given.value->span, "`dim` is a brightness from 0 to 1",
                                "0.6 suits most pictures");
    }
    row.dim = static_cast<Word>(std::lround(std::clamp(dim.real(), 0.0, 1.0) * 100));
}

}  // namespace

const ast::Run* layer_line(const ast::Statement& statement) {
    const auto* run = std::get_if<ast::Run>(&statement.node);
    return run != nullptr && run->target.name.text == "layer" && run->target.scope.text.empty() ? run : nullptr;
}

std::string faces_folder(World& world, const RunSymbol& character) {
    std::string folder(character.name);
    for (const Given& given : settings_of(*character.character)) {
        if (given.name.text == "images") folder = constant_string(world, world.top, *given.value).value_or(folder);
    }
    return folder.empty() ? folder : folder + '/';
}

void settle_character(World& world, RunSymbol& symbol) {
    const ast::Character& character = *symbol.character;
    symbol.row = count_of(world.out.characters);
    symbol.images = faces_folder(world, symbol);
    abi::Character row{world.intern(symbol.name), 0, 0};
    for (const Given& given : settings_of(character)) take_setting(world, symbol, given, row);
    list_layers(world, symbol, row);
    const auto* string = std::get_if<ast::String>(&character.shown.node);
    if (string != nullptr && string->holes.empty()) {
        Context context(world, world.top);
        row.shown =
            static_cast<abi::Str>(lower_shown(context, character.shown, ir::Message::Role::name, symbol.row).bits);
    } else {
        symbol.name_func =
            world.add_action(fmt::format("name of {}", symbol.name), world.top, symbol.span, std::string(symbol.name));
    }
    world.out.characters.push_back(row);
}

}  // namespace ssf::checking
