// Every row of every table, but for what an op's own declaration says.

#include <algorithm>
#include <vector>

#include "runtime/value/limits.h"
#include "runtime/verify/subject.h"

namespace ssf::verifying {
namespace {

class TableVerifier {
public:
    explicit TableVerifier(Subject& subject)
        : subject_(subject), story_(subject.story), owners_(story_.ops.count, kNone) {}

    void verify() {
        verify_header();
        // These come first, because others go by what they find.
        verify_table("actions", story_.actions);
        subject_.require(claimed_ops_ == story_.ops.count, "an op belongs to no action");
        verify_table("locals", story_.locals);
        // A new table does not compile until it has a verify_row().
#define SSF_VERIFY(Row, name) verify_other_table(#name, story_.name);
        SSF_TABLES(SSF_VERIFY)
#undef SSF_VERIFY
    }

private:
    struct Banks {
        std::uint64_t scalars = 0, boxes = 0;
    };

    template <class Row>
    void verify_table(const char* name, const abi::Table<Row>& table) {
        for (row_ = 0; row_ < table.count; ++row_) {
            subject_.look_at(name, row_);
            verify_row(table[row_]);
        }
    }

    template <class Row>
    void verify_other_table(const char* name, const abi::Table<Row>& table) {
        if constexpr (!std::is_same_v<Row, abi::Action> && !std::is_same_v<Row, abi::Local> &&
                      !std::is_same_v<Row, abi::Op>) {
            verify_table(name, table);
        }
    }

    // So that a small image cannot ask for all the memory there is. Few slots go without a mention.
    void require_modest(Word scalars, Word boxes) const {
        constexpr std::uint64_t kUnmentioned = 4096;
        const std::uint64_t most = kUnmentioned + story_.variables.count + story_.locals.count + story_.operands.count +
                                   subject_.logic.instructions.size();
        subject_.require(scalars <= most && boxes <= most, "it has more slots than the story could use");
    }

    template <class... Each>
    void require_actions(Each... actions) const {
        (subject_.require_row_or_none(actions, story_.actions.count), ...);
    }
    void require_scene(Word scene) const { subject_.require_row_or_none(scene, story_.scenes.count); }

    void verify_header() const {
        const std::size_t size = subject_.text_size;
        subject_.require(size > 0 && size < kNone && story_.text[0] == 0 && story_.text[size - 1] == 0,
                         "the text does not begin and end with a zero");
        subject_.require_row(story_.header.start_scene, story_.scenes.count);
        require_actions(story_.header.init, story_.header.unmatched);
        require_modest(story_.header.scalars, story_.header.boxes);
        subject_.require(story_.endings.count == 0 || story_.ops.count > 0, "it has endings, but no ops");
    }

    void verify_row(const abi::Action& action) {
        subject_.require_text(action.name, action.was, action.file);
        require_scene(action.scene);
        require_modest(action.scalars, action.boxes);
        subject_.require(action.op_count > 0, "it has no ops");
        subject_.claim_rows(action.first_op, action.op_count, story_.ops.count, claimed_ops_);
        for (Word op = action.first_op; op < action.first_op + action.op_count; ++op) {
            subject_.require(owners_[op] == kNone, "its rows are another's");
            owners_[op] = row_;
        }
        subject_.claim_rows(action.first_parameter, action.parameter_count, story_.parameters.count,
                            claimed_parameters_);
        for (Word at = 0; at < action.parameter_count; ++at) {
            const abi::Parameter& parameter = story_.parameters[action.first_parameter + at];
            subject_.require_slot(action, abi::is_scalar(parameter.type), parameter.slot);
        }
    }

    void verify_row(const abi::Local& local) {
        subject_.require_text(local.name);
        subject_.require_type(local.type);
        subject_.require(local.outer == kNone || local.outer < row_, "it comes before the local outside it");
        subject_.require(!local.first.in_slot(), "an operand must be a constant");
        subject_.require_constant_in_text(local.first);
        Banks needs = local.outer != kNone ? needs_[local.outer] : Banks{};
        std::uint64_t& own = abi::is_scalar(local.type) ? needs.scalars : needs.boxes;
        own = std::max(own, std::uint64_t{local.slot} + 1);
        needs_.push_back(needs);
    }

    void verify_row(const abi::Region& region) const {
        subject_.require_row(region.first_op, story_.ops.count);
        subject_.require(row_ == 0 || story_.regions[row_ - 1].first_op < region.first_op, "it is out of order");
        subject_.require_row_or_none(region.local, story_.locals.count);
        const abi::Action& action = story_.actions[owners_[region.first_op]];
        const Banks needs = region.local != kNone && action.broken == 0 ? needs_[region.local] : Banks{};
        subject_.require(std::max<std::uint64_t>(needs.scalars, region.scalars) <= action.scalars &&
                             std::max<std::uint64_t>(needs.boxes, region.boxes) <= action.boxes,
                         "a slot lies outside its bank");
    }

    void verify_row(const abi::Statement& statement) const {
        subject_.require_text(statement.words, statement.lead, statement.earlier);
        subject_.require_row(statement.op, story_.ops.count);
        subject_.require(row_ == 0 || story_.statements[row_ - 1].op < statement.op, "it is out of order");
        subject_.require(statement.restart <= statement.op && owners_[statement.restart] == owners_[statement.op],
                         "it restarts outside its action");
    }

    void verify_row(const Operand& operand) const { subject_.require_constant_in_text(operand); }

    void verify_row(const abi::Parameter& parameter) const {
        subject_.require_text(parameter.name);
        subject_.require_type(parameter.type);
    }

