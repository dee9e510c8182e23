// The panel that says what the client waits for, or what has gone wrong.
#pragma once

#include "game/app/session.hpp"

namespace strake::game {

/// The pack's text `refusal.CODE`, or else the message as a sentence.
Text explanation_of(const Language& language, const client::Failure& failure);

/// Within `Widgets::frame`, at the top of `room`. For any screen but `login` and `playing`.
void draw_status(Session& session, Widgets& widgets, const Rect& room);

}  // namespace strake::game
