#pragma once

// How a subcommand reads its arguments and says how it went.

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::driver {

inline constexpr int kFine = 0;
inline constexpr int kStoryIsWrong = 1;  // Or a test.
inline constexpr int kCallIsWrong = 2;

// Thrown to end a subcommand that has said all there is to say.
struct Exit {
    int status;
};

// Ends the program as a subcommand that returns kFine does, but frees nothing: for a long story, that takes a tenth
// of the time.
[[noreturn]] void exit_fine();

// Declare the arguments, then call parse(). `names` is as in "-o,--output"; a name with no dash is positional.
// This wraps CLI11, whose header takes longer to compile than any subcommand.
class CommandLine {
public:
    CommandLine(const std::string& name, const std::string& summary, std::vector<std::string> arguments);
    ~CommandLine();

    void flag(const std::string& names, bool& value, const std::string& help);
    // `kind` stands for the value in the help, as in "DIR".
    void option(const std::string& names, const std::string& kind, std::string& value, const std::string& help);
    void option(const std::string& names, const std::string& kind, std::int64_t& value, const std::string& help);
    void option(const std::string& names, const std::string& kind, double& value, const std::string& help);
    // May be repeated. A positional one takes all the words that are left.
    void option(const std::string& names, const std::string& kind, std::vector<std::string>& values,
                const std::string& help);
    // These apply to the option declared last.
    void required();
    void one_of(const std::vector<std::string>& choices);
    // Keeps what was not declared, in order, instead of refusing it. `help` ends the help.
    void keep_rest(std::vector<std::string>& rest, const std::string& help);

    // Throws Exit after printing the help, or what is wrong with the call.
    void parse();

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

struct Subcommand {
    std::string_view name;  // Empty for `ssfc STORY -o FILE`.
    std::string_view summary;
    // Returns the exit status. A std::exception that it throws is printed as an error, with kCallIsWrong.
    int (*run)(CommandLine&);
};

// `arguments` are those after the subcommand's name. Returns the exit status.
int run_subcommand(const Subcommand& subcommand, std::vector<std::string> arguments);

}  // namespace ssf::driver
