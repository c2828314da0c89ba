#include "compiler/base/linked_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/base/files.h"
#include "runtime/value/unicode.h"

namespace ssf {

std::string LinkedFiles::stamp(const std::string& name) const {
    std::error_code error;
    return fmt::format("{} {}", std::filesystem::file_size(folder_ / name, error), write_stamp(folder_ / name));
}

const LinkedFiles::Listing& LinkedFiles::listing(const std::string& folder) {
    const auto [known, added] = listings_.try_emplace(folder);
    if (!added) return known->second;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder_ / folder / ".", error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string leaf = entry->path().filename().string();
        if (is_utf8(leaf)) known->second.emplace(to_lower(to_nfc(leaf)), leaf);
    }
    return known->second;
}

// By listing, since some systems would open a name in the wrong case, and macOS takes accents apart.
std::string LinkedFiles::find(const std::string& name) {
    stamps_.try_emplace(name, stamp(name));
    std::string found;
    for (const std::filesystem::path& part : std::filesystem::path(name)) {
        const std::string wanted = to_nfc(part.string());
        const auto [first, last] = listing(found).equal_range(to_lower(wanted));
        if (first == last) return {};
        const auto exact = std::find_if(first, last, [&](const auto& one) { return to_nfc(one.second) == wanted; });
        found.append(found.empty() ? "" : "/").append((exact != last ? exact : first)->second);
    }
    stamps_.try_emplace(found, stamp(found));
    std::error_code error;
    return std::filesystem::is_regular_file(folder_ / found, error) ? found : std::string();
}

const Source& LinkedFiles::read(const std::string& name) {
    if (const auto known = sources_.find(name); known != sources_.end()) return known->second;
    stamps_.try_emplace(name, stamp(name));
    const std::filesystem::path path = folder_ / name;
    std::error_code error;
    if (std::filesystem::file_size(path, error) > kLargestLinkedFile && !error) {
        throw std::runtime_error(
            fmt::format("cannot read `{}`: it is larger than {} MB", path.generic_string(), kLargestLinkedFile >> 20U));
    }
    return sources_.try_emplace(name, path.generic_string(), name, read_file(path)).first->second;
}

std::vector<const Source*> LinkedFiles::sources() const {
    std::vector<const Source*> all;
    all.reserve(sources_.size());
    for (const auto& one : sources_) all.push_back(&one.second);
    return all;
}

bool LinkedFiles::changed() const {
    return std::ranges::any_of(stamps_, [&](const auto& one) { return stamp(one.first) != one.second; });
}

}  // namespace ssf
