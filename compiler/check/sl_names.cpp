#include "compiler/check/sl_names.h"

#include <algorithm>
#include <set>

#include "compiler/base/overloaded.h"
#include "compiler/check/expressions.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

class SlScan {
public:
    SlScan(World& world, Scope& scope) : world_(world), scope_(scope) {}

    void run() {
        for (const RunSymbol* symbol : scope_.routines) {
            scan(*symbol);
            // What `call_extern` brings in declares its names here too.
            while (!borrowed_.empty()) {
                const RunSymbol* next = borrowed_.front();
                borrowed_.pop_front();
                scan(*next);
            }
        }
    }

private:
    void scan(const RunSymbol& symbol) {
        if (!symbol.is_action() && !symbol.is(RunSymbol::Role::screen)) return;
        home_ = symbol.scope;
        locals_.clear();
        if (symbol.routine != nullptr) {
            for (const ast::Parameter& parameter : symbol.routine->parameters) locals_.insert(parameter.name.text);
        }
        scan(symbol.body);
    }

    void scan(const ast::Block* block) {
        if (block == nullptr) return;
        std::vector<std::string_view> declared;
        const auto visitor = Overloaded{
            [](const ast::Invalid&) {},
            [](const ast::Assign&) {},
            [&](const ast::Element& element) { scan(element.body.get()); },
            [&](const ast::Run& run) {
                if (run.target.scope.text.empty()) follow(run.target.name.text);
            },
            [&](const ast::Let& let) {
                if (locals_.insert(let.name.text).second) declared.push_back(let.name.text);
            },
            [&](const ast::Builtin& builtin) { scan(builtin); },
            [&](const ast::If& chain) {
                for (const ast::Arm& arm : chain.arms) scan(&arm.body);
                scan(chain.else_body.get());
            },
            [&](const ast::While& loop) { scan(&loop.loop->body); },
            [&](const ast::For& loop) {
                const bool first = locals_.insert(loop.head->first.text).second,
                           second = locals_.insert(loop.head->second.text).second;
                scan(&loop.body);
                if (first) locals_.erase(loop.head->first.text);
                if (second) locals_.erase(loop.head->second.text);
            },
            [&](const ast::Match& match) {
                for (const ast::Match::Case& one : match.cases) scan(&one.body);
                scan(match.else_body.get());
            },
            [&](const ast::Choice& choice) {
                for (const ast::Option& option : choice.options) scan(&option.body);
                scan(choice.otherwise.get());
                if (choice.timeout) scan(&choice.timeout->body);
            },
        };
        for (const ast::Statement& statement : block->statements) std::visit(visitor, statement.node);
        for (const std::string_view name : declared) locals_.erase(name);
    }

    void scan(const ast::Builtin& builtin) {
        using ast::Keyword;
        const auto& arguments = builtin.arguments;
        if (builtin.keyword == Keyword::continue_loop || builtin.keyword == Keyword::pass)
            follow(ast::info_of(builtin.keyword).name);
        if (builtin.keyword == Keyword::load_image) load(builtin, kImage, scope_.images);
        if (builtin.keyword == Keyword::load_audio) load(builtin, kAudio, scope_.audio);
        if (builtin.keyword == Keyword::add_dialog && arguments.size() > 1) add_dialog(arguments[1].value);
        if (builtin.keyword == Keyword::counter_set && !arguments.empty()) add_counter(arguments[0].value);
        if (builtin.keyword == Keyword::call_extern && arguments.size() == 2) {
            world_.uses_call_extern = true;
            const auto scene = world_.scene_names.find(bare_name(arguments[0].value));
            if (scene != world_.scene_names.end()) borrow(*scene->second, bare_name(arguments[1].value));
        }
        const ast::BuiltinParameters& parameters = ast::info_of(builtin.keyword).parameters;
        for (std::size_t at = 0; at < std::min(arguments.size(), parameters.positional()); ++at) {
            if (parameters[at].takes_action()) follow(bare_name(arguments[at].value));
        }
        scan(builtin.body.get());
        scan(builtin.else_body.get());
    }

    // In a copy, an action that the calling scene lacks is copied from the scene that it was written in.
    void follow(std::string_view name) {
        if (home_ != &scope_ && scope_.find(&Scope::runs, name) == nullptr) borrow(*home_, name);
    }

    void borrow(Scope& scene, std::string_view name) {
        const RunSymbol* symbol = scene.find(&Scope::runs, name);
        if (symbol != nullptr && &scene != &scope_ && seen_.insert(symbol).second) borrowed_.push_back(symbol);
    }

    std::string_view name_of(const ast::Expr& expr) {
        const auto chars = constant_string(world_, scope_, expr);
        return chars ? world_.keep(to_nfc(*chars)) : std::string_view();
    }

    void load(const ast::Builtin& builtin, TypeId type, Names<AssetSymbol>& names) {
        if (builtin.arguments.size() < 2) return;
        const ast::Expr& named = builtin.arguments[0].value;
        const ast::Expr& file = builtin.arguments[1].value;
        const std::string_view name = name_of(named);
        const auto chars = constant_string(world_, scope_, file);
        const std::string path = chars ? world_.assets.resolve(world_, type, *chars, file.span) : "";
        const AssetSymbol& first = names.try_emplace(name, AssetSymbol{named.span, path}).first->second;
        world_.index.note_use(type == kImage ? NameIndex::Role::image : NameIndex::Role::audio, name, &scope_,
                              first.span, named.span, first.path);
    }

    void add_dialog(const ast::Expr& named) {
        const std::string_view name = name_of(named);
        if (scope_.dialogs.try_emplace(name, DialogSymbol{named.span, count_of(world_.out.dialogs)}).second) {
            world_.out.dialogs.push_back({world_.intern(name), scope_.scene});
        }
    }

    void add_counter(const ast::Expr& named) {
        if (!std::holds_alternative<ast::String>(named.node)) return;
        const Use use = use_of(world_, name_of(named), named.span);
        if (!use.scope.empty() || use.name.empty() || locals_.contains(use.name)) return;
        if (scope_.values.contains(use.name) || world_.top.values.contains(use.name)) return;
        const Word slot = world_.add_variable(abi::Variable::ordinary, use.name, scope_, int_constant(0));
        scope_.values[use.name] = {named.span, &scope_, nullptr, Progress::done, {kInt, Place::variable, slot}};
    }

    World& world_;
    Scope& scope_;
    Scope* home_ = nullptr;
    std::set<std::string_view> locals_;
    std::set<const RunSymbol*> seen_;
    std::deque<const RunSymbol*> borrowed_;
};

}  // namespace

void declare_sl_names(World& world) {
    // Most stories have none, and are spared a pass over every statement.
    const auto declares = [](const auto& file) { return file->declares_sl_names; };
    if (std::ranges::none_of(world.ast.files, declares) && world.ast.additions.empty()) return;
    SlScan(world, world.top).run();
    for (Scope& scene : world.scenes) SlScan(world, scene).run();
}

}  // namespace ssf::checking
