#include "compiler/check/records.h"

#include <fmt/core.h>

#include "compiler/check/arguments.h"
#include "compiler/check/collections.h"
#include "compiler/check/constants.h"
#include "compiler/check/declare.h"
#include "compiler/check/expressions.h"
#include "compiler/check/old_names.h"
#include "runtime/value/limits.h"

namespace ssf::checking {
namespace {

void report_circle(World& world, const TypeSymbol& symbol) {
    world.diagnostics.error(
        Kind{"circular-constant"}, symbol.span, fmt::format("`{}` is defined in terms of itself", symbol.fields.name),
        symbol.is_table() ? "a cell may name a row of its own table, but not read a field of one"
                          : "a record cannot hold itself; keep such records in a map, and hold their keys");
}

// False if that is under way.
bool settle_fields(World& world, TypeSymbol& symbol) {
    RunSymbol& fields = symbol.fields;
    if (fields.progress != Progress::waiting) return fields.progress == Progress::done;
    fields.progress = Progress::working;
    // It bounds a long chain of declarations, as it does one of constants.
    constexpr int kDepthOfRecord = 20;
    world.expression_depth += kDepthOfRecord;
    Names<Span> seen;
    for (const ast::Parameter& written : symbol.record->fields) {
        const TypeId type = is_too_deep(world, written.name.span) ? kWrong : world.types.resolve(written.type);
        ParameterSymbol field{written.name.text, written.name.span, type, {}, nullptr, world.types.carrier_for(type)};
        if (written.fallback) {
            Context context(world, world.top);
            context.prose.subject = fmt::format("{}.{}", fields.name, field.name);
            field.fallback = constant_value(context, *written.fallback, type);
            world.types.flow(*field.fallback, field.carrier);
        }
        if (const auto [first, added] = seen.try_emplace(field.name, field.span); !added)
            world.name_errors.duplicate(field.span, field.name, first->second);
        world.index.note_use(NameIndex::Role::field, field.name, nullptr, field.span, field.span,
                             world.types.name(type));
        fields.parameters.push_back(std::move(field));
    }
    world.expression_depth -= kDepthOfRecord;
    fields.progress = Progress::done;
    return true;
}

void settle_row(Context& context, TypeSymbol& table, const ast::Row& row) {
    World& world = context.world;
    const std::size_t listed = world.out.messages.size();
    if (world.options.list_messages) context.prose.subject = fmt::format("{}.{}", table.fields.name, row.name.text);
    std::vector<Typed> cells = bind_arguments(context, table.fields, row.arguments, row.name.span);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        Typed& cell = cells[at];
        if (!cell.wrong() && !cell.constant()) {
            world.diagnostics.error(
                Kind{"not-constant"}, row.span,
                fmt::format("this row's `{}` must be known before the story runs", table.fields.parameters[at].name),
                "use only literals and `const`s here, not variables or funcs");
            cell = {};
        }
        for (ir::Message& message : std::span(world.out.messages).subspan(listed)) {
            if (cell.type == kText && message.text == cell.bits)
                (message.add_details().subject += '.') += table.fields.parameters[at].name;
        }
        table.cells[at].push_back(std::move(cell));
    }
}

bool settle_rows(World& world, TypeSymbol& table) {
    if (table.rows == Progress::working || !settle_fields(world, table)) {
        report_circle(world, table);
        return false;
    }
    if (std::exchange(table.rows, Progress::done) == Progress::done) return true;
    table.rows = Progress::working;
    const std::vector<ast::Row>& rows = rows_of(world, *table.record);
    table.cells.resize(table.fields.parameters.size());
    for (std::vector<Typed>& column : table.cells) column.reserve(rows.size());
    table.columns.resize(table.cells.size());
    constexpr int kDepthOfTable = 20;
    world.expression_depth += kDepthOfTable;
    Context context(world, world.top);
    for (const ast::Row& row : rows) settle_row(context, table, row);
    world.expression_depth -= kDepthOfTable;
    table.rows = Progress::done;
    return true;
}

Typed read_cell(Context& context, TypeSymbol& table, const Typed& row, Word index, Span span) {
    World& world = context.world;
    if (!settle_rows(world, table)) return {};
    if (row.constant()) return table.cells[index][static_cast<std::size_t>(row.bits)];
    const ParameterSymbol& field = table.fields.parameters[index];
    std::optional<abi::Operand>& column = table.columns[index];
    if (!column)
        column = world.operand(constant_of(world, world.types.list_of(field.type, span), table.cells[index], span));
    Typed cell = context.out.new_slot(field.type);
    cell.carrier = field.carrier;
    context.out.add(op::Item{.result = context.out.use(cell),
                             .whole = *column,
                             .key = context.out.use(row),
                             .can_fail = context.out.use(bool_constant(false))});
    return cell;
}

}  // namespace

const std::vector<ast::Row>& rows_of(const World& world, const ast::Record& table) {
    const auto sheet = world.ast.sheets.find(&table);
    return sheet != world.ast.sheets.end() ? sheet->second->rows : table.rows;
}

