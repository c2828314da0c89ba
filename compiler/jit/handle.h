#pragma once

#include <memory>
#include <type_traits>

namespace ssf::jitting {

template <auto kDispose>
struct Dispose {
    template <class Object>
    void operator()(Object* object) const {
        kDispose(object);
    }
};

// Owns one of LLVM's C handles.
template <class Ref, auto kDispose>
using Handle = std::unique_ptr<std::remove_pointer_t<Ref>, Dispose<kDispose>>;

}  // namespace ssf::jitting
