#include "compiler/tools/lsp/server.h"

#include <fmt/core.h>

#include <istream>
#include <set>
#include <stdexcept>
#include <utility>

#include "compiler/tools/lsp/framing.h"
#include "compiler/tools/lsp/requests.h"

namespace ssf::lsp {
namespace {

constexpr std::size_t kMostDiagnostics = 1000;  // In one file.
constexpr int kDeepestJson = 100;

enum class Code : std::int32_t {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    not_initialized = -32002,
    request_failed = -32803,
};

class Server {
public:
    Server(std::ostream& out, bool allow_missing_assets) : out_(out) {
        workspace_.allow_missing_assets = allow_missing_assets;
    }

    int run(std::istream& in) {
        while (const auto body = read_message(in)) {
            // Copying JSON recurses, so what is nested absurdly is dropped.
            const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < kDeepestJson; };
            const Json message = Json::parse(*body, shallow, false);
            if (message.is_object() && message.contains("method") && message["method"] == "exit") break;
            handle(message);
            // Keystrokes that came during a check are checked together.
            if (in.rdbuf()->in_avail() <= 0) publish();
        }
        publish();
        return phase_ == Phase::shut_down ? 0 : 1;
    }

private:
    enum class Phase : std::uint8_t { waiting, serving, shut_down };

    void send(Json message) {
        message["jsonrpc"] = "2.0";
        write_message(out_, message.dump(-1, ' ', false, Json::error_handler_t::replace));
    }

    // A notification has no id to answer to.
    void fail(const Json& message, Code code, std::string_view why) {
        if (message.is_object() && !message.contains("id")) {
            return send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", why}}}});
        }
        send({{"id", message.is_object() ? message["id"] : Json()}, {"error", {{"code", code}, {"message", why}}}});
    }

    void handle(const Json& message) {
        if (message.is_discarded()) return fail(message, Code::parse_error, "this is not JSON");
        if (!message.is_object() || !message.value("method", Json()).is_string()) {
            return fail(message, Code::invalid_request, "a message needs a method");
        }
        static const Json kNoParams = Json::object();
        const std::string method = message["method"];
        const Json& params = message.contains("params") ? message["params"] : kNoParams;
        try {
            if (message.contains("id")) return on_request(message, method, params);
            if (phase_ == Phase::serving) on_notification(method, params);
        } catch (const Json::exception& error) {
            fail(message, Code::invalid_params, error.what());
        } catch (const std::invalid_argument& error) {
            fail(message, Code::invalid_params, error.what());
        } catch (const std::exception& error) {
            fail(message, Code::request_failed, error.what());
        }
    }

    void on_request(const Json& message, const std::string& method, const Json& params) {
        if (phase_ == Phase::shut_down) return fail(message, Code::invalid_request, "the server has been shut down");
        if (method != "initialize" && phase_ == Phase::waiting)
            return fail(message, Code::not_initialized, "`initialize` comes first");
        publish();
        std::optional<Json> result;
        if (method == "initialize") {
            initialize(params);
            result = Json{{"capabilities", capabilities()}, {"serverInfo", {{"name", "ssfc"}}}};
        } else if (method == "shutdown") {
            phase_ = Phase::shut_down;
            result = Json();
        } else {
            result = answer(workspace_, method, params);
        }
        if (!result) return fail(message, Code::method_not_found, fmt::format("there is no method `{}`", method));
        send({{"id", message["id"]}, {"result", std::move(*result)}});
    }

    void initialize(const Json& params) {
        const auto add_folder = [&](const Json& uri) {
            const auto path = uri.is_string() ? path_of(uri.get<std::string>()) : std::nullopt;
            if (path) workspace_.folders.push_back(path->has_filename() ? *path : path->parent_path());
        };
        add_folder(params.value("rootUri", Json()));
        for (const Json& folder : params.value("workspaceFolders", Json())) add_folder(folder.at("uri"));
        phase_ = Phase::serving;
    }

    void on_notification(const std::string& method, const Json& params) {
        const auto uri = [&]() -> std::string { return params.at("textDocument").at("uri"); };
        if (method == "textDocument/didChange") return change(workspace_.at(uri()), params);
        if (method == "textDocument/didOpen") {
            const Json& item = params.at("textDocument");
            workspace_.open(uri(), item.at("text").get_ref<const std::string&>()).document.version =
                item.value("version", 0);
            touched_.insert(uri());
        } else if (method == "textDocument/didClose") {
            publish();
            workspace_.close(uri());
            closed_ = true;
        } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
            workspace_.note_disk_change();
        }
    }

    void change(Workspace::Open& open, const Json& params) {
        touched_.insert(open.document.uri());
        open.project->note_edit();
        for (const Json& one : params.at("contentChanges")) {
            const bool partial = !one.value("range", Json()).is_null();
            open.document.edit(partial ? std::optional(one["range"].get<Range>()) : std::nullopt,
                               one.at("text").get_ref<const std::string&>());
        }
        open.document.version = params["textDocument"].value("version", 0);
    }

    std::map<std::string, Json> gather_diagnostics() {
        std::map<std::string, Json> by_file;
        for (auto& [root, project] : workspace_.projects()) {
            for (const Diagnostics* found : {&project.diagnostics(), &project.translation_diagnostics()}) {
                for (const Diagnostic& one : found->all()) {
                    const Location place =
                        project.location_of(one.span).value_or(Location{project.documents()[0]->uri(), {}});
                    Json& list = by_file[place.uri];
                    if (list.size() < kMostDiagnostics) list.push_back(diagnostic_json(one, place.range, project));
                }
            }
        }
        return by_file;
    }

    void send_diagnostics(Json params) {
        send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
    }

    // Sends the diagnostics of each file that was edited, or whose diagnostics have changed.
    void publish() {
        bool changed = std::exchange(closed_, false);
        for (auto& [root, project] : workspace_.projects()) changed = project.refresh() || changed;
        if (!changed) return touched_.clear();
        std::map<std::string, Json> now = gather_diagnostics();
        for (const std::string& uri : touched_) now.try_emplace(uri, Json::array());
        // Opening or closing a file can change how its URI is spelt. The old spelling is cleared first, since to most
        // clients both are one file.
        for (const auto& [uri, list] : published_) {
            if (!list.empty() && !now.contains(uri)) send_diagnostics({{"uri", uri}, {"diagnostics", Json::array()}});
        }
        for (const auto& [uri, list] : now) {
            const bool touched = touched_.contains(uri);
            if (!touched && published_[uri] == list) continue;
            Json params = {{"uri", uri}, {"diagnostics", list}};
            if (touched) params["version"] = workspace_.at(uri).document.version;
            send_diagnostics(std::move(params));
        }
        published_ = std::move(now);
        touched_.clear();
    }

    std::ostream& out_;
    Phase phase_ = Phase::waiting;
    Workspace workspace_;
    std::map<std::string, Json> published_;
    std::set<std::string> touched_;
    bool closed_ = false;
};

}  // namespace

int serve(std::istream& in, std::ostream& out, bool allow_missing_assets) {
    return Server(out, allow_missing_assets).run(in);
}

}  // namespace ssf::lsp
