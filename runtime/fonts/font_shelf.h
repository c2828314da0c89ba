#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/fonts/face.h"

namespace ssf {

// Font files that came with the game, and the choice among their faces.
class FontShelf {
public:
    using Faces = std::vector<std::shared_ptr<const Face>>;

    // The faces of one file. They answer to `alias` as well as to their own names, and a lower `tier` comes first.
    void add(const Faces& faces, const std::string& alias, int tier);

    // Whether any face answers to that alias or folded name.
    bool has(const std::string& name) const;
    bool holds(const Face& face) const;
    // Every face, best first: family by family, starting with the one named, and within each by nearness of style.
    // A name that picks out one weight, such as `latolight`, makes that the plain one.
    Faces ranked(const std::string& name, bool bold, bool italic, HanForms forms) const;

private:
    struct Entry {
        std::shared_ptr<const Face> face;
        std::string alias;
        int tier = 0;

        bool answers_to(const std::string& name) const;
    };

    std::vector<Entry> entries_;
};

}  // namespace ssf
