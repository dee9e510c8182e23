#include "editor.hpp"

#include <algorithm>
#include <cstdio>
#include <cwchar>

#include <histedit.h>

#include "completion.hpp"
#include "table.hpp"

namespace strake::ctl {
namespace {

constexpr std::size_t max_listed_choices = 200;

/// It does not end inside a character.
std::string common_start(std::span<const std::string> sorted) {
    const std::string& first = sorted.front();
    auto length =
        static_cast<std::size_t>(std::ranges::mismatch(first, sorted.back()).in1 - first.begin());
    while (!is_utf8(first.substr(0, length))) --length;
    return first.substr(0, length);
}

int characters_in(std::string_view text) {
    const auto begins_one = [](unsigned char byte) { return (byte & 0xc0U) != 0x80; };
    return static_cast<int>(std::ranges::count_if(text, begins_one));
}

}  // namespace

class Editor::State {
public:
    State(Shell& shell, std::string prompt) : shell_(shell), prompt_(std::move(prompt)) {
        HistEvent event{};
        history(lines_.get(), &event, H_SETSIZE, static_cast<int>(max_history_lines));
        history(lines_.get(), &event, H_SETUNIQUE, 1);
        EditLine* line = line_.get();
        el_set(line, EL_CLIENTDATA, this);
        el_set(line, EL_EDITOR, "emacs");
        el_set(line, EL_HIST, history, lines_.get());
        el_set(line, EL_PROMPT, +[](EditLine* asking) { return of(asking).prompt_.data(); });
        // libedit's own handling of signals passes them on to the whole process group.
        el_set(
            line, EL_GETCFN,
            +[](EditLine* asking, wchar_t* read) { return of(asking).read_character(read); });
        // The narrow form leaks its copies of both texts.
        el_wset(
            line, EL_ADDFN, L"complete", L"Complete the word",
            +[](EditLine* asking, int) { return of(asking).on_tab(); });
        for (const auto& [key, action] : {std::pair{"^I", "complete"},
                                          {"^R", "em-inc-search-prev"},
                                          {"^W", "ed-delete-prev-word"},
                                          {"\\e[3~", "ed-delete-next-char"},
                                          {"\\e[1~", "ed-move-to-beg"},
                                          {"\\e[4~", "ed-move-to-end"}}) {
            el_set(line, EL_BIND, key, action, nullptr);
        }
        el_source(line, nullptr);
    }

    void add_to_history(const std::string& line) {
        HistEvent event{};
        history(lines_.get(), &event, H_ENTER, line.c_str());
    }

    std::optional<std::string> read_line() {
        Terminal& terminal = shell_.terminal();
        terminal.forget_interrupts();
        el_resize(line_.get());
        // Keys that follow the prompt at once must not be echoed twice.
        el_set(line_.get(), EL_PREP_TERM, 1);
        int length = 0;
        const char* line = el_gets(line_.get(), &length);
        if (line != nullptr && terminal.interrupts() == 0) {
            std::string text = line;
            if (text.ends_with('\n')) text.pop_back();
            return text;
        }
        const bool goes_on = terminal.interrupts() > 0 && !terminal.ending();
        std::fputs(goes_on ? "^C\n" : "\n", stdout);
        std::fflush(stdout);
        return goes_on ? std::optional<std::string>{""} : std::nullopt;
    }

private:
    static State& of(EditLine* line) {
        void* state = nullptr;
        el_get(line, EL_CLIENTDATA, &state);
        return *static_cast<State*>(state);
    }

    /// Returns 1, or 0 to end the line.
    int read_character(wchar_t* character) {
        Terminal& terminal = shell_.terminal();
        while (terminal.wait_for_input(Terminal::for_ever) == Terminal::Event::redraw) redraw();
        std::mbstate_t decoding{};
        while (const std::optional<char> next = terminal.read_byte()) {
            const std::size_t used =
                std::mbrtowc(character, &*next, 1, &decoding);  // NOLINT(concurrency-mt-unsafe)
            if (used <= 1) return 1;
            if (used == static_cast<std::size_t>(-1)) decoding = {};
        }
        *character = 0;
        return 0;
    }

    void redraw() {
        el_set(line_.get(), EL_PREP_TERM, 0);
        el_set(line_.get(), EL_PREP_TERM, 1);
        el_resize(line_.get());
        std::fputs("\r\x1b[K", stdout);
        el_set(line_.get(), EL_REFRESH);
    }

    unsigned char on_tab() {
        const LineInfo* info = el_line(line_.get());
        const std::string typed{info->buffer, info->cursor};
        try {
            shell_.disconnect();
            return offer(complete(shell_, typed), typed);
        } catch (const std::exception& error) {
            return explain(printable(error.what()) + '\n');
        }
    }

    unsigned char offer(const Completion& completion, std::string_view typed) {
        const std::span<const std::string> choices = completion.choices;
        const std::string usage = completion.usage.empty() ? "" : completion.usage + '\n';
        if (choices.empty()) return usage.empty() ? CC_REFRESH_BEEP : explain(usage);
        std::string text = common_start(choices);
        if (choices.size() > 1 && text == completion.begun) {
            const auto listed = choices.first(std::min(choices.size(), max_listed_choices));
            const std::size_t more = choices.size() - listed.size();
            return explain(usage + in_columns(listed, Terminal::canvas()) +
                           (more > 0 ? cat("and ", more, " more\n") : ""));
        }
        const bool is_whole = choices.size() == 1 && text.find_last_of("./=") != text.size() - 1;
        const bool in_quotes = typed.ends_with('"' + completion.begun);
        const bool needs_quotes = text.find_first_of(" [{(") != std::string::npos;
        if (needs_quotes && !in_quotes) text.insert(0, "\"");
        if (is_whole) text += needs_quotes || in_quotes ? "\" " : " ";
        el_deletestr(line_.get(), characters_in(completion.begun));
        el_insertstr(line_.get(), text.c_str());
        return CC_REFRESH;
    }

    static unsigned char explain(const std::string& lines) {
        std::fputs(("\n" + lines).c_str(), stdout);
        return CC_REDISPLAY;
    }

    Shell& shell_;
    std::string prompt_;
    std::unique_ptr<History, void (*)(History*)> lines_{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> line_{
        el_init("strakectl", stdin, stdout, stderr), el_end};
};

Editor::Editor(Shell& shell, std::string prompt)
    : state_(std::make_unique<State>(shell, std::move(prompt))) {
    for (const std::string& line : file_.load()) state_->add_to_history(line);
}

Editor::~Editor() = default;

std::optional<std::string> Editor::read_line() {
    return state_->read_line();
}

void Editor::remember(const std::string& line, Memory memory) {
    if (memory != Memory::none) state_->add_to_history(line);
    if (memory == Memory::on_disk) file_.append(line);
}

}  // namespace strake::ctl
