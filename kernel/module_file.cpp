#include "module_file.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <vector>

#include <elf.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <strake/failure.hpp>
#include <strake/files.hpp>
#include <strake/internal/file_names.hpp>
#include <strake/msgpack.hpp>

#include "config.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t max_file_size = std::size_t{1} << 30U;
constexpr std::size_t max_trial_output = 300;

template <class... Pieces>
[[noreturn]] void reject_file(const Pieces&... why) {
    refuse("bad_module_file", why...);
}

/// Mapping a short file raises SIGBUS, so every extent is checked against the real size.
std::string_view extent(std::string_view file, std::uint64_t offset, std::uint64_t size) {
    if (offset > file.size() || size > file.size() - offset) {
        reject_file("the file is truncated at ", file.size(), " bytes; is it still being written?");
    }
    return file.substr(offset, size);
}

template <class T>
T read_at(std::string_view file, std::uint64_t offset) {
    T out{};
    std::memcpy(&out, extent(file, offset, sizeof out).data(), sizeof out);
    return out;
}

std::string build_id_in(std::string_view notes) {
    const auto padded = [](std::uint64_t size) { return (size + 3) & ~std::uint64_t{3}; };
    for (std::uint64_t at = 0; at + sizeof(Elf64_Nhdr) <= notes.size();) {
        const auto note = read_at<Elf64_Nhdr>(notes, at);
        at += sizeof note + padded(note.n_namesz);
        if (note.n_type == NT_GNU_BUILD_ID) return to_hex(extent(notes, at, note.n_descsz));
        at += padded(note.n_descsz);
    }
    return "";
}

/// Returns the build id.
std::string inspect(std::string_view file) {
    if (file.empty()) reject_file("the file is empty; is it still being written?");
    if (!file.starts_with(ELFMAG)) reject_file("the file is not a shared library");
    const auto header = read_at<Elf64_Ehdr>(file, 0);
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_type != ET_DYN) {
        reject_file("the file is not a 64-bit shared library");
    }
    // Linkers write the section table last, so a file that is filled in place has zeros there.
    const auto sections = extent(file, header.e_shoff, sizeof(Elf64_Shdr) * header.e_shnum);
    if (!sections.empty() &&
        read_at<Elf64_Shdr>(sections, sections.size() - sizeof(Elf64_Shdr)).sh_type == SHT_NULL) {
        reject_file("the file is half-written: it ends in zeros");
    }
    std::string id;
    for (std::size_t i = 0; i < header.e_phnum; ++i) {
        const auto segment = read_at<Elf64_Phdr>(file, header.e_phoff + (i * sizeof(Elf64_Phdr)));
        const std::string_view bytes = extent(file, segment.p_offset, segment.p_filesz);
        if (segment.p_type == PT_NOTE && id.empty()) id = build_id_in(bytes);
    }
    return id.empty() ? cat(Name::hash_of(file)) : id;
}

/// Unsynced: a copy need not outlive the process, and a swap should not wait for the disk.
void write_copy(const std::string& path, std::string_view bytes) {
    std::ofstream out{path, std::ios::binary};
    if (!out.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
        const int cause = errno;
        ::unlink(path.c_str());
        refuse("unwritable", "cannot write ", path, ": ", error_text(cause));
    }
}

pid_t spawn(std::vector<std::string> words, int output) {
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    // Or the child would hold the data lock and sockets that libraries opened without CLOEXEC.
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    pid_t child = 0;
    const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        reject_file("cannot start ", words[0], " for a trial load: ", error_text(error));
    return child;
}

/// Reads until the child has gone, keeping the start of what it says. False on a time-out.
bool read_to_end(int input, Config::Millis patience, std::string& said) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (std::chrono::steady_clock::now() < deadline) {
        pollfd wanted{input, POLLIN, 0};
        if (::poll(&wanted, 1, 100) <= 0) continue;
        std::array<char, max_trial_output> chunk{};
        const ssize_t got = ::read(input, chunk.data(), chunk.size());
        if (got <= 0) return true;
        if (said.size() < max_trial_output)
            said.append(chunk.data(), static_cast<std::size_t>(got));
    }
    return false;
}

}  // namespace

std::string build_id_of(const std::string& path) {
    return inspect(read_file(path, max_file_size));
}

ModuleFile::ModuleFile(const std::string& source, std::string copy) : path_(std::move(copy)) {
    const std::string bytes = read_file(source, max_file_size);
    build_id_ = inspect(bytes);
    write_copy(path_, bytes);
}

ModuleFile::~ModuleFile() {
    ::unlink(path_.c_str());
}

void ModuleFile::try_in_child(const std::string& program, const std::string& name, View settings,
                              const Config& config) const {
    // In a file, since settings may be secret and arguments are visible to every user.
    const std::string request = path_ + ".trial";
    write_copy(request, pack(Value::map({{"name", name},
                                         {"file", View::bytes(path_)},
                                         {"folder", View::bytes(config.folder)},
                                         {"settings", settings}})));
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        reject_file("cannot make a pipe: ", error_text(errno));
    const Descriptor input{ends[0]};
    const pid_t child = spawn({program, "try-module", request}, Descriptor{ends[1]}.get());

    std::string said;
    const bool ended = read_to_end(input.get(), config.trial_deadline, said);
    if (!ended) ::kill(child, SIGKILL);
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    ::unlink(request.c_str());
    if (!ended) {
        reject_file("it hung for ", config.trial_deadline.count(),
                    " ms in a trial load (trial_deadline_ms)");
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == trial_survived) return;
    const std::string how = WIFSIGNALED(status) ? cat("SIG", sigabbrev_np(WTERMSIG(status)))
                                                : cat("exit code ", WEXITSTATUS(status));
    reject_file("it crashed in a trial load (", how, ")", said.empty() ? "" : ": ",
                printable(said.substr(0, max_trial_output)));
}

}  // namespace strake::kernel
