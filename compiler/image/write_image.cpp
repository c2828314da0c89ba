#include "compiler/image/write_image.h"

#include <utility>

#include "compiler/ir/assemble.h"
#include "runtime/image/image.h"
#include "runtime/image/interpreter.h"

namespace ssf {

std::string write_image(const ir::Story& story) { return image_of(story.view(), story.text, ir::assemble(story)); }

std::shared_ptr<const abi::Story> interpreted(ir::Story story) {
    struct Held {
        explicit Held(ir::Story given) : checked(std::move(given)), interpreter(ir::assemble(checked)) {
            checked.functions = std::vector<ir::Function>();
            interpreter.attach(view);
        }
        ir::Story checked;
        Interpreter interpreter;
        abi::Story view = checked.view();
    };
    const auto held = std::make_shared<Held>(std::move(story));
    return {held, &held->view};
}

}  // namespace ssf
