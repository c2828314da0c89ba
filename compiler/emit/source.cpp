#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <optional>
#include <span>
#include <thread>

#include "compiler/emit/data_file.h"
#include "compiler/emit/emit.h"
#include "compiler/emit/literals.h"
#include "compiler/emit/logic.h"
#include "compiler/emit/spelling.h"

namespace ssf {
namespace emitting {
namespace {

constexpr std::string_view kOpening = R"(// A story, as ssfc wrote it. <ssf/abi.h> explains the tables.

#include <ssf/abi.h>
)";

constexpr std::string_view kClosing = "\n}  // namespace\n}  // namespace ssf::abi\n";

constexpr std::string_view kBeforeLogic = R"(
// A story's logic gains little from an optimiser, which would take most of the build's time.
#if defined(__clang__)
#pragma clang optimize off
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#pragma GCC optimize("O0")
#elif defined(_MSC_VER)
#pragma optimize("", off)
#endif
)";

// With fewer blocks than this, the logic compiles in less time than it takes to start more compilers.
constexpr std::size_t kBlocksWorthSharing = 1000;

// Where an action's first line of prose stands in the story's text, or kNone.
abi::Word first_prose(const ir::Story& story, const abi::Action& action) {
    for (abi::Word at = action.first_op; at < action.first_op + action.op_count; ++at) {
        const abi::OpKind kind = story.ops[at].kind();
        if (kind == abi::OpKind::line) return story.read<op::PlainLine>(at).message;
        if (kind != abi::OpKind::say) continue;
        if (const abi::Operand text = story.read<op::Say>(at).line.text; text.constant()) return text.low;
    }
    return abi::kNone;
}

class SourceWriter {
public:
    explicit SourceWriter(const ir::Story& story) : story_(story) {
        Identifiers identifiers;
        for (std::size_t at = 0; at < story.actions.size(); ++at) {
            const abi::Action& action = story.actions[at];
            const std::string name = qualified(story, action.scene, action.name);
            titles_.push_back(fmt::format("{} in {}", literal(name), literal(story.str(action.file))));
            functions_.push_back(story.functions[at].has_logic() ? identifiers.add("action " + name) : "");
        }
    }

    EmittedParts write(const EmitOptions& options, std::size_t count, std::string_view data_path) && {
        std::size_t blocks = 0;
        for (const ir::Function& function : story_.functions) blocks += function.blocks.size();
        const std::size_t shares = blocks < kBlocksWorthSharing ? 0 : count - 1;
        // Other files can see the functions only in a namespace with a name.
        const std::string space = shares == 0 ? "" : cpp_name("logic of " + options.name);
        const auto policy = blocks >= kBlocksWorthSharing && std::thread::hardware_concurrency() > 1
                                ? std::launch::async
                                : std::launch::deferred;
        auto logic =
            std::async(policy, [&] { return logic_in_shares(space, blocks, std::max<std::size_t>(shares, 1)); });

        // Only pages that are written to take memory, and growing would hold two copies.
        out_.reserve(2 * story_.text.size() + 128 * (story_.ops.size() + story_.operands.size() + blocks));
        out_.append(kOpening).append(opening_of(""));
        if (!data_path.empty() && is_worth_a_data_file(story_)) data_.emplace();
        std::string tables = write_prose();
#define SSF_WRITE(Row, name) tables += write_table(#Row, #name, story_.name);
        SSF_TABLES(SSF_WRITE)
#undef SSF_WRITE
        write_code_table(space);
        out_ += kClosing;
        if (data_) out_ += data_->inclusion(data_path);
        write_story(options, tables);

        std::vector<std::string> parts(count);
        const std::vector<std::string> functions = logic.get();
        // The functions come last, since nothing can undo `#line`.
        if (shares == 0) out_ += functions[0];
        parts[0] = std::move(out_);
        for (std::size_t at = 0; at < shares; ++at) parts[at + 1].append(kOpening).append(functions[at]);
        return {std::move(parts), data_ ? std::move(*data_).take_bytes() : ""};
    }

private:
    static std::string opening_of(std::string_view space) {
        return fmt::format("\nnamespace ssf::abi {{\nnamespace {}{}{{\n", space, space.empty() ? "" : " ");
    }

    std::vector<std::string> logic_in_shares(std::string_view space, std::size_t blocks, std::size_t count) const {
        std::vector<std::string> shares(count, std::string(kBeforeLogic) + opening_of(space));
        std::size_t before = 0;
        for (abi::Word at = 0; at < functions_.size(); before += story_.functions[at++].blocks.size()) {
            if (functions_[at].empty()) continue;
            std::string& share = shares[before * count / blocks];
            share += fmt::format("\n// {}\n", titles_[at]);
            write_logic(share, story_, at, functions_[at]);
        }
        for (std::string& share : shares) share += kClosing;
        return shares;
    }

