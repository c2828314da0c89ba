#include <ssf/headless.h>

#include "dice_story.h"

int main() { return ssf::play_headless(dice_story::story, {}); }
