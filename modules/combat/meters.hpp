// Health, stamina and food: their rates, and starving.
#pragma once

#include "scene.hpp"

namespace strake::combat {

enum class Vital : std::uint8_t { health, stamina, food };

double level(const Job& job, Entity critter, Vital vital);
/// Its change a second, as things stand.
double rate_of(const Job& job, Entity critter, Vital vital);
/// Within 0 and its maximum.
void set_level(const Job& job, Entity critter, Vital vital, double wanted);
void add_level(const Job& job, Entity critter, Vital vital, std::int64_t amount);

/// Call it after any change that bears on a rate. It writes only what differs.
void retune(const Job& job, Entity critter);
/// Stops all three until the next `retune`.
void freeze(const Job& job, Entity critter);
void fill_meters(const Job& job, Entity critter);

void provide_meters(Module& module);

}  // namespace strake::combat
