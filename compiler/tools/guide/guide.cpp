#include "compiler/tools/guide/guide.h"

#include <algorithm>
#include <utility>

#include "compiler/tools/analyze/analyze.h"
#include "compiler/tools/guide/gauge.h"
#include "compiler/tools/guide/plans.h"
#include "compiler/tools/guide/regions.h"
#include "compiler/tools/guide/wording.h"

namespace ssf::guide {
namespace {

class StoryGuide final : public Guide {
public:
    StoryGuide(const ir::Story& story, analysis::Flow flow)
        : story_(story), flow_(std::move(flow)), proof_{Goals(story.ops.size() + story.options.size(), true)} {}

    const Proof& proof() override { return proof_; }
    bool is_barred(Word side) override { return barred_.contains(side); }
    std::vector<Region> regions(const Goals& reached) override { return find_regions(script(), reached, barred_); }
    std::unique_ptr<Gauge> gauge() override { return make_gauge(script()); }
    std::string shortfall(const Gauge::Reading& reading) override { return shortfall_at(script(), reading); }
    std::string conditions_of(Word option) override { return guide::conditions_of(script(), option); }

    bool prove_more(const Goals& met, const std::vector<Word>& open, Effort& effort) override {
        // Choosing a plan goes over the whole story.
        constexpr std::int64_t kWorkPerOp = 8;
        effort.work -= kWorkPerOp * std::ssize(story_.ops);
        if (effort.work <= 0 || effort.is_late()) return false;
        const Model& model = model_ ? *model_ : model_.emplace(script(), std::exchange(flow_, {}));
        if (!planner_) planner_.emplace(model);
        const std::optional<Plan> plan = next_plan(met, open);
        if (!plan) return false;
        tried_.push_back(*plan);
        // No one plan may use it all, but the first is the cheapest.
        Effort share{tried_.size() == 1 ? effort.work : effort.work / 2, effort.is_late};
        effort.work -= share.work;
        const std::optional<Findings> found = prove(model, *plan, !proof_.harmless, share);
        effort.work += std::max<std::int64_t>(share.work, 0);
        if (found) take_in(model, *found);
        hopeless_ = !found && tried_.size() == 1;
        return !hopeless_;
    }

private:
    const Script& script() { return script_ ? *script_ : script_.emplace(story_); }

    std::optional<Plan> first_new(const std::vector<Plan>& plans) const {
        const auto found =
            std::ranges::find_if(plans, [&](const Plan& plan) { return std::ranges::count(tried_, plan) == 0; });
        return found != plans.end() ? std::optional(*found) : std::nullopt;
    }

    std::optional<Plan> next_plan(const Goals& met, const std::vector<Word>& open) {
        if (hopeless_ || !planner_) return {};
        if (auto plan = first_new(planner_->by_clocks())) return plan;
        const std::set<Word> wanted(open.begin(), open.end());
        for (const Region& region : open.empty() ? std::vector<Region>() : regions(met)) {
            if (std::ranges::none_of(region.goals, [&](Word goal) { return wanted.contains(goal); })) continue;
            if (auto plan = first_new(planner_->for_region(region))) return plan;
        }
        return first_new(planner_->by_each_number());
    }

    void take_in(const Model& model, const Findings& found) {
        proof_.harmless = proof_.harmless || found.proof.harmless;
        for (std::size_t goal = 0; goal < proof_.possible.size(); ++goal)
            proof_.possible[goal] = proof_.possible[goal] && found.proof.possible[goal];
        for (const auto& [block, compared] : found.branches) {
            for (const Side side : {2 * block, 2 * block + 1}) {
                if (compared.taken[side % 2]) continue;
                // A bound that holds all through the story is the deeper cause.
                const ir::Value& left = script().blocks[block].branch->left;
                const Word cell =
                    left.place == abi::Place::variable ? model.of_slot[static_cast<Word>(left.bits)] : kNone;
                std::string bound =
                    cell == kNone
                        ? ""
                        : bound_at(script(), side, {join(compared.left, found.anywhere[cell]), compared.right});
                if (bound.empty()) bound = barred_[side].empty() ? bound_at(script(), side, compared) : barred_[side];
                barred_[side] = std::move(bound);
            }
        }
    }

    const ir::Story& story_;
    analysis::Flow flow_;  // Until the model is made of it.
    std::optional<Script> script_;
    std::optional<Model> model_;
    std::optional<Planner> planner_;
    std::vector<Plan> tried_;
    bool hopeless_ = false;
    Proof proof_;
    Barred barred_;
};

}  // namespace
}  // namespace ssf::guide

namespace ssf {

Study study_of(const ir::Story& story) {
    analysis::Flow flow = analysis::flow_of(story);
    Facts facts = analyze(story, flow);
    return {std::move(facts), std::make_unique<guide::StoryGuide>(story, std::move(flow))};
}

}  // namespace ssf
