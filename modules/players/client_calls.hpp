// Calls from the server to a client, and the questions that wait for its answer.
#pragma once

#include <strake/module.hpp>

namespace strake::players {

void provide_client_calls(Module& module);

/// Fails every question that waits for this viewpoint's client.
void give_up_questions(const Job& job, Entity eye);

}  // namespace strake::players
