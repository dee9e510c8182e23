#include "fuzzing.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <strake/msgpack.hpp>

namespace strake::fuzz {
namespace {

namespace fs = std::filesystem;

struct ScratchFolder {
    ScratchFolder() { expect(::mkdtemp(path.data()) != nullptr, path, ": ", error_text(errno)); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    std::string path = fs::temp_directory_path() / "strake-fuzz-XXXXXX";
};

}  // namespace

void fail(std::string_view why) {
    std::fprintf(stderr, "FAILED: %s\n", printable(why).c_str());
    std::abort();
}

std::optional<Refusal> refusal_from(std::initializer_list<std::string_view> codes,
                                    const std::function<void()>& body) {
    try {
        body();
        return std::nullopt;
    } catch (const Refusal& cause) {
        expect(*cause.what() != '\0', "the refusal ", cause.code(), " has no message");
        expect(codes.size() == 0 || std::ranges::count(codes, cause.code()) > 0,
               "unexpected refusal ", cause.code(), ": ", cause.what());
        return cause;
    }
}

std::vector<std::string_view> parts_of(std::string_view input) {
    std::vector<std::string_view> parts;
    while (true) {
        const std::size_t end = input.find('\f');
        parts.push_back(input.substr(0, end));
        if (end == std::string_view::npos) return parts;
        input.remove_prefix(end + 1);
    }
}

Value take_values(std::string_view& bytes) {
    Value values = Value::list();
    Arena arena;
    refusal_from({"malformed"}, [&] {
        while (!bytes.empty()) values.push(unpack_next(bytes, arena));
    });
    return values;
}

const std::string& scratch_folder() {
    static const ScratchFolder folder;
    return folder.path;
}

std::string put_file(std::string_view name, std::string_view bytes) {
    const fs::path path = fs::path{scratch_folder()} / name;
    fs::create_directories(path.parent_path());
    // Some file systems sync a file that is cut to nothing and written again.
    fs::remove(path);
    std::ofstream out{path, std::ios::binary};
    expect(static_cast<bool>(out << bytes << std::flush), "cannot write ", path.string());
    return path;
}

}  // namespace strake::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const std::vector<strake::fuzz::Trial> trials = strake::fuzz::trials();
    const auto chosen = static_cast<std::size_t>(size > 0 ? data[0] - '0' : -1);
    if (chosen >= trials.size()) return -1;
    trials[chosen]({data + 1, size - 1});
    return 0;
}
