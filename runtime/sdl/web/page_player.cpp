// The window in a browser, where the page runs the loop.

#include "runtime/sdl/web/page_player.h"

#include <unicode/udata.h>

#include "runtime/page/page.h"
#include "runtime/sdl/shell.h"
#include "runtime/sdl/web/page_browser.h"

namespace ssf {
namespace sdl {
namespace {

using page::Json;

class PagePlayer {
public:
    PagePlayer(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options)
        : shell(story, flags, options, browser_.get()) {
        const auto wake = [](void* /*unused*/, SDL_Event* event) {
            if (event->type != SDL_POLLSENTINEL) page::ask("wake");
            return 0;
        };
        SDL_AddEventWatch(wake, nullptr);
        page::offer("step", [this](const Json&) { return step(); });
        page::offer("word", [this](const Json& given) { return word(given.at(0)); });
        offer("keepAll", [this](const Json&) { shell.keep_all(); });
        offer("savesChanged", [this](const Json&) { shell.ui().layers().touch(); });
        offer("importSaves", [this](const Json& given) { shell.saves().import_file(given.at(0).get<std::string>()); });
        offer("cannotKeep",
              [this](const Json& given) { shell.ui().tell(shell.words()("Could not save"), word(given.at(0))); });
        offer("fullScreenIs", [this](const Json& given) { shell.settings().full_screen = given.at(0).get<bool>(); });
        offer("editField", [this](const Json& given) {
            if (const auto field = shell.ui().input().field())
                field->first->set_parts(given.at(0).get<TextField::Parts>());
        });
    }

private:
    void offer(const char* name, std::function<void(const Json&)> act) {
        page::offer(name, [this, act = std::move(act)](const Json& given) {
            act(given);
            shell.redraw();
            shell.wake();
            return Json();
        });
    }

    std::string word(const Json& english) { return shell.words().find(shell.game(), english.get<std::string>()); }

    Json step() {
        shell.step(0);
        Json state = {{"idleMs", shell.idle_ms()},
                      {"field", field()},
                      {"ready", shell.frames_drawn() > 0 && !shell.loading()},
                      {"waits", shell.loading() || shell.opening_sounds() || shell.ui().kit().awaits_picture}};
        if (std::exchange(planned_, shell.session().serial()) == planned_) return state;
        for (const std::string& path : shell.session().expected([](std::string_view /*path*/) { return true; }))
            state["expected"].push_back(shell.files().localized(path));
        state["language"] = shell.words().language();
        return state;
    }

    Json field() {
        const auto field = shell.ui().input().field();
        if (!field) return {};
        const SDL_Rect box = shell.canvas().to_window(field->second.seen().rect);
        return {{"box", {box.x, box.y, box.w, box.h}},
                {"parts", field->first->parts()},
                {"label", field->second.pane().element(field->second.at).text.plain()}};
    }

    std::unique_ptr<Browser> browser_ = page_browser();
    std::optional<std::uint64_t> planned_;

public:
    Shell shell;
};

std::optional<PagePlayer>& page_player() {
    static std::optional<PagePlayer> player;
    return player;
}

// `ssfc pack` ships them only with a story in a script that needs them. ICU keeps the pointer.
void add_word_lists() {
    static const void* const lists = SDL_LoadFile("/word_lists.dat", nullptr);
    UErrorCode status = U_ZERO_ERROR;
    if (lists != nullptr) udata_setCommonData(lists, &status);
}

}  // namespace

void reload_in_page(const abi::Story& story, bool assets_too) {
    std::optional<PagePlayer>& player = page_player();
    if (!player) return;
    player->shell.reload(story);
    if (assets_too) {
        player->shell.forget_reports();
        player->shell.reload_assets();
    }
    player->shell.wake();
}

}  // namespace sdl

int play(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options) {
    WindowOptions own = options;
    if (!own.storage) own.storage = sdl::page_storage();
    own.name = page::ask("name").get<std::string>();
    own.title_screen = own.title_screen && page::ask("hasTitleScreen").get<bool>();
    sdl::add_word_lists();
    try {
        sdl::page_player().emplace(story, flags, own);
    } catch (const std::exception& error) {
        page::ask("fail", error.what());
        return kExitWrong;
    }
    return kExitFine;
}

}  // namespace ssf
