#include "tests/fuzz/readers.h"

#include <cstdint>
#include <cstdlib>

// libFuzzer's entry point. HITSCOPE_READER names the reader.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const auto read = hitscope::test::fuzzedReaders().at(std::getenv("HITSCOPE_READER")).read;
    read({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
