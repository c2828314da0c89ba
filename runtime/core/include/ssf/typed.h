#pragma once

// Handlers for externs that take and return C++ types. The header that ssfc writes for a story is built on these.
// A story's enum E comes with `names_of(E)`, which lists its members.

#include <ssf/game.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace ssf {

template <class Type>
Type from_value(const Value& value) {
    if constexpr (std::is_enum_v<Type>) {
        constexpr auto kNames = names_of(Type{});
        return static_cast<Type>(std::find(kNames.begin(), kNames.end(), std::get<std::string>(value)) -
                                 kNames.begin());
    } else {
        return std::get<Type>(value);
    }
}

template <class Type>
Value to_value(const Type& value) {
    if constexpr (std::is_enum_v<Type>) {
        return std::string(names_of(value).at(static_cast<std::size_t>(value)));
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
