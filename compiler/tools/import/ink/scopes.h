#pragma once

#include <set>
#include <unordered_map>

#include "compiler/tools/import/ink/story.h"

namespace ssf::import::ink {

// Everything that a story names. Making it also makes the story's labels and temporaries.
class Scopes {
public:
    explicit Scopes(Story& story);

    // Each gives null, or Shape::kNoList, if there is none.
    Place* place(Flow& from, const std::string& path);
    Variable* variable(const Flow& from, const std::string& name);
    const Item* item(Where where, const std::string& name) const;
    int list(const std::string& name) const;

private:
    template <typename Thing>
    using ByName = std::unordered_map<std::string, Thing>;

    struct Scope {
        ByName<Variable*> variables;
        ByName<Place*> places;
        ByName<Place*> in_stitches;  // A knot sees these labels too.
    };

    void declare_globals();
    void declare_flow(Flow& flow);
    void declare_locals(Flow& flow);
    void declare_labels(Flow& flow);
    Place* child(Flow& flow, const std::string& name);

    Story& story_;
    Flow& top_;
    std::unordered_map<const Flow*, Scope> scopes_;
    ByName<Variable*> globals_;
    ByName<const Item*> items_;
    ByName<int> lists_;
    std::set<std::string> ambiguous_;
};

}  // namespace ssf::import::ink
