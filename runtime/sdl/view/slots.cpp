#include <ctime>

#include "runtime/sdl/shell.h"
#include "runtime/sdl/view/records.h"

namespace ssf::sdl {
namespace {

std::string local_time(std::int64_t seconds) {
    const auto time = static_cast<std::time_t>(seconds);
    const std::tm* parts = std::localtime(&time);
    std::array<char, 64> text{};
    if (seconds > 0 && parts != nullptr) std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", parts);
    return text.data();
}

}  // namespace

core::Stored save_slots(Shell& shell, std::int64_t page) {
    struct Entry {
        std::string name;
        bool used = false;
        std::optional<SaveInfo> info{};
    };
    if (page < 0 || page > kSlotPages) return list();
    const std::vector<std::string> used = shell.saves().slots();
    std::vector<Entry> entries;
    for (std::int64_t at = 0; at < kSlotsOnPage; ++at) {
        Entry& one = entries.emplace_back(Entry{page == 0 ? recent_slots()[static_cast<std::size_t>(at)]
                                                          : std::to_string((page - 1) * kSlotsOnPage + at + 1)});
        one.used = std::ranges::find(used, one.name) != used.end();
        if (one.used) one.info = shell.saves().info(one.name);
    }
    if (page == 0)
        std::ranges::stable_sort(entries.begin() + 1, entries.end(), std::greater(),
                                 [](const Entry& one) { return one.info ? one.info->time : -1; });
    const MenuWords& word = shell.words();
    core::Stored slots = list();
    for (const Entry& one : entries) {
        const SaveInfo info = one.info.value_or(SaveInfo{});
        const std::string title = page > 0
                                      ? word("Slot") + " " + one.name
                                      : word(one.name == kQuickSlot ? MenuLabel("Quick save") : MenuLabel("Autosave"));
        slots.children.push_back(record({{"name", one.name},
                                         {"title", title},
                                         {"used", one.used},
                                         {"damaged", one.used && !one.info},
                                         {"picture", image(one.info ? shell.ui().kit().lend(info.thumbnail) : "")},
                                         {"time", local_time(info.time)},
                                         {"line", plain_text(info.line).marked}}));
    }
    return slots;
}

std::int64_t last_save_page(Shell& shell) {
    std::int64_t page = 0, newest = 0;
    for (const std::string& name : shell.saves().slots()) {
        const std::int64_t number = SDL_atoi(name.c_str());
        const auto info = number >= 1 && number <= kSlotPages * kSlotsOnPage ? shell.saves().info(name) : std::nullopt;
        if (!info || info->time < newest) continue;
        newest = info->time;
        page = (number - 1) / kSlotsOnPage + 1;
    }
    return page;
}

}  // namespace ssf::sdl
