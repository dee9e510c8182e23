// Stands in for libFuzzer in a build without it: runs the target on each file that is named.
#include <cstdint>
#include <cstdio>
#include <span>

#include <strake/files.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size);

int main(int count, char** arguments) {
    for (const char* path : std::span{arguments + 1, arguments + count}) {
        std::fprintf(stderr, "Running: %s\n", path);
        const std::string input = strake::read_file(path, SIZE_MAX);
        if (LLVMFuzzerTestOneInput(input.data(), input.size()) != 0) return 1;
    }
    return count > 1 ? 0 : 2;
}
