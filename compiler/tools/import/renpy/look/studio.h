#pragma once

// What the parts of `Look` share.
//
// Ren'Py places a picture by an anchor anywhere in it, through any number of nested transforms. SSF places a sprite's
// foot. So the importer measures each picture, follows what is on stage in the order of the script, and works out the
// sprite's own numbers: `at left`, for a picture 320 wide on a screen of 1280, is `x=0.125`.

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/tools/import/renpy/look.h"
#include "compiler/tools/import/renpy/look/assets.h"
#include "compiler/tools/import/renpy/look/values.h"

namespace ssf::import::renpy::looks {

using Words = std::vector<std::string>;
// Indexes of listed losses, which pass from a definition to each statement that uses it.
using Losses = std::set<std::size_t>;

// A transform's properties. Positions are shares of the screen; offsets, sizes and `*_pixels` are in pixels.
enum class Trait : std::uint8_t {
    xpos,
    ypos,
    xanchor,
    yanchor,
    xanchor_pixels,
    yanchor_pixels,  // The outermost transform that has one decides.
    xoffset,
    yoffset,
    rotate,
    blur,
    additive,  // These add up.
    zoom,
    xzoom,
    yzoom,
    alpha,
    brightness,
    saturation,
    red,
    green,
    blue,  // These multiply.
    xsize,
    ysize,
    fit,
    crop_x,
    crop_y,
    crop_width,
    crop_height,  // These change the picture itself.
    formula,      // For an alpha that is worked out in play: its place in `Studio::formulas`, or 0.
};
inline constexpr double kContain = 1, kCover = 2, kScaleDown = 3;  // Of `fit`.
inline constexpr double kOwnSize = -1;                             // Of `xsize` and `ysize`, for `None`.
using Traits = std::map<Trait, double>;

struct Figure;

// What a sprite can show.
struct Picture {
    Asset* asset = nullptr;
    std::string code{};   // Or else SSF for a colour, a video or a layered character.
    std::string words{};  // Or else the arguments of `text_sprite`.
    Size size{};

    bool empty() const { return asset == nullptr && code.empty() && words.empty(); }
};

// A statement of ATL.
struct Step {
    enum class Kind : std::uint8_t { change, block, parallel, choice };
    Kind kind = Kind::change;
    Traits traits{};
    Picture picture{};
    long ms = 0;
    std::string ease{};
    std::vector<Step> steps{};
    long times = 1;  // 0 is for ever.
};

struct Motion {
    Step steps{Step::Kind::block};
    Step on_hide{Step::Kind::block};
    Losses losses{};
};

// Anything that Ren'Py can show: a first picture, inside transforms from the innermost out.
struct Displayable {
    Picture picture;
    std::vector<Motion> motions;
    Losses losses;
};

struct Image {
    const Line* line = nullptr;   // Its `image` or `layeredimage` statement,
    std::optional<Expr> value{};  // and what follows the `=`;
    std::string file{};           // or else its file.
    bool layered = false;
    bool reading = false;
    std::optional<Displayable> displayable{};
    std::shared_ptr<Figure> figure{};
};

// The arguments of `sprite`, in SSF.
using Placed = std::map<std::string, std::string>;

// What is thought to be on stage under a tag.
struct Shown {
    std::string sprite;
    Words attributes;
    const Line* label = nullptr;  // Under which its attributes were last certain.
    Picture picture;
    std::vector<Traits> own, at;  // Its image's transforms, and its statement's.
    Traits inherited;             // The position that it had before those.
    Placed placed;
    Step on_hide{Step::Kind::block};
    long z = 0;
    bool stretched = false, centred = false;  // It needs `width` and `height`; it turns about its middle.
    bool is_camera = false;
    bool certain = false;   // No label lies between it and the statement that it follows from.
    bool animated = false;  // Its image moves by itself.
};

struct Transition {
    enum class Kind : std::uint8_t { none, dissolve, fade, punch, pause, move };
    Kind kind = Kind::none;
    long ms = 0, hold_ms = 0, in_ms = 0;
    std::string detail{};          // A dissolve's further arguments, a fade's colour or a move's ease.
    std::string enter{}, leave{};  // A side, or `zoom`.
};

struct Screen;

inline constexpr int kDeepest = 24;  // Of transforms and images inside one another.
inline constexpr std::size_t kMostSteps = 5000;

struct Studio {
    explicit Studio(Context& shared) : context(shared), assets(shared.game, shared.imported) {}

