// The commit observer: tells every viewpoint how a commit has changed its view.
#pragma once

#include "numbers.hpp"

namespace strake::replication {

void follow_commits(Module& module, const Numbers& numbers);

}  // namespace strake::replication
