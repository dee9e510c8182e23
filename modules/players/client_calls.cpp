#include "client_calls.hpp"

#include <array>

#include <strake/api/client_calls.hpp>
#include <strake/internal/wire.hpp>
#include <strake/types.hpp>

#include "player.hpp"

namespace strake::players {
namespace {

/// Of a viewpoint. The numbers are random, so that a late answer meets no other question.
constexpr MapProperty<std::int64_t, Question> questions{.name = "players.questions",
                                                        .loader = content::forbidden};
constexpr Operation<void(Entity, std::int64_t)> time_out{"players.time_out"};

/// What a script's number holds.
constexpr std::int64_t max_question_number = (std::int64_t{1} << 53U) - 1;

std::string timer_key(std::int64_t number) {
    return cat("players.question:", number);
}

void deliver(const Job& job, Entity eye, const Question& question, std::string_view failure,
             View value = {}) {
    const View outcome =
        job.scratch().map({{"value", value}, {"failure", failure}, {"context", question.context}});
    job.post({}, question.handler, eye.id(), std::array{View{eye.id()}.raw(), outcome.raw()});
}

/// Empty if it no longer waits.
std::optional<Question> take_question(const Job& job, Entity eye, std::int64_t number) {
    auto question = eye.get(questions, number);
    if (!question) return std::nullopt;
    eye.erase(questions, number);
    job.cancel(eye, timer_key(number));
    return question;
}

void check_question(const Job& job, Entity eye, const Question& question) {
    if (question.patience <= Millis{0} || question.patience > max_patience) {
        refuse("out_of_range", "a question waits for 1 to ", max_patience.count(), " ms");
    }
    if (!job.host().has(question.handler)) {
        refuse("unknown_operation", "no operation '", question.handler, "' takes the answer");
    }
    if (eye.get(questions.name).size() >= max_questions) {
        refuse("too_many_questions", max_questions, " questions wait for this player already");
    }
    parse_type(question.type);
}

bool send_call(Job& job, Entity eye, std::string_view operation, View args,
               const std::optional<Question>& question) {
    args.expect(Kind::list);
    check_type({}, args, "the arguments");
    if (question) check_question(job, eye, *question);
    const auto to = eye.get(connection);
    if (!to) {
        if (question) deliver(job, eye, *question, "disconnected");
        return false;
    }
    std::int64_t number = 0;
    if (question) {
        number = job.random(1, max_question_number);
        eye.set(questions, number, *question);
        job.schedule({.delay = question->patience, .key = timer_key(number)}, time_out, eye,
                     number);
    }
    std::string message;
    wire::write(message, wire::Tag::client_call, {number, operation, args});
    networking::send(job, *to, message);
    return true;
}

bool fits(const Question& question, View value) {
    try {
        check_type(parse_type(question.type), value, "the answer");
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

void take_answer(Job& job, Connection from, std::int64_t number, View value,
                 std::optional<bool> declined) {
    const auto player = player_on(job, from);
    const auto eye = player ? player->get(viewpoint) : std::nullopt;
    const auto question = eye ? take_question(job, *eye, number) : std::nullopt;
    if (!eye || !question) refuse("unknown_question", "that question waits for no answer of yours");
    if (declined.value_or(false)) {
        deliver(job, *eye, *question, "declined");
    } else if (fits(*question, value)) {
        deliver(job, *eye, *question, "", value);
    } else {
        deliver(job, *eye, *question, "bad_answer");
    }
}

void fail_question(const Job& job, Entity eye, std::int64_t number, std::string_view failure) {
    if (const auto question = take_question(job, eye, number))
        deliver(job, eye, *question, failure);
}

}  // namespace

void provide_client_calls(Module& module) {
    module.declare(questions);
    module.provide(call_client, send_call);
    module.provide(answer, take_answer);
    module.provide(time_out, [](Job& job, Entity eye, std::int64_t number) {
        fail_question(job, eye, number, "timed_out");
    });
}

void give_up_questions(const Job& job, Entity eye) {
    for (const std::int64_t number : eye.keys(questions)) {
        fail_question(job, eye, number, "disconnected");
    }
}

}  // namespace strake::players