    Context& context;
    Assets assets;
    Size screen{800, 600};

    std::map<std::string, std::map<Words, Image>> images;  // By tag and attributes.
    std::vector<const Line*> python;                       // Its statements that stand in no function or loop.
    std::set<const Line*> naming;                          // Those of them that only name an image.
    std::map<std::string, Displayable> undefined;
    std::size_t reading = 0;  // Images, each of which needs the next.
    std::map<std::string, const Line*> transforms;
    std::map<std::string, std::shared_ptr<Screen>> screens;
    std::map<std::string, const Line*> styles, settings;
    std::map<std::string, std::string> owners;            // The SSF character that speaks for a tag.
    std::unordered_map<const Line*, const Line*> labels;  // The one that a statement is under.
    std::map<std::string, std::size_t> lost_transitions;
    std::map<std::string, bool> looping_channels;
    Output declarations;
    bool screens_converted = false;

    std::map<std::string, Shown> shown;
    std::optional<Shown> camera;
    bool camera_lasts = false;                  // A `scene` leaves `camera` as it is, but ends `show layer`.
    std::string background;                     // The tag of the last `scene`.
    std::map<std::string, Placed> varied;       // For each sprite, the arguments that its images differ in.
    std::map<std::string, const Line*> hidden;  // The label under which each tag last left the stage.
    const Line* cleared = nullptr;              // And that of the last `scene`.
    std::set<std::string> spawned, timed_channels;
    std::map<std::string, std::set<std::string>> tags;  // That are shown, each with any image tag that it shows.
    Words formulas{""};
    const Line* said = nullptr;  // The last line of dialogue.
    std::string stop_motions;
    std::string voice, auto_voice;
    std::size_t budget = 0;  // Of ATL statements for one use, as transforms that use others can multiply.

    std::vector<const Line*> definitions;  // Of images and transforms.
    std::set<const Line*> inexact;         // Lines with a loss, whose originals are yet to be written.

