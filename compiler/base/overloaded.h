#pragma once

namespace ssf {

// One lambda per alternative for std::visit, so that a new alternative breaks the build.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace ssf
