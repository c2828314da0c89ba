#pragma once

// Handlers for externs that take and return C++ types. The header that ssfc writes for a story is built on these.

#include <ssf/game.h>
#include <ssf/literal.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace ssf {

// A story's enum E comes with `names_of(E)`, which lists its members. Its record R comes with `record_name(R)`, and
// with `each_field(record, visit)`, which calls `visit(name, field)`.

template <class Type>
concept StoryRecord = requires(Type record) {
    record_name(record);
};
template <class Type>
concept StoryCollection = !std::is_same_v<Type, std::string> && requires(Type all) {
    all.begin();
};

template <class Type>
Type from_value(const Value& value);
template <class Type>
Value to_value(const Type& value);

template <class Type>
Type from_literal(const Literal& written) {
    Type made{};
    const std::vector<Literal>& items = written.items;
    if constexpr (StoryRecord<Type>) {
        std::size_t at = 1;
        each_field(made, [&]<class Field>(std::string_view, Field& field) {
            if (at < items.size()) field = from_literal<Field>(items[at]);
            at += 2;
        });
    } else if constexpr (requires { typename Type::mapped_type; }) {
        for (std::size_t at = 0; at + 1 < items.size(); at += 2)
            made.emplace(from_literal<typename Type::key_type>(items[at]),
                         from_literal<typename Type::mapped_type>(items[at + 1]));
    } else if constexpr (StoryCollection<Type>) {
        for (const Literal& item : items) made.insert(made.end(), from_literal<typename Type::value_type>(item));
    } else if constexpr (std::is_arithmetic_v<Type>) {
        made = std::get<Type>(parse_like(made, written.word));
    } else {
        made = from_value<Type>(written.word);
    }
    return made;
}

template <class Type>
void append_literal(std::string& out, const Type& value) {
    const char* between = "";
    if constexpr (StoryRecord<Type>) {
        out.append(record_name(value)) += '(';
        each_field(value, [&](std::string_view name, const auto& field) {
            append_literal(out.append(std::exchange(between, ", ")).append(name) += '=', field);
        });
        out += ')';
    } else if constexpr (StoryCollection<Type>) {
        out += '[';
        for (const typename Type::value_type& item : value) append_literal(out += std::exchange(between, ", "), item);
        out += ']';
    } else if constexpr (requires { typename Type::first_type; }) {
        append_literal(out, value.first);
        append_literal(out += ": ", value.second);
    } else if constexpr (std::is_same_v<Type, std::string>) {
        append_quoted(out, value);
    } else {
        out += to_string(to_value(value));
    }
}

template <class Type>
Type from_value(const Value& value) {
    if constexpr (std::is_enum_v<Type>) {
        constexpr auto kNames = names_of(Type{});
        return static_cast<Type>(std::find(kNames.begin(), kNames.end(), std::get<std::string>(value)) -
                                 kNames.begin());
    } else if constexpr (StoryRecord<Type> || StoryCollection<Type>) {
        return from_literal<Type>(parse_literal(std::get<std::string>(value)).value());
    } else {
        return std::get<Type>(value);
    }
}

template <class Type>
Value to_value(const Type& value) {
    if constexpr (std::is_enum_v<Type>) {
        return std::string(names_of(value).at(static_cast<std::size_t>(value)));
    } else if constexpr (StoryRecord<Type> || StoryCollection<Type>) {
        std::string written;
        append_literal(written, value);
        return written;
    } else {
        return value;
    }
}

// Calls `function` with the arguments as their types, and then with `more`.
template <class... Types, class Function, class... More>
auto call_typed(Function& function, const Arguments& arguments, const More&... more) {
    return [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
        return function(from_value<Types>(arguments[kIndex])..., more...);
    }
    (std::index_sequence_for<Types...>{});
}

template <class Signature>
struct TypedCommand;

// Takes the command's arguments, and is called once as it starts; or takes a Progress after them, and is called on
// every tick until it is done.
template <class... Types>
struct TypedCommand<void(Types...)> : CommandHandler {
    template <class Function>
    requires std::is_invocable_v<Function&, Types..., const Progress&> || std::is_invocable_v<Function&, Types...>
    TypedCommand(Function function)
        : CommandHandler([function](const Arguments& arguments, const Progress& progress) mutable {
              if constexpr (std::is_invocable_v<Function&, Types..., const Progress&>) {
                  call_typed<Types...>(function, arguments, progress);
              } else if (progress.first) {
                  call_typed<Types...>(function, arguments);
              }
          }) {}
};

template <class Signature>
struct TypedFunc;

// Takes the func's arguments, and returns its result; or std::nullopt, if the host will answer later.
template <class Result, class... Types>
struct TypedFunc<Result(Types...)> : FuncHandler {
    template <class Function>
    requires std::is_invocable_r_v<std::optional<Result>, Function&, Types...> TypedFunc(Function function)
        : FuncHandler([function](const Arguments& arguments) mutable -> std::optional<Value> {
              const std::optional<Result> result = call_typed<Types...>(function, arguments);
              if (!result) return std::nullopt;
              return to_value(*result);
          }) {}
};

// False, with nothing changed, unless the game is waiting for that func.
inline bool answer_if_waiting(Game& game, std::string_view func, const Value& result) {
    const Pause* pause = game.pause();
    return pause != nullptr && pause->kind == Pause::Kind::external && pause->name == func && game.answer(result);
}

}  // namespace ssf
