#include "compiler/driver/play/commands/serve.h"

#include <fmt/core.h>
#include <httplib.h>

#include <csignal>

#include "compiler/base/files.h"
#include "compiler/base/process.h"
#include "compiler/driver/play/watcher.h"
#include "compiler/driver/players.h"

namespace ssf::driver {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

std::atomic<bool> is_stopped = false;

Finished pack_for_web(const StoryOptions& story, const std::filesystem::path& into) {
    const auto ssfc = this_program().replace_filename(fmt::format("ssfc{}", program_suffix(kHostTarget)));
    Invocation call = {ssfc.string(), "pack", "--target", "web", "--quiet", "-o", into.string()};
    if (story.werror) call.emplace_back("--werror");
    if (story.check.allow_missing_assets) call.emplace_back("--allow-missing-assets");
    call.insert(call.end(), {"--", story.path});
    Finished finished = run_program(call);
    if (finished.status != 0) fmt::print(stderr, "{}", finished.output);
    return finished;
}

}  // namespace

int serve_story(const StoryOptions& story, int port) {
    require_story(story.path);
    const ScratchFolder site;
    Watcher watcher(story.path);
    Finished packed = pack_for_web(story, site.path());
    if (packed.status != 0) return packed.status;

    httplib::Server server;
    std::mutex packing;
    server.set_mount_point("/", site.path().string(), {{"Cache-Control", "no-cache"}});
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        const std::lock_guard held(packing);
        if (request.path == "/" && watcher.take() != 0) packed = pack_for_web(story, site.path());
        if (request.path != "/" || packed.status == 0) return httplib::Server::HandlerResponse::Unhandled;
        response.status = 500;
        response.set_content(packed.output, "text/plain; charset=utf-8");
        return httplib::Server::HandlerResponse::Handled;
    });
    // By default two servers could share a port, and each get some of the requests.
    server.set_socket_options([]([[maybe_unused]] socket_t socket) {
#ifndef _WIN32
        const int on = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
#endif
    });
    server.set_keep_alive_timeout(1);
    if (port == 0 ? (port = server.bind_to_any_port(kLoopback)) < 0 : !server.bind_to_port(kLoopback, port))
        throw std::runtime_error(fmt::format("cannot listen on port {}\n    name another with --port", port));
    // So that the folder is removed.
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_stopped = true; });
    fmt::print("Serving http://{}:{}/ until Ctrl-C. Reload the page after an edit.\n", kLoopback, port);
    std::fflush(stdout);
    std::thread serving([&] { server.listen_after_bind(); });
    while (!is_stopped || !server.is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(100));
    server.stop();
    serving.join();
    return kFine;
}

}  // namespace ssf::driver
