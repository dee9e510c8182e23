#include "shell.hpp"

#include "progress_line.hpp"

namespace strake::ctl {

Value Shell::call(std::string_view operation, View args, bool is_job) {
    ProgressLine line;
    const auto wish = [this] {
        const int interrupts = terminal_.interrupts();
        if (interrupts > 1 || terminal_.ending()) return Wish::leave;
        return interrupts == 1 ? Wish::cancel : Wish::wait;
    };
    return send(operation, args, options_.timeout,
                {terminal_.signals(), wish, [&](const Progress& progress) { line.show(progress); },
                 is_job});
}

Value Shell::peek(std::string_view operation, View args) {
    const auto wish = [this] {
        if (terminal_.interrupts() > 0) refuse("cancelled", "interrupted");
        return Wish::wait;
    };
    return send(operation, args, options_.timeout.value_or(usual_greeting_limit),
                {.descriptor = terminal_.signals(), .wish = wish});
}

Value Shell::send(std::string_view operation, View args, Connection::Timeout timeout,
                  const Attendant& attendant) {
    try {
        if (!connection_)
            connection_ = std::make_unique<Connection>(options_.target, timeout, attendant);
        connection_->set_timeout(timeout);
        return connection_->call(operation, args, attendant);
    } catch (const Refusal&) {
        disconnect();
        throw;
    }
}

void Shell::show(View result, std::string_view for_people) {
    terminal_.print(options_.json ? to_json(result) + '\n' : std::string{for_people});
}

}  // namespace strake::ctl
