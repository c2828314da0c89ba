#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/sdl/media/loader.h"

namespace ssf::sdl {

// Decoded assets: those in use, and as many of those expected next as fit a budget. An Asset has `bytes`.
template <class Asset>
class Cache {
public:
    using Shared = std::shared_ptr<Asset>;
    // Called with a name, gives the work for the loader's thread, which gives the work for the window's.
    using Finish = std::function<Shared()>;
    struct Decode {
        std::vector<std::string> files;
        std::function<Finish()> work;
    };

    Cache(Loader& loader, std::size_t budget, std::function<Decode(const std::string&)> prepare)
        : loader_(loader), budget_(budget), prepare_(std::move(prepare)) {}

    // Null until it is decoded. It counts as in use until the next sweep().
    Shared get(const std::string& name) {
        used_.insert(name);
        return request(name, true);
    }

    // Drops what was not used since the last sweep, unless it is among the first of `expected`; and begins to
    // decode the first of those that is missing.
    void sweep(const std::vector<std::string>& expected) {
        std::set<std::string> kept = std::exchange(used_, {});
        std::size_t bytes = 0;
        for (const std::string& name : expected) {
            if (bytes >= budget_) break;
            if (!kept.insert(name).second) continue;
            if (const auto found = entries_.find(name); found != entries_.end()) {
                bytes += found->second.asset ? found->second.asset->bytes : 0;
            } else if (!loader_.busy()) {
                request(name, false);
            }
        }
        std::erase_if(entries_, [&](const auto& entry) { return !kept.contains(entry.first); });
    }

    // Decodes everything again when it is next used. Until then get() gives the old version.
    void refresh() {
        for (auto& [name, entry] : entries_) entry.ticket.reset();
    }

private:
    struct Entry {
        Shared asset;
        std::shared_ptr<char> ticket;  // The job in hand is void once this is gone.
    };

    Shared request(const std::string& name, bool urgent) {
        Entry& entry = entries_[name];
        if (entry.ticket) return entry.asset;
        entry.ticket = std::make_shared<char>();
        Decode prepared = prepare_(name);
        loader_.add(
            [&entry, ticket = std::weak_ptr(entry.ticket), decode = std::move(prepared.work)]() -> Loader::Finish {
                if (ticket.expired()) return [] {};
                return [&entry, ticket, finish = decode()] {
                    if (!ticket.expired()) entry.asset = finish();
                };
            },
            urgent, std::move(prepared.files));
        return entry.asset;
    }

    Loader& loader_;
    std::size_t budget_;
    std::function<Decode(const std::string&)> prepare_;
    std::map<std::string, Entry> entries_;
    std::set<std::string> used_;
};

}  // namespace ssf::sdl
