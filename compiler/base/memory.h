#pragma once

namespace ssf {

// For a program that compiles once and ends. Where the system allows, what this thread allocates next lies in large
// pages: a fault for every small one is a fifth of a long story's time.
void prefer_large_pages();
// The same for another thread, if the program has asked.
void follow_page_preference();

}  // namespace ssf
