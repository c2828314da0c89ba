#include "runtime/core/screens/presses.h"

#include <algorithm>
#include <set>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/execute.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

// What tells a control from the others that the same statement made.
Datum naming_values(const Program& program, const Control& control) {
    const abi::TypeId type = option_of(program, control).values;
    if (abi::kind_of(type) != abi::Type::record) return {};
    std::vector<Datum> values = items::flat(control.arguments[op::Control::captured].box);
    values.resize(program.story.parts_of(type).count);
    return {{}, items::of(std::move(values))};
}

bool is_own_control(PageView page, const Element& element) {
    return is_control(element.kind) && element.enabled && !page.controls[element.control].is_standard;
}

Answer answer_of(const Program& program, const Root& root, const Control& control, const Datum& values, Word twin) {
    Answer answer{Answer::Kind::press, control.option};
    const abi::TypeId type = option_of(program, control).values;
    if (abi::kind_of(type) == abi::Type::record) answer.values = std::make_shared<Stored>(store(program, type, values));
    answer.twin = twin;
    answer.press = std::make_shared<Press>(Press{root.screen, root.use, control.presses});
    return answer;
}

const Element* find_element(const Program& program, PageView page, const Answer& answer) {
    std::optional<Datum> wanted;
    Word twins = 0;
    for (const Element& element : page.tree.elements) {
        if (!is_own_control(page, element)) continue;
        const Control& control = page.controls[element.control];
        if (control.presses != answer.press->presses || control.option != answer.index) continue;
        const abi::TypeId type = option_of(program, control).values;
        if ((abi::kind_of(type) == abi::Type::record) != (answer.values != nullptr)) return nullptr;
        if (!wanted) wanted = answer.values ? restore_whole(program, type, *answer.values) : Datum{};
        if (!wanted) return nullptr;
        if (naming_values(program, control) == *wanted && twins++ == answer.twin) return &element;
    }
    return nullptr;
}

struct Found {
    Control control;
    Element element;
};

std::optional<Found> find_control(const Standing& standing, const Answer& answer) {
    const Press& press = *answer.press;
    for (const Root& root : roots_of(standing.program, standing.state)) {
        if (root.screen != press.screen || root.use != press.use) continue;
        Page page = Viewing(standing).make(root);
        const Element* element = find_element(standing.program, page.view(), answer);
        if (element == nullptr || !element->can_press()) return {};
        if (std::optional<Control> control = control_with(page.view(), *element, answer.text))
            return Found{std::move(*control), *element};
    }
    return {};
}

// The values that a slider or a field may have been given to make that view.
std::vector<std::string> values_in(const Program& program, const View& view) {
    std::vector<std::string> printed;
    for (const auto& [variable, map] : view.values) {
        const abi::TypeId type = item_type(program.story, program.story.variables[variable].type, 1);
        for (std::size_t at = 1; at < map.count(); at += 2) printed.push_back(print(program, type, items::at(map, at)));
    }
    return printed;
}

bool takes_value(const Element& element) {
    return element.kind == ElementKind::slider || element.kind == ElementKind::field;
}

std::string key_of_view(const View& view) {
    std::string key;
    for (const Mount& one : view.opened) {
        pack_number(one.screen + 1, key);
        pack(items::of(one.arguments), key);
    }
    for (const auto& [variable, map] : view.values) {
        pack_number(variable, key += '\0');
        pack(map, key);
    }
    return key;
}

// Breadth first, over the presses that are no decision. It leaves the state with that view.
std::vector<std::string> inputs_to_view(const Standing& standing, const View& wanted) {
    constexpr std::size_t kMostViews = 2000;
    const Program& program = standing.program;
    const std::vector<std::string> values = values_in(program, wanted), no_value{""};
    std::vector<std::pair<View, std::vector<std::string>>> ways = {{view_of(program, standing.state), {}}};
    std::set<std::string> seen = {key_of_view(ways[0].first)};
    const std::string goal = key_of_view(wanted);
    for (std::size_t at = 0; at < ways.size() && !seen.contains(goal) && ways.size() < kMostViews; ++at) {
        const auto [view, inputs] = ways[at];
        const auto note = [&, &view = view, &inputs = inputs](const std::string& input) {
            View next = view_of(program, standing.state);
            if (seen.insert(key_of_view(next)).second)
                ways.emplace_back(std::move(next), inputs).second.push_back(input);
            set_view(program, standing.state, view);
        };
        set_view(program, standing.state, view);
        if (close_screen(program, standing.state)) note(":close");
        for (const Pressable& one : pressables(standing).all) {
            for (const std::string& value : takes_value(one.element) ? values : no_value) {
                const auto [answer, input] = one.with(value);
                if (one.element.decides) continue;
                look(standing, answer);
                note(input);
            }
        }
    }
    set_view(program, standing.state, wanted);
    const auto found = std::ranges::find_if(ways, [&](const auto& way) { return key_of_view(way.first) == goal; });
    return found != ways.end() ? found->second : std::vector<std::string>();
}

}  // namespace

const abi::Option& option_of(const Program& program, const Control& control) {
    const abi::Choice& choice = program.choice_at(program.story.actions[control.presses].first_op);
    return program.story.options[choice.first_option + control.option];
}

