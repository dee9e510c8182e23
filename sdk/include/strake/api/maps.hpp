// Maps: locations and instances, where things stand, what blocks, paths, and who sees what.
#pragma once

#include <strake/api/maps/blocking.hpp>
#include <strake/api/maps/instances.hpp>
#include <strake/api/maps/paths.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/sight.hpp>
#include <strake/api/maps/statics.hpp>
#include <strake/api/maps/terrain.hpp>