void declare_record(World& world, const ast::Record& declaration) {
    const ast::Name& name = declaration.name;
    const auto [entry, added] = world.types.declared.try_emplace(name.text);
    TypeSymbol& symbol = entry->second;
    if (!added) return world.name_errors.duplicate(name.span, name.text, symbol.span);
    symbol.span = symbol.fields.span = name.span;
    symbol.record = &declaration;
    symbol.fields.name = name.text;
    symbol.fields.scope = &world.top;
    symbol.fields.of_record = &declaration;
    world.index.note_use(symbol, name.text, name.span);
    if (!declaration.is_table) return;
    const auto sheet = world.ast.sheets.find(&declaration);
    symbol.is_whole = !declaration.damaged && (declaration.sheet.span.source == nullptr ||
                                               (sheet != world.ast.sheets.end() && !sheet->second->damaged));
    std::vector<abi::TypePart> members;
    for (const ast::Row& row : rows_of(world, declaration))
        members.push_back(add_member(world, symbol, name.text, row.name, row.was));
    symbol.id = world.out.intern_type(Type::enumeration, world.intern(name.text), members);
}

TypeId type_of(World& world, TypeSymbol& symbol) {
    if (symbol.record == nullptr || symbol.is_table() || symbol.fields.progress == Progress::done) return symbol.id;
    if (!settle_fields(world, symbol)) {
        report_circle(world, symbol);
        return kWrong;
    }
    std::vector<abi::TypePart> parts;
    for (const ParameterSymbol& field : symbol.fields.parameters) {
        if (field.type == kWrong) return kWrong;
        const abi::Operand first =
            world.operand(field.fallback ? *field.fallback : zero_of(world, field.type, field.span).value_or(Typed{}));
        parts.push_back({world.intern(field.name), field.type,
                         note_old_names(world, field.name, symbol.record->fields[parts.size()].was), first.low,
                         first.high});
    }
    return symbol.id = symbol.record->damaged ? kWrong : world.types.record(symbol.fields.name, parts, symbol.span);
}

void settle_records(World& world) {
    for (const auto& file : world.ast.files) {
        for (const ast::Record& one : file->declarations.records) {
            TypeSymbol& symbol = world.types.declared.at(one.name.text);
            if (symbol.record != &one) continue;
            type_of(world, symbol);
            if (!one.is_table) continue;
            settle_rows(world, symbol);
            for (const ast::Parameter& field : one.fields) note_old_names(world, field.name.text, field.was);
        }
    }
}

Typed lower_record(Context& context, TypeSymbol& symbol, const ast::Call& call, Span span) {
    World& world = context.world;
    const TypeId type = world.types.resolve(call.callee->name);
    if (type == kWrong) return {};
    return build(context, type, bind_arguments(context, symbol.fields, call.arguments, span), span);
}

Typed all_members(World& world, TypeSymbol& symbol, Span span) {
    std::vector<Typed> members;
    for (Word at = 0; at < world.types.part_count(symbol.id); ++at) members.push_back({symbol.id, Place::constant, at});
    return constant_of(world, world.types.list_of(symbol.id, span), members, span);
}

Word find_field(World& world, TypeId type, const ast::Name& name) {
    if (type == kWrong) return kNone;
    TypeSymbol* symbol = world.types.symbol(type);
    if (symbol == nullptr || symbol->record == nullptr) {
        world.diagnostics.error(Kind{"unknown-field"}, name.span, fmt::format("{} has no fields", world.types.a(type)),
                                ast::find_builtin(ast::kBuiltinFuncs, name.text) != nullptr
                                    ? fmt::format("write `{}(…)`, with the value inside", name.text)
                                    : "only a record or a table's row can come before a `.`");
        return kNone;
    }
    if (!settle_fields(world, *symbol)) {
        report_circle(world, *symbol);
        return kNone;
    }
    Nearest nearest(name.text);
    for (const ParameterSymbol& field : symbol->fields.parameters) {
        if (field.name != name.text) continue;
        world.index.note_use(NameIndex::Role::field, field.name, nullptr, field.span, name.span);
        return static_cast<Word>(&field - symbol->fields.parameters.data());
    }
    for (const ParameterSymbol& field : symbol->fields.parameters) nearest.consider(field.name);
    if (!symbol->record->damaged) {
        world.name_errors.unknown(Kind{"unknown-field"}, name.span,
                                  fmt::format("`{}` has no field `{}`", symbol->fields.name, name.text), nearest,
                                  "add it to the declaration");
    }
    return kNone;
}

const ParameterSymbol& field_at(World& world, TypeId type, Word index) {
    return world.types.symbol(type)->fields.parameters[index];
}

Typed read_field(Context& context, const Typed& whole, const ast::Name& name) {
    const Word index = find_field(context.world, whole.type, name);
    return index != kNone ? read_field(context, whole, index, name.span) : Typed{};
}

Typed read_field(Context& context, const Typed& whole, Word index, Span span) {
    TypeSymbol& symbol = *context.world.types.symbol(whole.type);
    if (symbol.is_table()) return read_cell(context, symbol, whole, index, span);
    if (whole.constant()) return items_of(context.world, whole)[index];
    Typed field = item_at(context, whole, int_constant(index), symbol.fields.parameters[index].type);
    field.carrier = symbol.fields.parameters[index].carrier;
    return field;
}

}  // namespace ssf::checking
