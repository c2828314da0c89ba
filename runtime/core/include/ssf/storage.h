#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

// Says, in words for a player, why something could not be saved or loaded.
class SaveError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Where saves and persistent data live. Names are plain file names in UTF-8. Failures throw SaveError.
class Storage {
public:
    virtual ~Storage() = default;

    // Nothing if there is no such file.
    virtual std::optional<std::string> read(const std::string& name) const = 0;
    // Whole or not at all: a failure leaves the old contents.
    virtual void write(const std::string& name, std::string_view bytes) = 0;
    virtual void remove(const std::string& name) = 0;
    // Sorted.
    virtual std::vector<std::string> list() const = 0;
    // Other running games wait to write until the result is dropped. Storage that no other game shares needs none.
    virtual std::shared_ptr<void> lock() { return nullptr; }
};

std::shared_ptr<Storage> memory_storage();
// The folder is made on the first write.
std::shared_ptr<Storage> folder_storage(const std::string& folder);

}  // namespace ssf
