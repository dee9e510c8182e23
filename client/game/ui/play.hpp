// What the parts of the interface share: the player's state, calls to the server, texts, notices.
#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/ui/interface.hpp"

namespace strake::game::ui {

using client::Failure;
using client::MirroredEntity;
using client::Reply;

/// The bundled modules that a game may lack.
enum class Feature : std::uint8_t { items, actions, combat, crafting, research, rounds, chat };

struct Notice {
    Text text;
    Color color;
    /// By the widgets' clock, from its first frame.
    std::optional<Millis> since{};
};

/// Of these, one is open at a time.
enum class Panel : std::uint8_t { none, crafting, research, round, help, menu };

/// Offers listed at the pointer.
struct Choices {
    Text title;
    Id subject = 0;
    std::vector<Offer> offers;
    /// In units.
    Vec at;
};

/// What the player has open.
struct Desk {
    Panel panel = Panel::none;
    bool inventory = false;
    std::optional<Id> container{};
    /// The research bench that was last clicked.
    std::optional<Id> bench{};
    /// An item that waits to be used on whatever is clicked next.
    std::optional<Id> using_item{};
    std::optional<Choices> choices{};
};

class Play {
public:
    static constexpr std::size_t max_notices = 4;

    Play(client::Client& of, client::Movement& walking, MapView& map_view, Widgets& toolkit);

    client::Client& client;
    client::Movement& movement;
    MapView& view;
    Widgets& widgets;
    /// Game time.
    Millis now{0};
    /// Oldest first.
    std::deque<Notice> notices;
    Desk desk;
    /// The tags that recipes ask of a station.
    std::set<std::string> station_tags;
    /// Grows whenever what the server has listed for the player may have changed.
    std::uint64_t revision = 0;

    const client::Mirror& mirror() const { return client.mirror(); }
    Canvas& canvas() const { return widgets.canvas(); }
    /// Null for a spectator.
    const MirroredEntity* critter() const;
    /// Whether it has a critter that is conscious.
    bool able() const;
    /// The items that the critter holds directly.
    std::vector<const MirroredEntity*> carried() const;
    /// Null if the slot is empty.
    const MirroredEntity* worn(std::string_view slot) const;
    /// All on the map but the viewpoint, nearest first.
    std::vector<const MirroredEntity*> nearby() const;
    /// Where it is drawn. Nothing for what is not on the map.
    std::optional<Cell> cell_of(Id entity) const;

    /// False until the server has said otherwise.
    bool has(Feature feature) const { return features_[static_cast<std::size_t>(feature)]; }
    void find_features();
    /// Asks again about one of them now and then, since the server tells nobody of an unload.
    void review_features();

    /// `on_reply` is dropped if this has gone by then, and may refuse a reply of the wrong shape.
    void call(const Name& operation, View args, client::Client::OnReply on_reply);
    /// Something that the player asked for: a refusal becomes a notice.
    void act(const Name& operation, std::initializer_list<View> args = {},
             std::string_view sound_if_done = {});
    void act_with(const Name& operation, View args, std::string_view sound_if_done = {});
    /// Silent if the game has no such sound.
    void sound(std::string_view name) const;
    void notice(Text text, Color color = theme::ink);
    void refused(const Failure& failure);

    /// The pack's text or the built-in one.
    Text text(std::string_view key, std::initializer_list<TextArgument> arguments = {}) const;
    /// The text `PREFIX.WORD` if there is one, or else the word as a name.
    Text term(std::string_view prefix, std::string_view word) const;
    Text name_of(std::string_view prototype) const;
    Text name_of(const MirroredEntity& entity) const;
    /// The pack's `PROTOTYPE.about`, or nothing.
    Text about(std::string_view prototype) const;
    Text explain(const Failure& failure) const;
    /// `12 s` or `3:05`, rounded up.
    Text duration(Millis time) const;
    /// With the count in its corner, if that is above 1.
    void icon(std::string_view prototype, const Rect& box, std::int64_t count = 1) const;

private:
    bool has_text(std::string_view key) const;
    void ask_about_feature(std::size_t index);

    std::bitset<8> features_;
    std::size_t next_reviewed_ = 0;
    Millis reviewed_at_{0};
    /// Watched by the replies that are awaited.
    std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

/// A list that the server gives on request, kept fresh for as long as it is polled.
class Feed {
public:
    /// The last argument with which to ask for the next page, or nil after the last.
    using Cursor = Value (*)(View page);
    /// After a refusal there are no pages.
    using OnPages = std::function<void(std::span<const Value> pages)>;

    Feed(Play& play, const Name& operation, OnPages on_pages, Cursor cursor = nullptr)
        : play_(play), operation_(operation), on_pages_(std::move(on_pages)), cursor_(cursor) {}

    /// Asks if the answer is old, or was for other arguments or an earlier `Play::revision`.
    void poll(const Value& args = Value::list());
    /// Drops the answer, and one that is on its way.
    void forget();
    /// Whether there has been an answer for the present arguments.
    bool answered() const { return answered_; }
    const std::optional<Failure>& failure() const { return failure_; }

private:
    void ask(const Value& after);
    void take(const Reply& reply);

    Play& play_;
    Name operation_;
    OnPages on_pages_;
    Cursor cursor_;
    Value args_;
    std::vector<Value> pages_;
    std::optional<Failure> failure_;
    std::uint64_t revision_ = 0;
    Millis asked_{0};
    bool waiting_ = false;
    bool answered_ = false;
    bool forgotten_ = false;
};

/// From 0 to 1; 1 if `whole` is not above 0.
float share_of(double part, double whole);
float share_of(Millis part, Millis whole);
/// Adds a line, or what `separator` makes it.
void add_line(Text& text, const Text& line, std::string_view separator = "\n");

}  // namespace strake::game::ui