    template <class RowOf>
    std::vector<Heading> action_headings(std::size_t width, RowOf row_of) const {
        std::vector<Heading> headings;
        for (std::size_t at = 0; at < titles_.size(); ++at) {
            const abi::Word row = row_of(story_.actions[at]);
            if (row != abi::kNone) headings.push_back({row * width, titles_[at]});
        }
        std::ranges::stable_sort(headings, {}, &Heading::at);
        return headings;
    }

    template <class Row>
    std::vector<Heading> headings_of(const std::vector<Row>& rows, std::size_t width) const {
        std::vector<Heading> headings;
        if constexpr (std::is_same_v<Row, abi::Op>) {
            headings = action_headings(width, [](const abi::Action& action) { return action.first_op; });
        } else if constexpr (requires { rows[0].name; }) {
            for (const Row& row : rows) {
                abi::Word scene = abi::kNone;
                if constexpr (requires { row.scene; }) scene = row.scene;
                const std::size_t index = headings.size();
                headings.push_back(
                    {index * width, fmt::format("{}: {}", index, literal(qualified(story_, scene, row.name)))});
            }
        }
        return headings;
    }

    // Each of these two returns its field of abi::Story.
    std::string write_prose() {
        if (!data_) {
            write_text(out_, "kText", story_.text,
                       action_headings(1, [&](const abi::Action& action) { return first_prose(story_, action); }));
        }
        return fmt::format("    .text = reinterpret_cast<const char*>({}),\n",
                           data_ ? data_->add(std::as_bytes(std::span(story_.text))) : "&ssf::abi::kText");
    }

    template <class Row>
    std::string write_table(std::string_view type, std::string_view name, const std::vector<Row>& rows) {
        if (rows.empty()) return fmt::format("    .{} = {{nullptr, 0}},\n", name);
        constexpr std::size_t kWidth = sizeof(Row) / sizeof(char32_t);
        const auto bytes = std::as_bytes(std::span(rows));
        if (!data_) write_words(out_, fmt::format("{}_table", name), bytes, kWidth, headings_of(rows, kWidth));
        return fmt::format("    .{} = {{reinterpret_cast<const ssf::abi::{}*>({}), {}}},\n", name, type,
                           data_ ? data_->add(bytes) : fmt::format("&ssf::abi::{}_table", name), rows.size());
    }

    void write_code_table(std::string_view space) {
        if (!space.empty()) out_.append(kClosing).append(opening_of(space));
        out_ += '\n';
        for (const std::string& function : functions_) {
            if (!function.empty()) out_ += fmt::format("Word {}(Slot*, Slot*, std::int64_t*, Word);\n", function);
        }
        out_ += "\nconst Code kCode[] = {\n";
        for (const std::string& function : functions_) {
            out_ += fmt::format("    {},\n", function.empty() ? "nullptr" : function);
        }
        if (functions_.empty()) out_ += "    nullptr,\n";
        out_ += "};\n";
        if (!space.empty()) out_ += fmt::format("\n}}  // namespace\nnamespace {{\nusing {}::kCode;\n", space);
    }

    void write_story(const EmitOptions& options, std::string_view tables) {
        const abi::Header& header = story_.header;
        const std::string fields = fmt::format(R"({{
    .version = &ssf_abi_1,
    .header = {{{}U, {}U, {}U, {}U, {}U, {}U, {}U}},
{}    .code = ssf::abi::kCode,
    .run = nullptr,
    .engine = nullptr,
}};
)",
                                               header.hash_low, header.hash_high, header.start_scene, header.init,
                                               header.unmatched, header.scalars, header.boxes, tables);
        if (options.main) {
            out_ += "\nstatic const ssf::abi::Story story = " + fields;
            out_ += "\nint main(int argc, char** argv) { return ssf_main_1(&story, argc, argv); }\n";
        } else {
            out_ += fmt::format("\nnamespace {0} {{\nextern const ssf::abi::Story story = {1}}}  // namespace {0}\n",
                                cpp_name(options.name), fields);
        }
    }

    const ir::Story& story_;
    std::vector<std::string> titles_;     // For each action.
    std::vector<std::string> functions_;  // For each action; empty if it has no logic.
    std::string out_;
    std::optional<DataFile> data_;
};

}  // namespace
}  // namespace emitting

// With less text, literals compile in no time, and suit every tool.
bool is_worth_a_data_file(const ir::Story& story) { return story.text.size() >= std::size_t{256} << 10U; }

std::string emit_source(const ir::Story& story, const EmitOptions& options) {
    return std::move(emit_parts(story, options, 1).sources[0]);
}

EmittedParts emit_parts(const ir::Story& story, const EmitOptions& options, std::size_t sources,
                        std::string_view data_path) {
    return emitting::SourceWriter(story).write(options, sources, data_path);
}

}  // namespace ssf
