#pragma once

// What a game's Room hands out. They are only declared here, since most programs need only some.

namespace stonecutter::wire {
class GameCodec;
}
namespace stonecutter::evidence {
class ExportReader;
}
namespace stonecutter::levels {
struct LevelTools;
}
