#include <ssf/flags.h>

void ssf_setup(ssf::Game& /*game*/) {}