std::optional<Control> control_with(PageView page, const Element& element, std::string_view value) {
    Control control = page.controls[element.control];
    std::vector<Datum>& arguments = control.arguments;
    if (element.kind == ElementKind::toggle) {
        if (!value.empty() && value != "on" && value != "off") return {};
        arguments[op::Control::whole].scalar.i = (value.empty() ? element.value != Value(true) : value == "on") ? 1 : 0;
    } else if (element.kind == ElementKind::slider) {
        const std::optional<double> number = parse_float(value);
        if (!number || *number < element.min || *number > element.max) return {};
        const Value snapped = element.snapped(*number);
        if (const auto* whole = std::get_if<std::int64_t>(&snapped)) arguments[op::Control::whole].scalar.i = *whole;
        if (const auto* real = std::get_if<double>(&snapped)) arguments[op::Control::real].scalar.f = *real;
    } else if (element.kind == ElementKind::field) {
        if (!is_utf8(value) || count_characters(value) > kLongestTypedLine) return {};
        arguments[op::Control::typed].box = Box(to_nfc(trim(value)));
    } else if (!value.empty()) {
        return {};
    }
    return control;
}

Answer answer_for(const Program& program, const Root& root, PageView page, const Element& element, std::string value) {
    const Control& own = page.controls[element.control];
    const Datum values = naming_values(program, own);
    const auto is_twin = [&](const Element& other) {
        if (!is_own_control(page, other)) return false;
        const Control& control = page.controls[other.control];
        return control.presses == own.presses && control.option == own.option &&
               naming_values(program, control) == values;
    };
    Answer answer = answer_of(program, root, own, values,
                              static_cast<Word>(std::count_if(page.tree.elements.data(), &element, is_twin)));
    answer.text = std::move(value);
    return answer;
}

bool take_press(Context& context, const Answer& answer) {
    Program& program = context.program;
    State& state = context.state;
    if (answer.press == nullptr || !offers_presses(state.pause)) return false;
    const View before = view_of(program, state);
    if (answer.press->view) set_view(program, state, *answer.press->view);
    const std::optional<Found> found = find_control({program, state, context.outside}, answer);
    if (!found) {
        set_view(program, state, before);
        return false;
    }
    uncover(program, state, answer.press->screen, answer.press->use);
    for (Mount& one : state.opened) one.pressed = true;
    interrupt(context);
    enter_action(context, context.task(), found->control.presses, found->control.arguments, found->control.option);
    return true;
}

std::optional<StoryError> look(const Standing& standing, const Answer& answer) {
    const std::optional<Found> found = find_control(standing, answer);
    if (!found) return {};
    uncover(standing.program, standing.state, answer.press->screen, answer.press->use);
    Viewing viewing(standing);
    viewing.press(found->control);
    forget_views(standing.program, standing.state);
    return viewing.failure ? std::optional(StoryError{viewing.failure->cause, viewing.failed_op}) : std::nullopt;
}

std::string words_of(Program& program, State state, const Answer& answer) {
    NothingOutside outside;
    if (answer.press->view) set_view(program, state, *answer.press->view);
    const std::optional<Found> found = find_control({program, state, outside}, answer);
    if (!found) return {};
    return found->element.text.plain() + (answer.text.empty() ? "" : ": " + answer.text);
}

std::pair<Answer, std::string> Pressable::with(const std::string& value) const {
    if (!takes_value(element)) return {answer, input};
    Answer given = answer;
    given.text = value;
    return {std::move(given), input + " = " + value};
}

Pressables pressables(const Standing& standing) {
    const Program& program = standing.program;
    const std::vector<Root> roots = roots_of(program, standing.state);
    Pressables found;
    for (auto root = roots.rbegin(); root != roots.rend(); ++root) {
        Viewing viewing(standing);
        const Page page = viewing.make(*root);
        if (viewing.failure) return {{}, StoryError{viewing.failure->cause, viewing.failed_op}};
        // `:press` names the uppermost use of a screen.
        const auto hides = [&](const Root& other) { return other.screen == root->screen && other.active; };
        if (root->use != Use::run && std::any_of(roots.rbegin(), root, hides)) continue;
        const std::string start = root->use == Use::run ? "" : ":press " + page.tree.name + ' ';
        std::map<std::tuple<Word, Word, std::string>, Word> twins;
        std::size_t number = 0;
        for (const Element& element : page.tree.elements) {
            if (!is_own_control(page.view(), element)) continue;
            const Control& control = page.controls[element.control];
            const Datum values = naming_values(program, control);
            std::string key;
            pack(values.box, key);
            const Word twin = twins[{control.presses, control.option, std::move(key)}]++;
            if (element.can_press())
                found.all.push_back(
                    {element, answer_of(program, *root, control, values, twin), start + std::to_string(++number)});
        }
    }
    return found;
}

std::vector<std::string> inputs_for(Program& program, State state, const Answer& answer) {
    NothingOutside outside;
    const Standing standing{program, state, outside};
    std::vector<std::string> inputs;
    if (answer.press->view) inputs = inputs_to_view(standing, *answer.press->view);
    if (const std::optional<Found> found = find_control(standing, answer)) {
        for (const Pressable& one : pressables(standing).all) {
            if (one.element.id == found->element.id) inputs.push_back(one.with(answer.text).second);
        }
    }
    return inputs;
}

}  // namespace ssf::core
