#pragma once

// The encoding of saves and persistent data, which docs/save-format.md specifies.

#include <ssf/abi.h>
#include <ssf/storage.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ssf::core {

struct Stored;

struct FileKind {
    std::string_view magic;
    std::uint32_t version;
    std::string_view noun;
};

class NewerFile : public SaveError {
public:
    using SaveError::SaveError;
};

// Adds the magic, version, length and checksum.
std::string seal(const FileKind& kind, std::string_view contents);
struct Unsealed {
    std::uint32_t version;
    std::string_view contents;
};
// Checks and removes them. What it throws reads on from the file's name: "is cut short".
Unsealed unseal(const FileKind& kind, std::string_view file);

// Writes values, or reads them into the same variables, so that one function states a layout for both.
// Reading checks everything, and throws SaveError.
class Archive {
public:
    Archive() = default;
    explicit Archive(std::string_view contents) : in_(contents), reading_(true) {}

    bool reading() const { return reading_; }
    const std::string& written() const { return out_; }
    // Writes what another archive wrote, which must have begun with forget_keys().
    void splice(std::string_view written);
    // What is written next relies on no key before it.
    void forget_keys();
    // Throws unless `holds`.
    static void require(bool holds);
    void finish() const { require(in_.empty()); }

    // One that is not negative.
    template <class T>
    void number(T& value, std::type_identity_t<T> most = std::numeric_limits<T>::max()) {
        value = static_cast<T>(varint(static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(most)));
    }
    void integer(std::int64_t& value);
    void real(double& value);
    // All of its bytes, for a hash.
    template <class T>
    void fixed(T& value) {
        value = static_cast<T>(fixed(value, sizeof value));
    }
    // An enum, as its place in `tags`: the order in the source is then free to change.
    template <class T, std::size_t Count>
    void tagged(T& value, const std::array<T, Count>& tags) {
        value = tags[varint(static_cast<std::uint64_t>(std::find(tags.begin(), tags.end(), value) - tags.begin()),
                            Count - 1)];
    }
    // A hash, which is short if it was used lately.
    void key(abi::Word& value);
    void bytes(std::string& value);
    void text(std::string& value);
    void stored(Stored& value, std::size_t depth = 0);

    template <class T, class Each>
    void list(std::vector<T>& items, const Each& each) {
        const std::uint64_t count = varint(items.size(), in_.size());
        for (std::size_t at = 0; at < count; ++at) each(reading_ ? items.emplace_back() : items[at]);
    }
    template <class T, class Each>
    void optional(std::optional<T>& item, const Each& each) {
        if (varint(item ? 1 : 0, 1) != 0) each(item ? *item : item.emplace());
    }

    // The fields of a record. Each has a tag under 64 and is left out if it has its usual value, so a record can gain
    // a field and still read what was written without it.
    class Fields {
    public:
        explicit Fields(Archive& archive);
        void end();

        // Whether the field follows.
        bool has(unsigned tag, bool wanted);
        void flag(unsigned tag, bool& value, bool usual = false) { value = has(tag, value != usual) != usual; }
        void text(unsigned tag, std::string& value);
        void key(unsigned tag, abi::Word& value);
        void real(unsigned tag, double& value, double usual = 0);
        void integer(unsigned tag, std::int64_t& value, std::int64_t least, std::int64_t most, std::int64_t usual = 0);
        void number(unsigned tag, abi::Word& value, abi::Word usual = 0);
        template <class T, class Each>
        void list(unsigned tag, std::vector<T>& items, const Each& each) {
            if (has(tag, !items.empty())) archive_.list(items, each);
        }
        template <class T, class Each>
        void optional(unsigned tag, std::optional<T>& item, const Each& each) {
            if (has(tag, item.has_value())) each(item ? *item : item.emplace());
        }

    private:
        Archive& archive_;
        std::size_t start_;
        std::uint64_t tags_;  // Those written so far, or still to be read.
    };

private:
    static constexpr abi::Word kRecent = 63;

    std::uint64_t varint(std::uint64_t value, std::uint64_t most);
    std::uint64_t fixed(std::uint64_t value, std::size_t bytes);
    std::string_view take(std::size_t count);

    std::string out_;
    std::string_view in_;
    bool reading_ = false;
    std::array<abi::Word, kRecent> recent_{};
};

}  // namespace ssf::core