    std::size_t lose(const Line& line, std::string_view what) {
        inexact.insert(&line);
        return context.lose(line, Loss::Weight::looks, what);
    }
    void stub(const Line& line, std::string_view what) { context.stub(line, Loss::Weight::looks, what); }
    void affect(const Losses& losses, const Line& line) {
        for (const std::size_t loss : losses) context.affect(loss, line);
    }
};

// Has `context.out` point elsewhere while it lasts.
class Diversion {
public:
    Diversion(Context& context, Output& to) : context_(context), before_(context.out) { context.out = &to; }
    Diversion(const Diversion&) = delete;
    Diversion& operator=(const Diversion&) = delete;
    ~Diversion() { context_.out = before_; }

private:
    Context& context_;
    Output* before_;
};

// atl.cpp. `bound` gives the parameters of a `transform` or `def` their values in a use of it.
Bindings bound(Studio& studio, const Line& definition, const Expr& use);
Motion read_atl(Studio& studio, const Line& owner, const Bindings& bindings = {}, int depth = 0);
// A transform's name, a call of one, or `Transform(...)`.
std::optional<Motion> read_transform(Studio& studio, const Expr& expr, const Line& line, int depth = 0);
// From the keywords of a call.
Motion read_keywords(Studio& studio, const Expr& call, const Line& line);

// traits.cpp. False if SSF has no such property, or the value is not constant.
bool set_trait(const Studio& studio, std::string_view name, const Expr& value, Traits& traits);
Traits combined(const Shown& shown);
Size drawn_size(const Shown& shown, const Traits& all, Size screen);
Placed placed(const Shown& shown, const Studio& studio);

// names.cpp
void declare_image(Studio& studio, const Line& line);
void declare_other_images(Studio& studio);
Words words_of(std::string_view name);

// images.cpp
const Displayable& displayable_of(Studio& studio, const std::string& tag, const Words& attributes, const Line& user);
// Of a folded expression. With no picture, it has a loss that says why.
Displayable read_displayable(Studio& studio, const Expr& expr, const Line& line, int depth = 0);
// Copies its file. For a picture that is not words.
std::string code_of(Studio& studio, const Picture& picture);

// layers.cpp
Displayable read_figure(Studio& studio, const std::string& tag, Image& image);
// A `Composite` whose pictures all lie on one canvas. Nothing for any other.
std::optional<Displayable> read_composite(Studio& studio, const Expr& call, const Line& line, int depth);

// figures.cpp
// Those that it has on after these are put on.
Words worn_with(const Figure& figure, Words worn, const Words& attributes);
// Gives the attributes that it lacks in `unknown`.
std::string figure_with(const Figure& figure, const Words& attributes, Words& unknown);

// motion.cpp
struct Staging {
    std::string arguments;  // For `sprite`, to put it where it starts.
    Output later;           // A `fork` or `spawn` that moves it on.
};
// `own` and `at` are null if they stay as they were.
Staging stage_sprite(Studio& studio, Shown& shown, const std::vector<Motion>* own, const std::vector<Motion>* at);
void write_steps(Studio& studio, Shown& shown, const Step& steps, Output& out);
// Applies the changes that take no time, at the start.
void apply_start(const Step& block, Traits& traits, Picture* picture = nullptr);
bool moves(const Step& step);

// showing.cpp
struct Showing {
    const Line* line = nullptr;
    std::string_view verb{};  // `scene`, `show` or `hide`.
    Words name{};
    std::string expression{}, alias{}, layer{}, zorder{}, transition{};
    Words at{}, behind{};
};
std::optional<Showing> read_showing(const Line& line);
std::string tag_of(const Studio& studio, const Showing& showing);

// sprites.cpp. `later` is for what must follow the transition.
void write_showing(Studio& studio, const Showing& showing, const Transition& transition, Output& later);
void change_attributes(Studio& studio, const Say& say, SayLook& look);

// atl.cpp. The `at` clause and the block.
std::vector<Motion> transforms_of(Studio& studio, const Showing& showing);

// camera.cpp
bool write_camera(Studio& studio, const Line& line);
void reset_camera(Studio& studio);

// transitions.cpp
std::optional<Transition> known_transition(Studio& studio, const Expr& expr, const Line& line, Losses& losses);
Transition read_transition(Studio& studio, std::string_view source, const Line& line);
void write_transition(Studio& studio, const Transition& transition, const Output& changes);

// sound.cpp
bool declare_channel(Studio& studio, const Expr& call);
bool write_sound(Studio& studio, const Line& line);
bool write_sound_call(Studio& studio, const Expr& call, const Line& line);
std::string voice_of(Studio& studio, const Say& say);

// theme.cpp
void write_theme(Studio& studio);
bool is_theme_setting(std::string_view name);

// screens.cpp
void survey_screen(Studio& studio, const Line& line);
void survey_screen_uses(Studio& studio);
// All at once, before any statement needs to know how one came out.
void convert_screens(Studio& studio);
void declare_screen(Studio& studio, const Line& line);
struct ScreenUse {
    std::string verb, name, transition{};
    Expr arguments{};  // As a call.
};
std::optional<ScreenUse> read_screen_use(const Line& line);
void write_screen_use(Studio& studio, const ScreenUse& use, const Line& line);

}  // namespace ssf::import::renpy::looks