    void verify_row(const abi::Scene& scene) const {
        subject_.require_text(scene.name, scene.was);
        require_actions(scene.init, scene.first_come, scene.come, scene.unmatched);
        subject_.require_rows(scene.first_asset, scene.asset_count, story_.scene_assets.count);
    }

    void verify_row(const abi::Variable& variable) const {
        subject_.require_text(variable.name, variable.was);
        require_scene(variable.scene);
        subject_.require_type(variable.type);
        subject_.require(variable.role <= abi::Variable::view, "no variable has its role");
        subject_.require(variable.role != abi::Variable::view || abi::kind_of(variable.type) == abi::Type::map,
                         "view state is not a map");
        const bool is_mark = variable.role == abi::Variable::tag || variable.role == abi::Variable::once;
        subject_.require(!is_mark || abi::kind_of(variable.type) == abi::Type::boolean, "a mark is not a bool");
        subject_.require_slot(story_.header, abi::is_scalar(variable.type), variable.slot);
        subject_.require_constant_in_text(Operand::constant_of(variable.type, variable.low, variable.high));
    }

    void verify_row(const abi::TypeInfo& type) {
        subject_.require_text(type.name);
        subject_.require_type(type.id);
        subject_.require_rows(type.first_part, type.part_count, story_.type_parts.count);
        std::size_t depth = 0;
        for (Word at = 0; abi::is_composite(abi::kind_of(type.id)) && at < type.part_count; ++at) {
            const abi::TypeId part = story_.type_parts[type.first_part + at].type;
            if (!abi::is_composite(abi::kind_of(part))) continue;
            subject_.require(abi::row_of(part) < row_, "it comes before a type that it holds");
            depth = std::max(depth, depths_[abi::row_of(part)]);
        }
        subject_.require(depths_.emplace_back(depth + 1) <= kDeepestType + 1, "it is nested too deep");
    }

    void verify_row(const abi::TypePart& part) const {
        subject_.require_text(part.name, part.was);
        subject_.require_type(part.type);
        subject_.require_constant_in_text(Operand::constant_of(part.type, part.low, part.high));
    }

    void verify_row(const abi::Command& command) const {
        subject_.require_text(command.name);
        subject_.require_type(command.result);
        subject_.require_rows(command.first_parameter, command.parameter_count, story_.parameters.count);
        subject_.require_row_or_none(command.duration, command.parameter_count);
    }

    void verify_row(const abi::Choice& choice) const {
        subject_.require_row(choice.op, story_.ops.count);
        subject_.require(story_.ops[choice.op].kind() == abi::OpKind::choice, "its op is no choice");
        subject_.require_rows(choice.first_option, choice.option_count, story_.options.count);
    }

    void verify_row(const abi::Option& option) const {
        subject_.require_text(option.sprite, option.words, option.hover, option.object);
        subject_.require_type(option.values);
        if (option.mark != kNone) subject_.require_slot(story_.header, true, option.mark);
    }

    void verify_row(const abi::Screen& screen) const {
        subject_.require_text(screen.name);
        subject_.require_row(screen.view, story_.actions.count);
    }

    void verify_row(const abi::Dialog& dialog) const {
        subject_.require_text(dialog.name);
        require_scene(dialog.scene);
    }

    void verify_row(const abi::Pattern& pattern) const {
        subject_.require_text(pattern.regex, pattern.hint);
        subject_.require_row_or_none(pattern.dialog, story_.dialogs.count);
        require_actions(pattern.action);
        subject_.require_row(pattern.op, story_.ops.count);
    }

    void verify_row(const abi::Draw& draw) const {
        subject_.require_text(draw.lead);
        subject_.require_row(draw.action, story_.actions.count);
    }

    void verify_row(const abi::Language& language) const {
        subject_.require_text(language.code, language.name, language.font);
        subject_.require_rows(language.first_translation,
                              std::uint64_t{language.translation_count} + language.label_count,
                              story_.translations.count);
    }

    void verify_row(const abi::Character& one) const {
        subject_.require_text(one.name, one.shown, one.color, one.font, one.box, one.typing, one.portrait);
        subject_.require_rows(one.first_layer, one.layer_count, story_.layers.count);
    }

    void verify_row(const abi::Layer& one) const {
        subject_.require_text(one.slot, one.attribute, one.needs, one.file);
        subject_.require_row(one.when, abi::Layer::talking + 1);
        if (one.variable == kNone) return;
        subject_.require_row(one.variable, story_.variables.count);
        subject_.require(abi::is_scalar(story_.variables[one.variable].type), "it follows a value that is no scalar");
    }

    void verify_row(const abi::Setting& one) const { subject_.require_text(one.key, one.value); }
    void verify_row(const abi::Translation& one) const { subject_.require_text(one.source, one.translated); }
    void verify_row(abi::Str one) const { subject_.require_text(one); }

    // maps.cpp has the rest.
    void verify_row(const abi::Map& one) const { subject_.require_text(one.name, one.background); }
    void verify_row(const abi::MapTile& one) const { subject_.require_text(one.image); }
    void verify_row(const abi::MapObject& one) const {
        subject_.require_text(one.name, one.given, one.group, one.sheet);
    }
    void verify_row(const abi::MapLayer& /*one*/) const {}
    void verify_row(abi::MapWord /*one*/) const {}

    Subject& subject_;
    const abi::Story& story_;
    Word row_ = 0;
    std::vector<Word> owners_;         // Each op's action.
    std::vector<std::size_t> depths_;  // For each type.
    std::vector<Banks> needs_;         // For each local, with those outside it.
    std::uint64_t claimed_ops_ = 0, claimed_parameters_ = 0;
};

}  // namespace

void verify_tables(Subject& subject) { TableVerifier(subject).verify(); }

}  // namespace ssf::verifying
