#pragma once

#include <map>
#include <string>
#include <vector>

namespace hitscope::test {

struct FuzzedReader {
    // Reads the bytes and uses what it read. True if it took them; the only other way out is a clean refusal.
    bool (*read)(std::string_view bytes);
    std::vector<std::string> seeds;
};

const std::map<std::string, FuzzedReader>& fuzzedReaders();

} // namespace hitscope::test
