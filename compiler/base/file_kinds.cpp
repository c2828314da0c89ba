#include "compiler/base/file_kinds.h"

#include <utility>

#include "compiler/base/files.h"

namespace ssf {

FileKind FileKinds::of(const std::string& name) {
    const auto [entry, added] = known_.try_emplace(name);
    if (added) {
        const std::filesystem::path path = folder_ / name;
        entry->second = {write_stamp(path), kind_of_file(path)};
    }
    return entry->second.kind;
}

bool FileKinds::refresh() {
    bool changed = false;
    for (auto& [name, known] : known_) {
        const std::filesystem::path path = folder_ / name;
        const auto saved = write_stamp(path);
        if (std::exchange(known.saved, saved) == saved) continue;
        const FileKind kind = kind_of_file(path);
        changed = std::exchange(known.kind, kind) != kind || changed;
    }
    return changed;
}

}  // namespace ssf
