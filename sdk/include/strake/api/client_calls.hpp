// Calls from the server to a player's client. Both sides include the declaration:
//
//     constexpr players::ClientOperation<bool(std::string_view)> confirm{"trade.confirm"};
//     constexpr Operation<void(Entity, players::Answer<bool>)> confirmed{"trade.confirmed"};
//
//     players::ask(job, critter, {.context = offer.id()}, confirm, confirmed, "Sell the sword?");
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/api/networking.hpp>

namespace strake::players {

template <class Signature>
struct ClientOperation {
    Name name;
};

template <class R>
struct Answer {
    /// Absent after a failure.
    std::optional<R> value;
    /// `timed_out`, `disconnected`, `declined` or `bad_answer`; otherwise empty.
    std::string failure;
    Value context;
};

/// Unanswered ones of one viewpoint; more are refused with `too_many_questions`.
inline constexpr std::size_t max_questions = 64;
inline constexpr Millis max_patience{600'000};

struct Asking {
    Millis patience{30'000};
    /// Comes back with the answer. The client does not see it.
    View context{};
};

struct Question {
    /// The operation (viewpoint, answer) that is posted once, unless the viewpoint is gone by then.
    std::string handler;
    /// Of the answer, as Codec::type spells it.
    std::string type;
    Millis patience{0};
    Value context;
    static constexpr auto fields =
        std::tuple{Field{"handler", &Question::handler}, Field{"type", &Question::type},
                   Field{"patience", &Question::patience}, Field{"context", &Question::context}};
};

/// What `tell` and `ask` call. False if the viewpoint has no connection.
inline constexpr Operation<bool(Entity, std::string_view, View, std::optional<Question>)>
    call_client{"players.call_client",
                {{"viewpoint", "operation", "args", "question"},
                 "Call a player's client",
                 Callers::modules}};

inline constexpr Operation<void(networking::Connection, std::int64_t, View, std::optional<bool>)>
    answer{"players.answer",
           {{"connection", "question", "value", "declined"},
            "Answer a call from the server",
            Callers::clients}};

template <class... Params, class... Given>
bool tell(const Job& job, Entity viewpoint, const ClientOperation<void(Params...)>& operation,
          const Given&... given) {
    const detail::Arguments<Params...> args{job.scratch(), given...};
    return job.call(call_client, viewpoint, operation.name.view(),
                    View::list(args.data(), args.size()));
}

template <class R, class... Params, class... Given>
void ask(const Job& job, Entity viewpoint, const Asking& how,
         const ClientOperation<R(Params...)>& operation,
         const Operation<void(Entity, Answer<R>)>& handler, const Given&... given) {
    const detail::Arguments<Params...> args{job.scratch(), given...};
    job.call(
        call_client, viewpoint, operation.name.view(), View::list(args.data(), args.size()),
        Question{std::string{handler.name.view()}, Codec<R>::type(), how.patience, how.context});
}

}  // namespace strake::players

template <class R>
struct strake::Codec<strake::players::Answer<R>> {
    static constexpr Kind kind = Kind::map;
    static std::string type() {
        std::string value = Codec<R>::type();
        if (!value.ends_with('?')) value += '?';
        return cat("{value:", value, ",failure:text,context:any}");
    }
    static View encode(const players::Answer<R>& source, Scratch scratch) {
        return scratch.map({{"value", Codec<std::optional<R>>::encode(source.value, scratch)},
                            {"failure", source.failure},
                            {"context", source.context}});
    }
    /// A value that fits the type's text but not R, such as 300 for a byte, is a failure too.
    static players::Answer<R> decode(View from, strake_job* job) {
        players::Answer<R> out{{}, std::string{from["failure"].as_text()}, from["context"]};
        try {
            if (out.failure.empty()) out.value.emplace(Codec<R>::decode(from["value"], job));
        } catch (const Refusal&) {
            out.failure = "bad_answer";
        }
        return out;
    }
};
